using Godot;
using Graze2D;

public partial class Orders : Node2D
{
    private GrazeSelector2D _selector = null!;

    public override void _Ready()
    {
        _selector = GrazeSelector2D.From(this);
        _selector.Clicked += OnClicked;
    }

    private void OnClicked(GrazePickable2D? pickable, InputEvent? input)
    {
        if (pickable is null && input is InputEventMouseButton { ButtonIndex: MouseButton.Right } click)
        {
            Vector2 goal = GetCanvasTransform().AffineInverse() * click.Position;
            foreach (GrazePickable2D chosen in _selector.GetSelection())
                CreateTween().TweenProperty(chosen.GetUnit(), "global_position", goal, 0.5);
        }
    }
}
