using System;
using System.Linq;
using System.Runtime.CompilerServices;
using Godot;
using Graze2D;

public class WrapperTests : Case
{
    private static readonly Type[] Wrappers = typeof(Graze).Assembly.GetExportedTypes()
        .Where(type => type is { Namespace: "Graze2D", IsNested: false, IsSealed: true }).ToArray();

    private static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static ulong IdOfAForgottenPicker() => new GrazePicker().Native.GetInstanceId();

    public void EachWrapperHasWhatGodotListsForItsClass()
    {
        Check(Wrappers.Contains(typeof(GrazeOverlay2D)));
        foreach (Type type in Wrappers)
        {
            bool isSingleton = Engine.HasSingleton(type.Name);
            Check(type.IsAbstract == isSingleton, $"{type} is static if it is a singleton");
            bool canBeMade = ClassDB.CanInstantiate(type.Name) && !isSingleton;
            Check(type.GetConstructors().Any() == canBeMade, $"{type} has a constructor if Godot has");
            Same(Names(type, "MethodName"), Listed(ClassDB.ClassGetMethodList(type.Name, true)));
            Same(Names(type, "SignalName"), Listed(ClassDB.ClassGetSignalList(type.Name, true)));
        }

        static string[] Names(Type type, string table) =>
            type.GetNestedType(table)?.GetFields().Select(name => $"{name.GetValue(null)}").Order().ToArray() ?? [];

        static string[] Listed(Godot.Collections.Array<Godot.Collections.Dictionary> members) =>
            members.Select(member => member["name"].AsString()).Where(name => name[0] != '_').Order().ToArray();
    }

    public void AnotherClassIsRefusedByName()
    {
        Node2D sprite = Add(new Sprite2D());
        Check(GrazeSelector2D.TryFrom(sprite) is null && GrazeSelector2D.TryFrom(AddUnit(0, 0)) is null);
        string message = MessageOf<ArgumentException>(() => GrazeSelector2D.From(sprite));
        Check(message.Contains("GrazeSelector2D, but got Sprite2D"));
        Check(MessageOf<ArgumentException>(() => GrazePicker.From(null)).Contains("null"));
    }

    public void AFreedNodeThrowsOnUseButLetsHandlersBeRemoved()
    {
        GrazePickable2D unit = AddUnit(0, 0);
        Listener listener = Add(new Listener());
        unit.SelectedChanged += listener.Hear;
        unit.Native.Free();
        unit.SelectedChanged -= listener.Hear;
        Check(GrazePickable2D.TryFrom(unit) is null && $"{unit}" == "<Freed Object>");
        MessageOf<ObjectDisposedException>(() => unit.IsHovered());
    }

    public void AWrapperKeepsItsObjectThroughACollection()
    {
        using var picker = new GrazePicker();
        picker.AddUnit(1, picker.AddOutline(Square), Vector2.Zero);
        Collect();
        Check(picker.HasUnit(1) && picker.Native.GetReferenceCount() == 1);
    }

    public void AForgottenObjectIsCollected()
    {
        ulong id = IdOfAForgottenPicker();
        Collect();
        Check(!GodotObject.IsInstanceIdValid(id));
    }

    public void DisposeFreesASnapshotWithNoCollection()
    {
        Rid space = Scene.FindWorld2D().Space;
        GrazeSnapshot snapshot = Graze.SpaceSave(space)!;
        ulong id = snapshot.Native.GetInstanceId();
        Check(Graze.SpaceRestore(space, snapshot) == Error.Ok && GodotObject.IsInstanceIdValid(id));
        snapshot.Dispose();
        Check(!GodotObject.IsInstanceIdValid(id));
    }

    public void DisposeLeavesAnObjectThatGodotStillHolds()
    {
        using (var picker = new GrazePicker())
        {
            picker.AddUnit(1, picker.AddOutline(Square), Vector2.Zero);
            Scene.SetMeta("picker", picker.Native);
        }
        Collect();
        Check(GrazePicker.From(Scene.GetMeta("picker").AsGodotObject()).HasUnit(1));
    }

    public void BatchesLeaveNoMemoryForTheCollector()
    {
        using var picker = new GrazePicker();
        var points = new Vector2[1000];
        Collect();
        long before = (long)OS.GetStaticMemoryUsage();
        for (int frame = 0; frame < 20; frame++)
            picker.PickMany(points);
        Check((long)OS.GetStaticMemoryUsage() - before < 8 * points.Length);
    }
}

public class MissingAddonTests : Case
{
    public void WithoutTheLibraryTheExceptionsSaySo()
    {
        Check(MessageOf<InvalidOperationException>(() => _ = new GrazePicker()).Contains("not loaded"));
        Check(MessageOf<InvalidOperationException>(() => Graze.SpaceHash(default)).Contains("not loaded"));
    }
}
