using System.Collections.Generic;
using System.Threading.Tasks;
using Godot;
using Graze2D;

public class SelectorTests : Case
{
    public async Task TheManualsScriptSendsTheSelectionToARightClick()
    {
        ulong id = new GrazeSelector2D().Native.GetInstanceId();
        GodotObject.InstanceFromId(id)!.SetScript(GD.Load<Script>("res://Orders.cs"));
        Add((Orders)GodotObject.InstanceFromId(id)!);
        GrazePickable2D sent = AddUnit(100, 100), left = AddUnit(200, 100);
        Click(100, 100);
        Click(400, 300, MouseButton.Right);
        await Scene.ToSignal(Scene.GetTree().CreateTimer(0.6), SceneTreeTimer.SignalName.Timeout);
        Same(new[] { sent.Native.GlobalPosition, left.Native.GlobalPosition }, new(400, 300), new(200, 100));
    }

    public void TheManualsPickableShowsItsRing()
    {
        AddSelector();
        Node2D soldier = Add(new Node2D()), ring = Add(new Node2D { Visible = false });
        Vector2[] outline = Square;

        var pickable = new GrazePickable2D { Kind = "soldier", Polygon = outline };
        pickable.SelectedChanged += ring.SetVisible;
        soldier.AddChild(pickable);

        Click(1, 1);
        Check(ring.Visible && pickable.Selected && pickable.GetUnit() == soldier);
    }

    public void PropertiesAreTheNodesOwn()
    {
        GrazePickable2D unit = AddUnit(0, 0);
        (unit.BoxPriority, unit.Kind, unit.PickLayer, unit.Sprite) = (-3, "tank", uint.MaxValue, "../Body");
        Check(unit.BoxPriority == -3 && unit.Kind == "tank" && unit.PickLayer == uint.MaxValue);
        Check(unit.Sprite == "../Body" && unit.Native.Get("kind").AsString() == "tank");
        Same(unit.Polygon, Square);
        GrazeSelector2D selector = AddSelector();
        (selector.BoxColor, selector.DragThreshold, selector.InputEnabled) = (Colors.Red, 2.5, false);
        selector.Native.Set("pick_radius", 4.5);
        Check(selector.BoxColor == Colors.Red && selector.DragThreshold == 2.5 && !selector.InputEnabled);
        Check(selector.PickRadius == 4.5 && selector.PickMask == 1);
    }

    public void PicksGiveWrappersThatAreEqualToTheUnits()
    {
        GrazeSelector2D selector = AddSelector();
        GrazePickable2D back = AddUnit(100, 100), front = AddUnit(100, 105);
        Check(selector.Pick(new Vector2(100, 100)) == front && selector.Pick(new Vector2(100, 100)) != back);
        Check(selector.Pick(Vector2.Zero) is null && selector.GetHovered() is null);
        Same(selector.PickAll(new Vector2(100, 100)), front, back);
        Check(new HashSet<GrazePickable2D> { back, front }.SetEquals(selector.PickRect(new Rect2(0, 0, 200, 200))));
        selector.SetSelection(new List<GrazePickable2D> { back, front });
        Same(selector.GetSelection(), back, front);
    }

    public void ClicksCarryTheUnitOrNull()
    {
        GrazePickable2D unit = AddUnit(100, 100);
        var clicks = new List<(GrazePickable2D?, MouseButton)>();
        AddSelector().Clicked += (found, input) => clicks.Add((found, ((InputEventMouseButton)input!).ButtonIndex));
        Click(100, 100);
        Click(300, 300, MouseButton.Right);
        Same(clicks, (unit, MouseButton.Left), (null, MouseButton.Right));
    }

    public async Task ASignalCanBeAwaited()
    {
        GrazeSelector2D selector = AddSelector();
        GrazePickable2D unit = AddUnit(100, 100);
        Callable.From(() => Click(100, 100)).CallDeferred();
        await Scene.ToSignal(selector, GrazeSelector2D.SignalName.SelectionChanged);
        Same(selector.GetSelection(), unit);
    }

    public void AHandlerIsRemovedOnceForEachTimeAndThroughAnyWrapper()
    {
        AddSelector();
        GrazePickable2D unit = AddUnit(0, 0);
        Listener listener = Add(new Listener());
        unit.SelectedChanged += listener.Hear;
        unit.SelectedChanged += listener.Hear;
        unit.HoveredChanged -= listener.Hear;
        foreach (bool selected in new[] { true, false, true })
        {
            unit.Selected = selected;
            GrazePickable2D.From(unit.Native).SelectedChanged -= listener.Hear;
        }
        Same(listener.Heard, true, true, false);
    }

    public void AFreedNodeHearsNoMoreAndItsConnectionIsDropped()
    {
        AddSelector();
        GrazePickable2D unit = AddUnit(0, 0);
        Listener freed = new(), kept = Add(new Listener());
        unit.SelectedChanged += freed.Hear;
        freed.Free();
        unit.Selected = true;
        unit.SelectedChanged += kept.Hear;
        unit.Selected = false;
        Same(freed.Heard);
        Same(kept.Heard, false);
        Check(unit.Native.GetSignalConnectionList(GrazePickable2D.SignalName.SelectedChanged).Count == 1);
    }
}
