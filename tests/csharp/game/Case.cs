using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Godot;
using Graze2D;

/// <summary>A test fails on an exception, and on any error in Godot's log that it does not take.</summary>
public abstract class Case
{
    protected static readonly Vector2[] Square = { new(-10, -10), new(10, -10), new(10, 10), new(-10, 10) };

    public SubViewport Scene { get; set; } = null!;
    public ErrorLog Errors { get; set; } = null!;

    protected static void Check(bool holds, [CallerArgumentExpression("holds")] string text = "")
    {
        if (!holds)
            throw new InvalidOperationException($"not so: {text}");
    }

    protected static void Same<T>(IEnumerable<T> found, params T[] wanted) =>
        Check(found.SequenceEqual(wanted), $"[{string.Join(", ", found)}] is [{string.Join(", ", wanted)}]");

    protected static string MessageOf<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown.Message;
        }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    protected T Add<T>(T node) where T : Node
    {
        Scene.AddChild(node);
        return node;
    }

    protected GrazeSelector2D AddSelector()
    {
        var selector = new GrazeSelector2D();
        Scene.AddChild(selector);
        return selector;
    }

    protected GrazePickable2D AddUnit(float x, float y)
    {
        var pickable = new GrazePickable2D { Polygon = Square };
        Add(new Node2D { Position = new Vector2(x, y) }).AddChild(pickable);
        return pickable;
    }

    protected void Click(float x, float y, MouseButton button = MouseButton.Left)
    {
        foreach (bool down in new[] { true, false })
            Scene.PushInput(new InputEventMouseButton { Position = new(x, y), ButtonIndex = button, Pressed = down });
    }
}
