using Godot;
using Graze2D;

public class JointTests : Case
{
    public void ARopeHasTheMembersOfItsBaseAndItsOwn()
    {
        Node2D game = Add(new Node2D());
        var bob = new RigidBody2D();
        game.AddChild(bob);
        var rope = new GrazeRope2D { End = new Vector2(30, 40), NodeB = bob.GetPath() };
        game.AddChild(rope.Native);

        GrazeJoint2D joint = rope;
        joint.Enabled = false;

        Check(rope.GetLength() == 50 && !Graze.JointIsEnabled(joint.GetRid()));
        game.Free();
    }
}
