using Godot;
using Graze2D;

public class RollbackTests : Case
{
    public void ARewindUndoesASpawnAndATrackedChange()
    {
        Node2D game = Add(new Node2D());
        var spark = new Node2D { Name = "Spark" };
        var scene = new PackedScene();
        scene.Pack(spark);
        spark.Free();
        var rollback = new GrazeRollback { History = 4, Spawnable = [scene] };
        game.AddChild(rollback.Native);
        long reached = -1;
        rollback.Rewound += tick => reached = tick;

        rollback.Track(game, ["visible"]);
        rollback.Step(1.0 / 60);
        Node spawned = rollback.Spawn(scene, game)!;
        game.Visible = false;
        rollback.Step(1.0 / 60);

        Check(rollback.Rewind(1) == Error.Ok && reached == 1 && game.Visible && !spawned.IsInsideTree());
        game.Free();
    }
}
