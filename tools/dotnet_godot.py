"""Builds a .NET Godot from Debian's source and conda-forge's SDK, with no NuGet package, and keeps it in the cache.

It runs C# games without a window. It cannot open the editor, whose C# plug-in needs NuGet packages.
"""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from tools import godot_source, machine

SDK = machine.CACHE / "dotnet"
DOTNET = SDK / "lib" / "dotnet" / "dotnet"
HOME = machine.CACHE / "dotnet-godot"
GODOT = HOME / "godot"
ASSEMBLIES = HOME / "GodotSharp" / "Api" / "Debug"
PROJECT_SDK = HOME / "Sdk"  # What a game's project knows as Godot.NET.Sdk.
ENVIRONMENT = {
    "DOTNET_ROOT": str(DOTNET.parent),
    "DOTNET_CLI_HOME": str(SDK),
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "0",
    "DOTNET_NOLOGO": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
}

# Only an editor build can generate the C# half of Godot's API.
OPTIONS = "platform=linuxbsd target=editor use_llvm=yes linker=lld use_static_cpp=no".split()
LEFT_OUT = """vulkan opengl3 x11 wayland alsa pulseaudio dbus speechd fontconfig udev sdl accesskit brotli
    builtin_certs builtin_freetype builtin_pcre2""".split()
MODULES = "gdscript mono regex freetype svg godot_physics_2d".split()


def _drop_translations(source: Path) -> None:
    """They are slow to compile. godot_source.trim would remove too much, as the editor calls what it empties."""
    for folder in ("doc", "editor"):
        for translation in list((source / folder / "translations").rglob("*.po")):
            translation.unlink()


def _build_engine(source: Path) -> None:
    options = [*OPTIONS, *(f"{part}=no" for part in LEFT_OUT), *(f"module_{name}_enabled=yes" for name in MODULES)]
    HOME.mkdir(parents=True, exist_ok=True)
    shutil.copy(godot_source.build(source, "godot.*.mono", *options), GODOT)


def _in_sdk(pattern: str) -> Path:
    return max(DOTNET.parent.glob(pattern))


def _compile(library: Path, sources: Path, references: Iterable[Path], *options: str) -> Path:
    """Call the compiler itself, since Godot's project files ask for NuGet packages."""
    framework = _in_sdk("packs/Microsoft.NETCore.App.Ref/*/ref/net*").glob("*.dll")
    library.parent.mkdir(parents=True, exist_ok=True)
    arguments = ["-nologo", "-target:library", "-unsafe", "-warn:0", f"-out:{library}", f"-recurse:{sources}/*.cs"]
    with tempfile.NamedTemporaryFile("w") as listed:
        listed.writelines(f'-reference:"{reference}"\n' for reference in [*framework, *references])
        listed.flush()
        compiler = _in_sdk("sdk/*/Roslyn/bincore/csc.dll")
        machine.run(DOTNET, compiler, *arguments, *options, f"@{listed.name}", env=ENVIRONMENT, quiet=True)
    return library


def _compile_analyzer(library: Path, sources: Path) -> Path:
    compiler = _in_sdk("sdk/*/Roslyn/bincore").glob("Microsoft.CodeAnalysis*.dll")
    code_fixes = _in_sdk("sdk/*/DotnetTools/dotnet-format/Microsoft.CodeAnalysis.Workspaces.dll")
    references = [*compiler, code_fixes, code_fixes.with_name("System.Composition.AttributedModel.dll")]
    return _compile(library, sources, references, "-nullable:enable")


def _build_assemblies(glue: Path) -> None:
    machine.run(GODOT, "--headless", "--generate-mono-glue", glue, env=ENVIRONMENT, quiet=True)
    sources = glue / "GodotSharp"
    callbacks = _compile_analyzer(glue / "Callbacks.dll", sources / "Godot.SourceGenerators.Internal")
    api = _compile(ASSEMBLIES / "GodotSharp.dll", sources / "GodotSharp", [], "-define:GODOT", f"-analyzer:{callbacks}")
    _compile(ASSEMBLIES / "GodotPlugins.dll", sources / "GodotPlugins", [api], "-nullable:enable")
    runtime = {"tfm": "net8.0", "framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}
    (ASSEMBLIES / "GodotPlugins.runtimeconfig.json").write_text(json.dumps({"runtimeOptions": runtime}))


def _build_project_sdk(module: Path) -> None:
    write_versions = "import build_assemblies; build_assemblies.generate_sdk_package_versions()"
    machine.run(sys.executable, "-c", write_versions, env={"PYTHONPATH": str(module / "build_scripts")})
    sources = module / "editor" / "Godot.NET.Sdk"
    shutil.copytree(sources / "Godot.NET.Sdk" / "Sdk", PROJECT_SDK, dirs_exist_ok=True)
    shutil.copy(module / "SdkPackageVersions.props", PROJECT_SDK)
    generators = sources / "Godot.SourceGenerators"
    shutil.copy(generators / "Godot.SourceGenerators.props", PROJECT_SDK)
    _compile_analyzer(PROJECT_SDK / "Godot.SourceGenerators.dll", generators)


def godot() -> Path:
    """The program, which needs ENVIRONMENT. The first call builds it."""
    machine.conda_prefix(SDK.name, str(DOTNET.relative_to(SDK)), "dotnet-sdk=8")
    if not (HOME / ".complete").exists():
        machine.need("clang", "dotnet")
        machine.say(f"Building a .NET Godot into {HOME} (about 30 minutes of one core)")
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch)
            godot_source.unpack(source)
            _drop_translations(source)
            _build_engine(source)
            _build_assemblies(source / "modules" / "mono" / "glue")
            _build_project_sdk(source / "modules" / "mono")
        (HOME / ".complete").touch()
    return GODOT
