"""A host builds the library inside its own CMake tree, with its own flags, and gets our bits."""

import os

import pytest
from shell import ROOT, cmake_snippet, run

pytestmark = pytest.mark.slow

# The digest table's program stands in for the host, and is itself compiled exactly.
PROGRAM = """
file(GLOB sources "{root}/tests/crosscheck/*.c")
add_executable(game ${{sources}})
target_compile_options(game PRIVATE -fno-fast-math -ffp-contract=off)
target_compile_definitions(game PRIVATE _GNU_SOURCE)
target_link_libraries(game PRIVATE m)
"""
WAYS = {
    "add_subdirectory": "{manual}",
    "FetchContent": """include(FetchContent)
FetchContent_Declare(bpt GIT_REPOSITORY "file://{root}" GIT_TAG {commit})
FetchContent_MakeAvailable(bpt)
target_link_libraries(game PRIVATE bpt::bpt)""",
}


@pytest.mark.parametrize(
    ("way", "settings", "library"),
    [
        ("add_subdirectory", ["-DBPT_JSON=OFF"], "libbpt/libbpt.a"),
        ("FetchContent", ["-DCMAKE_BUILD_TYPE=Release"], "_deps/bpt-build/libbpt.so"),
    ],
)
def test_a_hosts_flags_change_no_digest(tmp_path, way, settings, library):
    lists = "cmake_minimum_required(VERSION 3.21)\nproject(host C)\n" + PROGRAM + WAYS[way]
    commit = run("git", "rev-parse", "HEAD").strip()
    (tmp_path / "libbpt").symlink_to(ROOT)
    text = lists.format(root=ROOT, commit=commit, manual=cmake_snippet("add_sub"))
    (tmp_path / "CMakeLists.txt").write_text(text)
    flags = "-DCMAKE_C_FLAGS=-ffast-math -march=native -ffp-contract=fast"
    run("cmake", "-S", ".", "-B", "out", flags, *settings, cwd=tmp_path)
    run("cmake", "--build", "out", "-j", os.cpu_count(), cwd=tmp_path, MAKEFLAGS="")
    assert run(tmp_path / "out/game") == (ROOT / "tests/crosscheck/digests.txt").read_text()
    run("sh", "tests/crosscheck/symbols.sh", tmp_path / "out" / library)
