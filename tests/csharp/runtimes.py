"""Compiling a C# program with the binding, and running it, under Mono and under .NET."""

import os
import subprocess
from pathlib import Path

BUILD = Path(os.environ["BPT_BUILD"])
ENVIRONMENT = os.environ | {
    "LD_LIBRARY_PATH": str(BUILD / "lib"),
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_NOLOGO": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
}
PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net8.0</TargetFramework>
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
    <UseAppHost>false</UseAppHost>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
  <ItemGroup><ProjectReference Include="{}" /></ItemGroup>
</Project>
"""


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_for_mono(source, folder):
    """Gives the command that runs the program."""
    flags = ["-unsafe", "-optimize", "-langversion:7.2", "-nowarn:649"]
    library, program = folder / "Bpt.dll", folder / "Program.exe"
    run("mcs", *flags, "-t:library", f"-out:{library}", *(BUILD / "csharp/Bpt").glob("*.cs"))
    (folder / "Program.cs").write_text(source)
    run("mcs", *flags, f"-r:{library}", f"-out:{program}", folder / "Program.cs")
    return ["mono", program]


def build_for_dotnet(source, folder):
    """Likewise, with the binding's own project, and no package from anywhere."""
    (folder / "Program.cs").write_text(source)
    (folder / "Program.csproj").write_text(PROJECT.format(BUILD / "csharp/Bpt/Bpt.csproj"))
    dotnet = os.environ["DOTNET"]
    flags = ["-c", "Release", "--source", folder, "--disable-build-servers", "-o", folder / "out"]
    run(dotnet, "build", folder / "Program.csproj", *flags)
    return [dotnet, folder / "out/Program.dll"]


BUILDERS = {"mono": build_for_mono, "dotnet": build_for_dotnet}
