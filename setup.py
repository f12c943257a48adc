"""Builds libbpt with its own Makefile, and bundles it in the Python package."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError, PlatformError


def library_version() -> str:
    header = Path("include/bpt/base.h").read_text(encoding="utf-8")
    return re.findall(r'#define BPT_VERSION "(.+)"', header)[0]


def missing_tools() -> dict[str, str]:
    """What the build lacks, with the Debian packages that supply it."""
    missing = {} if shutil.which("make") else {"GNU make": "make"}
    compiler = shlex.split(os.environ.get("CC") or "cc")
    if not shutil.which(compiler[0]):
        return missing | {f"a C compiler ({compiler[0]} was not found)": "gcc libc6-dev"}
    flags = shlex.split(" ".join(os.environ.get(name, "") for name in ("CPPFLAGS", "CFLAGS")))
    for header, package in {"stdlib.h": "libc6-dev", "xxhash.h": "libxxhash-dev"}.items():
        source = f"#include <{header}>".encode()
        probe = subprocess.run([*compiler, *flags, "-E", "-"], input=source, capture_output=True)
        if probe.returncode:
            return missing | {f"the header {header}": package}
    return missing


class BuildLibrary(build_ext):
    """Treats the shared library as the package's one extension, which make compiles."""

    def get_ext_filename(self, fullname: str) -> str:
        return os.path.join(*fullname.split(".")) + ".so"

    def build_extension(self, extension: Extension) -> None:
        if missing := missing_tools():
            raise PlatformError(
                f"building bpt needs {' and '.join(missing)}. "
                f"On Debian or Ubuntu: apt-get install {' '.join(missing.values())}"
            )
        # Python's own json serves the package, so the wheel needs no cJSON.
        make = ["make", f"-j{os.cpu_count() or 1}", "JSON=0", f"BUILD={self.build_temp}", "shared"]
        if subprocess.run(make, env={"CFLAGS": "-O2", **os.environ}).returncode:
            raise CompileError("make could not build libbpt; its messages are above")
        bundled = Path(self.get_ext_fullpath(extension.name))
        bundled.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(self.build_temp, "lib", "libbpt.so"), bundled)


class PlatformWheel(Distribution().get_command_class("bdist_wheel")):
    """The library never calls Python, so one wheel serves every interpreter on its platform."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    version=library_version(),
    ext_modules=[Extension("bpt.libbpt", sources=[])],
    cmdclass={"build_ext": BuildLibrary, "bdist_wheel": PlatformWheel},
)
