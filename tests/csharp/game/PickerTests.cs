using System.Linq;
using Godot;
using Graze2D;

public class PickerTests : Case
{
    private static GrazePicker WithUnits(params long[] ids)
    {
        var picker = new GrazePicker();
        long outline = picker.AddOutline(Square);
        foreach (long id in ids)
            Check(picker.AddUnit(id, outline, Vector2.Zero));
        return picker;
    }

    public void TheManualsPickerFindsItsSoldiers()
    {
        using var picker = new GrazePicker();
        long arrowhead = picker.AddOutline(new Vector2[] { new(0, -32), new(16, 0), new(0, -10), new(-16, 0) });
        picker.AddUnit(1, arrowhead, new Vector2(100, 100));
        picker.AddUnit(2, arrowhead, new Vector2(300, 100));

        long clicked = picker.Pick(new Vector2(100, 85)); // 1
        long touched = picker.Pick(new Vector2(300, 64), radius: 8); // 2
        long[] boxed = picker.PickRect(new Rect2(0, 0, 400, 200)); // 1 and 2

        Same(new[] { clicked, touched }, 1, 2);
        Same(boxed, 1, 2);
    }

    public void IdsKeepAll64Bits()
    {
        using GrazePicker picker = WithUnits(long.MaxValue, long.MinValue);
        Check(picker.Pick(Vector2.Zero) == long.MaxValue && picker.HasUnit(long.MinValue));
        Same(picker.GetIds(), long.MaxValue, long.MinValue);
    }

    public void TheDefaultMaskHasAll32LayersAndTheDefaultRadiusIsZero()
    {
        using GrazePicker picker = WithUnits(7);
        picker.SetUnitLayer(7, 1u << 31);
        Check(picker.Pick(Vector2.Zero) == 7 && picker.Pick(Vector2.Zero, mask: int.MaxValue) == -1);
        Check(picker.Pick(new Vector2(10.25f, 0)) == -1 && picker.Pick(new Vector2(10.25f, 0), radius: 0.5) == 7);
    }

    public void FurtherRingsMakeHoles()
    {
        using var picker = new GrazePicker();
        Vector2[] hole = Square.Select(corner => corner / 2).ToArray();
        picker.AddUnit(1, picker.AddOutline(Square, moreRings: new[] { hole }), Vector2.Zero);
        Same(picker.PickMany(new Vector2[] { new(0, 0), new(8, 0) }), -1, 1);
    }

    public void EditsReachThePicker()
    {
        using GrazePicker picker = WithUnits(1, 2, 3);
        picker.SetUnitZIndex(3, 5);
        Same(picker.PickAll(Vector2.Zero), 3, 1, 2);
        picker.SetPositions(new Vector2[] { new(100, 0), new(200, 0), new(300, 0) });
        picker.SetUnitPosition(1, new Vector2(0, 100));
        picker.SetUnitTransform(2, new Transform2D(4, 0, 0, 1, 500, 0));
        Same(picker.PickMany(new Vector2[] { new(0, 100), new(535, 0), new(300, 0) }), 1, 2, 3);
        long wide = picker.AddOutline(Square.Select(corner => corner * 30).ToArray());
        picker.SetUnitOutline(3, wide);
        picker.RemoveOutline(wide);
        Same(picker.PickPolygon(Square), 3);
        picker.RemoveUnit(1);
        Same(picker.GetIds(), 3, 2);
        picker.Clear();
        Same(picker.GetIds());
    }

    public void AnEngineObjectIsPassedAndStaysUsable()
    {
        using GrazePicker picker = WithUnits(1);
        using var mesh = new MultiMesh { InstanceCount = 1, Buffer = new float[] { 1, 0, 0, 50, 0, 1, 0, 60 } };
        picker.SetFromMultimesh(mesh);
        Check(picker.Pick(new Vector2(50, 60)) == 1 && mesh.GetReferenceCount() == 1);
    }

    public void ABadEditIsLoggedAndThrowsNothing()
    {
        using GrazePicker picker = WithUnits(1);
        Check(!picker.AddUnit(2, 99, Vector2.Zero));
        Check(Errors.Take().Contains("add_unit"));
    }
}
