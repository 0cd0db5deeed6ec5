using System.Collections.Generic;
using Godot;

public partial class Listener : Node
{
    internal List<bool> Heard { get; } = new();

    public void Hear(bool value) => Heard.Add(value);
}
