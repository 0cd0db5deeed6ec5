using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using Godot;

/// <summary>Runs each public method of the classes named on the command line, in a scene of its own.</summary>
public partial class Runner : Node
{
    public override async void _Ready()
    {
        var errors = new ErrorLog();
        OS.AddLogger(errors);
        const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
        foreach (MethodInfo test in OS.GetCmdlineUserArgs().SelectMany(name => Type.GetType(name)!.GetMethods(Own)))
        {
            string faults = await Run(test, errors);
            GD.Print(faults == "" ? $"PASS {test.Name}" : $"FAIL {test.Name}: {faults.Replace("\n", " | ")}");
        }
        OS.RemoveLogger(errors);
        GetTree().Quit();
    }

    private async Task<string> Run(MethodInfo test, ErrorLog errors)
    {
        var scene = new SubViewport { Size = new Vector2I(640, 480) };
        AddChild(scene);
        var owner = (Case)Activator.CreateInstance(test.DeclaringType!)!;
        (owner.Scene, owner.Errors) = (scene, errors);
        try
        {
            await (test.Invoke(owner, null) as Task ?? Task.CompletedTask);
        }
        catch (Exception fault)
        {
            errors.Messages.Add((fault.InnerException ?? fault).ToString());
        }
        await ToSignal(GetTree(), SceneTree.SignalName.ProcessFrame);
        scene.Free();
        return errors.Take();
    }
}

public partial class ErrorLog : Logger
{
    internal List<string> Messages { get; } = new();

    public string Take()
    {
        string text = string.Join("; ", Messages);
        Messages.Clear();
        return text;
    }

    public override void _LogError(string function, string file, int line, string code, string rationale,
        bool editorNotify, int errorType, Godot.Collections.Array<ScriptBacktrace> scriptBacktraces) =>
        Messages.Add($"{function}: {code} {rationale}");
}
