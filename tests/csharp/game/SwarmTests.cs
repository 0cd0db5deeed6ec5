using System.Linq;
using Godot;
using Graze2D;

public class SwarmTests : Case
{
    public void ABulletHitsAMemberThatHasArrived()
    {
        var crowd = new GrazeCrowd2D { Speed = 600, Target = Add(new Node2D()) };
        var bullets = new GrazeBullets2D { Pierce = 2, Gravity = Vector2.Zero };
        Add(crowd.Native);
        Add(bullets.Native);
        long[] arrived = [], struck = [];
        crowd.Arrived += ids => arrived = ids;
        bullets.Hit += (_, _, _, _, members) => struck = members;

        Node2D unit = Add(new Node2D());
        long[] members = [crowd.Spawn(new Vector2(5000, 0), unit)];
        crowd.Send(members, new Vector2(5005, 0));
        bullets.Fire(new Vector2(5005, 0), Vector2.Zero);
        Graze.SpaceStep(unit.GetWorld2D().Space, 1.0 / 60);

        Check(arrived.SequenceEqual(members) && struck.SequenceEqual(members));
        Check(crowd.NodeOf(members[0]) == unit && crowd.Spawn(Vector2.Zero) > members[0]);
        var selector = new GrazeSelector2D { Order = GrazeSelector2D.OrderEnum.OrderAsDrawn };
        Add(selector.Native);
        Check(selector.Order == GrazeSelector2D.OrderEnum.OrderAsDrawn && selector.GetSelectedUnits().Length == 0);
    }
}
