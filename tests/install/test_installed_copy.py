"""Programs outside the checkout build against an installed copy, and get one digest."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from shell import BUILD, ROOT, attempt, cmake_snippet, run

HEADERS = sorted(path.name for path in (ROOT / "include/bpt").glob("*.h"))
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wundef", "-Werror"]
INSTALL = [
    "make",
    "install",
    f"BUILD={BUILD.relative_to(ROOT) if ROOT in BUILD.parents else BUILD}",
]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installed tree, moved from where it was installed."""
    folder = tmp_path_factory.mktemp("install")
    run(*INSTALL, f"PREFIX={folder}/first place")
    return (folder / "first place").rename(folder / "my libraries")


@pytest.fixture(scope="module")
def digest(prefix):
    report = run(prefix / "bin/bpt", "run", "--set", "model_level=4", "--json")
    return json.loads(report)["digest"]


def pkg_config(prefix, *options):
    return shlex.split(run("pkg-config", *options, "bpt", PKG_CONFIG_PATH=prefix / "lib/pkgconfig"))


def first_life(prefix, folder, linking, *more):
    """Builds the first example in `folder` and returns what it prints."""
    shutil.copy(ROOT / "examples/first_life.c", folder)
    flags = pkg_config(prefix, "--cflags", "--libs", *["--static"] * (linking == "static"))
    if linking == "static":
        flags[flags.index("-lbpt")] = "-l:libbpt.a"
    run("cc", "first_life.c", *more, *flags, "-o", "host", cwd=folder)
    needs_soname = re.search(r"\[libbpt\.so\.\d+\]", run("readelf", "-d", folder / "host"))
    assert bool(needs_soname) == (linking == "shared")
    return run(folder / "host", cwd=folder, LD_LIBRARY_PATH=prefix / "lib")


@pytest.mark.parametrize("linking", ["shared", "static"])
def test_a_c_program_builds_with_pkg_config(prefix, digest, tmp_path, linking):
    assert digest in first_life(prefix, tmp_path, linking)


@pytest.mark.parametrize("linking", ["shared", "static"])
def test_a_host_may_use_every_name_inside_the_library(prefix, digest, tmp_path, linking):
    listing = run("nm", "--defined-only", prefix / "lib/libbpt.a")
    names = set(re.findall(r"^\w+ \w (?:bpt__)?(?!bpt_)([a-z]\w+)$", listing, re.MULTILINE))
    assert "memory_allocate" in names
    clashes = "".join(f"void {name}(void) {{ __builtin_trap(); }}\n" for name in sorted(names))
    (tmp_path / "clashes.c").write_text(clashes)
    assert digest in first_life(prefix, tmp_path, linking, "clashes.c", "-w", "-rdynamic")


@pytest.mark.parametrize("library", ["-lbpt", "-l:libbpt.a"])
def test_a_host_keeps_its_own_xxhash_and_cjson(prefix, digest, tmp_path, library):
    source = ROOT / "tests/install/own_dependencies.c"
    flags = [*pkg_config(prefix, "--cflags", "--libs-only-L"), library, "-lcjson", "-lm"]
    run("cc", source, *flags, "-rdynamic", "-o", tmp_path / "host")
    assert run(tmp_path / "host", LD_LIBRARY_PATH=prefix / "lib").strip() == digest


def test_a_cpp_program_finds_it_with_cmake(prefix, digest, tmp_path):
    shutil.copytree(ROOT / "examples/cmake", tmp_path / "source")
    with open(tmp_path / "source/CMakeLists.txt", "a") as lists:
        lists.write("add_executable(game heaviest.cpp)\n" + cmake_snippet("find_package"))
    run("cmake", "-S", "source", "-B", "out", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    run("cmake", "--build", "out", cwd=tmp_path, MAKEFLAGS="")
    assert digest in run(tmp_path / "out/heaviest")
    assert digest in run(tmp_path / "out/game")
    assert digest in run(tmp_path / "out/heaviest_static")
    assert "model_level" in attempt(tmp_path / "out/heaviest", "99").stderr


@pytest.mark.parametrize("compiler", ["cc -std=c99 -xc", "c++ -std=c++17 -xc++ -Wno-shadow"])
def test_each_header_compiles_alone(prefix, tmp_path, compiler):
    for header in HEADERS:
        (tmp_path / f"{header}.c").write_text(f"#include <bpt/{header}>\n" * 2)
    command, *language = compiler.split()
    run(command, *STRICT, *language, "-fsyntax-only", "-I", prefix / "include", *tmp_path.iterdir())


def test_the_library_exports_what_the_headers_declare(prefix):
    text = "".join((prefix / "include/bpt" / header).read_text() for header in HEADERS)
    declared = set(re.findall(r"^BPT_API [^(;]*\b(bpt_\w+)\(", text, re.MULTILINE))
    listing = run("nm", "--dynamic", "--defined-only", "-j", prefix / "lib/libbpt.so")
    assert set(listing.split()) == declared


@pytest.mark.parametrize("libdir", ["/opt/bpt/lib", "/opt/bpt/lib/x86 64/", "/elsewhere/lib"])
def test_the_package_files_find_the_headers_from_any_libdir(tmp_path, libdir):
    run(*INSTALL, "PREFIX=/opt/bpt", f"LIBDIR={libdir}", f"DESTDIR={tmp_path}")
    lib = tmp_path / libdir[1:]
    flags = run("pkg-config", "--cflags", "--libs", "bpt", PKG_CONFIG_PATH=lib / "pkgconfig")
    include, search, name = shlex.split(flags)
    assert Path(include[2:]).resolve() == tmp_path / "opt/bpt/include"
    assert (Path(search[2:]).resolve(), name) == (lib, "-lbpt")
    assert (lib / "libbpt.so").resolve().parent == lib


@pytest.mark.parametrize(
    ("request_", "served"),
    [
        ("", True),
        ("0.1", True),
        ("{version} EXACT", True),
        ("0.0.1...{version}", True),
        ("0.0.1...<99", True),
        ("0.0.1...<{version}", False),
        ("0.0.1...0.0.9", False),
        ("99", False),
        ("0.0.1 EXACT", False),
    ],
)
def test_cmake_honours_versions_and_their_ranges(prefix, tmp_path, request_, served):
    request_ = request_.format(version=pkg_config(prefix, "--modversion")[0])
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(host NONE)\n"
        f'find_package(bpt {request_} REQUIRED PATHS "{prefix}" NO_DEFAULT_PATH)\n'
    )
    done = attempt("cmake", "-S", tmp_path, "-B", tmp_path / "out")
    assert (done.returncode == 0) == served, done.stderr


def test_installing_leaves_no_file_of_its_own_in_the_build_folder(prefix):
    assert not [*BUILD.glob("*.pc"), *BUILD.glob("*.cmake")]


def test_a_relative_prefix_is_refused(tmp_path):
    assert "absolute" in attempt(*INSTALL, "PREFIX=~/bpt", f"DESTDIR={tmp_path}/").stderr
    assert not list(tmp_path.iterdir())
