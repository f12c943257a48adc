"""A host builds the library inside its own CMake tree, with its own flags, and gets our bits."""

import os

import pytest
from shell import ROOT, run

pytestmark = pytest.mark.slow

# The digest table's program stands in for the host, and is itself compiled exactly.
PROGRAM = """
file(GLOB sources "{root}/tests/crosscheck/*.c")
add_executable(host ${{sources}})
target_compile_options(host PRIVATE -fno-fast-math -ffp-contract=off)
target_compile_definitions(host PRIVATE _GNU_SOURCE)
target_link_libraries(host PRIVATE {target} m)
"""
WAYS = {
    "add_subdirectory": 'add_subdirectory("{root}" bpt)',
    "FetchContent": """include(FetchContent)
FetchContent_Declare(bpt GIT_REPOSITORY "file://{root}" GIT_TAG {commit})
FetchContent_MakeAvailable(bpt)""",
}


@pytest.mark.parametrize(
    ("way", "target", "settings", "library"),
    [
        ("add_subdirectory", "bpt::static", ["-DBPT_JSON=OFF"], "bpt/libbpt.a"),
        ("FetchContent", "bpt::bpt", ["-DCMAKE_BUILD_TYPE=Release"], "_deps/bpt-build/libbpt.so"),
    ],
)
def test_a_hosts_flags_change_no_digest(tmp_path, way, target, settings, library):
    lists = "cmake_minimum_required(VERSION 3.21)\nproject(host C)\n" + WAYS[way] + PROGRAM
    commit = run("git", "rev-parse", "HEAD").strip()
    (tmp_path / "CMakeLists.txt").write_text(lists.format(root=ROOT, target=target, commit=commit))
    flags = "-DCMAKE_C_FLAGS=-ffast-math -march=native -ffp-contract=fast"
    run("cmake", "-S", ".", "-B", "out", flags, *settings, cwd=tmp_path)
    run("cmake", "--build", "out", "-j", os.cpu_count(), cwd=tmp_path, MAKEFLAGS="")
    assert run(tmp_path / "out/host") == (ROOT / "tests/crosscheck/digests.txt").read_text()
    run("sh", "tests/crosscheck/symbols.sh", tmp_path / "out" / library)
