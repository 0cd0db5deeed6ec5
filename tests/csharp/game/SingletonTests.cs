using System.Linq;
using Godot;
using Godot.Collections;
using Graze2D;

public class SingletonTests : Case
{
    private Rid Space => Scene.FindWorld2D().Space;

    private T AddRound<T>(T node) where T : CollisionObject2D
    {
        node.AddChild(new CollisionShape2D { Shape = new CircleShape2D { Radius = 10 } });
        return Add(node);
    }

    public void TheManualsRollbackReplaysTheSameStep()
    {
        RigidBody2D ball = AddRound(new RigidBody2D());
        Rid space = Space;

        PhysicsServer2D.SpaceSetActive(space, false);
        using GrazeSnapshot? before = Graze.SpaceSave(space);
        Graze.SpaceStep(space, 1.0 / 60);
        long hash = Graze.SpaceHash(space);

        Error error = Graze.SpaceRestore(space, before);
        Graze.SpaceStep(space, 1.0 / 60);
        bool isSame = Graze.SpaceHash(space) == hash; // true

        Check(error == Error.Ok && isSame && ball.Position.Y > 0);
        Graze.SpaceRestore(space, before);
        Check(ball.Position == Vector2.Zero && Graze.SpaceHash(space) != hash);
    }

    public void TheManualsExplanationNamesTheNodes()
    {
        CollisionObject2D player = AddRound(new RigidBody2D { Name = "Player" });
        CollisionObject2D coin = AddRound(new Area2D { Name = "Coin", CollisionMask = 2 });

        string why = Graze.Explain(coin.GetRid(), player.GetRid())["text"].AsString();

        Check(why.Contains("Coin") && why.Contains("Player"));
    }

    public void ANullSnapshotGivesAnErrorCode()
    {
        Check(Graze.SpaceRestore(Space, null) == Error.InvalidParameter);
        Check(Errors.Take().Contains("space_restore"));
    }

    public void BatchesMoveObjectsAndCastRays()
    {
        Rid wall = AddRound(new StaticBody2D { CollisionLayer = 1u << 31 }).GetRid();
        Rid area = AddRound(new Area2D { CollisionMask = 1u << 31 }).GetRid();
        var both = new Array<Rid> { wall, area };
        Graze.SetPositions(both, new Vector2[] { new(100, 0), new(105, 0) });
        Same(Graze.GetPositions(both), new(100, 0), new(105, 0));
        Same(Graze.AreaGetOverlaps(area).ToArray(), wall);
        Dictionary hits = Graze.IntersectRays(Space, new Vector2[2], new Vector2[] { new(200, 0), new(0, 200) });
        Same(hits["shape"].AsInt32Array(), 0, -1);
    }

    public void AContinuousAreaReportsWhatItCrosses()
    {
        StaticBody2D wall = AddRound(new StaticBody2D { Position = new Vector2(500, 0) });
        Area2D bullet = AddRound(new Area2D());
        Graze.AreaSetContinuous(bullet.GetRid(), true);
        Graze.SpaceStep(Space, 0.01);
        Graze.SetPositions(new Array<Rid> { bullet.GetRid() }, new Vector2[] { new(1000, 0) });
        Graze.SpaceStep(Space, 0.01);
        Check(bullet.OverlapsBody(wall));
    }
}
