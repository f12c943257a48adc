"""Programs and libraries of different ages work together."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAMS = ROOT / "tests/abi/programs"
TODAYS_LIBRARY = Path(os.environ["BPT_BUILD"], "lib")
GROWTH = 24
SANITIZE = "-fsanitize=address"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def compiled(source, tree, folder, *flags):
    program = folder / "program"
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-I", tree / "include", *flags]
    run("gcc", *flags, source, "-L", TODAYS_LIBRARY, "-lbpt", "-o", program)
    return program


def output_of(program, library=TODAYS_LIBRARY):
    return run(program, env=os.environ | {"LD_LIBRARY_PATH": str(library)})


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    """A copy of the sources in which every struct that may grow has done so."""
    tree = tmp_path_factory.mktemp("grown")
    shutil.copy(ROOT / "Makefile", tree)
    for folder in ("include", "lib"):
        shutil.copytree(ROOT / folder, tree / folder)

    def grow(struct):
        fixed = "Fixed layout" in " ".join(struct[1].replace("*", "").split())
        return struct[0] + f"\n    uint64_t later[{GROWTH // 8}];" * (not fixed)

    pattern = r"(/\*\*(?:(?!\*/).)*\*/)\ntypedef struct \w+ \{.*?(?=\n\} \w+;)"
    for header in (tree / "include/bpt").glob("*.h"):
        header.write_text(re.sub(pattern, grow, header.read_text(), flags=re.DOTALL))
    assert "later[3];\n} bpt_body;" in (tree / "include/bpt/contents.h").read_text()
    return tree


@pytest.fixture(scope="module")
def todays_program(tmp_path_factory):
    return compiled(PROGRAMS / "every_record.c", ROOT, tmp_path_factory.mktemp("today"), SANITIZE)


@pytest.fixture(scope="module")
def expected(todays_program):
    printed = output_of(todays_program)
    assert len(printed.splitlines()) > 30
    assert ": 0, " not in printed
    return printed


def test_the_program_makes_every_call_that_is_told_a_size(todays_program):
    def sized(*arguments):
        return set(re.findall(r"bpt_\w+_sized", run("nm", "-D", *arguments)))

    assert sized(TODAYS_LIBRARY / "libbpt.so") - sized(todays_program) == set()


@pytest.mark.slow
def test_todays_program_runs_on_a_library_whose_structs_have_grown(grown, todays_program, expected):
    environment = {name: value for name, value in os.environ.items() if "MAKE" not in name}
    flags = ["JSON=0", "BUILD=build", "CC=gcc", f"CFLAGS=-O0 -w {SANITIZE}"]
    run("make", "-s", f"-j{os.cpu_count()}", *flags, "shared", cwd=grown, env=environment)
    assert output_of(todays_program, grown / "build/lib") == expected


def test_a_later_program_runs_on_todays_library(grown, expected, tmp_path):
    program = compiled(PROGRAMS / "every_record.c", grown, tmp_path, SANITIZE, f"-DGROWTH={GROWTH}")
    assert output_of(program) == expected


def test_a_field_that_the_library_lacks_is_refused_unless_it_is_zero(grown, tmp_path):
    source = tmp_path / "later.c"
    source.write_text("""#include <bpt/bpt.h>
#include <stdio.h>
int main(void) {
    bpt_host host = bpt_host_default();
    host.later[2] = 1;
    bpt_scene *scene;
    if (bpt_scene_create(&host, &scene)) puts(bpt_error_message());
    char text[BPT_TEXT_SIZE];
    if (bpt_speed_text(&(bpt_speed){.later = {1}}, 0, text)) puts(bpt_error_message());
}""")
    host, speed = output_of(compiled(source, grown, tmp_path)).splitlines()
    assert host.startswith("host sets a field that libbpt")
    assert speed.startswith("speed[0] sets a field that libbpt")


def test_c_from_the_first_releases_manual_still_runs(tmp_path):
    born, *rest = output_of(compiled(PROGRAMS / "from_0_1_0.c", ROOT, tmp_path)).splitlines()
    assert float(born.removesuffix(" stars were born")) > 1e20
    assert rest == ["restored: 1", "drawn: 1, dropped: 0", "commands: 2", "bodies: 2 of mass 3"]
