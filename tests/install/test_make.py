"""The Makefile takes a user's flags without losing ours, and the symbol check can fail."""

import os

import pytest
from shell import attempt, run


def make_exact(folder, *settings):
    target = folder / "obj/lib/core/math/exact.o"
    return attempt("make", target, f"BUILD={folder}", "V=1", *settings, MAKEFLAGS="")


def test_our_flags_come_after_the_users(tmp_path):
    command = make_exact(tmp_path, "CFLAGS=-O1 -ffp-contract=fast").stdout
    assert 0 < command.index("-O1 -ffp-contract=fast") < command.index("-ffp-contract=off")


def test_objects_are_rebuilt_when_and_only_when_flags_change(tmp_path):
    flags = ["-O0", "-O0", "-O0 -DA='\"b, c\"'", "-O0 -DA='\"b, c\"'", "-O0"]
    compiled = ["exact.c" in make_exact(tmp_path, f"CFLAGS={each}").stdout for each in flags]
    assert compiled == [True, False, True, False, True]


@pytest.mark.parametrize("flag", ["-ffast-math", "-Ofast", "-ffinite-math-only"])
def test_fast_math_is_overridden_by_the_build_and_refused_without_it(tmp_path, flag):
    assert make_exact(tmp_path, f"CFLAGS={flag}").returncode == 0
    done = attempt("cc", flag, "-Ilib", "-fsyntax-only", "lib/core/math/exact.c")
    assert "only without fast-math" in done.stderr


def setup_with_fake_apt(folder, packages):
    """What `make -j setup help` asks of apt-get when it wants `packages`."""
    programs = {
        "dpkg-query": "echo 'installed nodejs npm, node (= 20)'; echo 'config-files purged'",
        "apt-get": 'echo "apt-get $*" >&2',
        "sudo": '"$@"',
    }
    for name, script in programs.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    settings = [f"BUILD={folder}/build", f"PACKAGES={packages}"]
    path = f"{folder}:{os.environ['PATH']}"
    done = attempt("make", "-j", "setup", "help", *settings, PATH=path, MAKEFLAGS="")
    assert "list the targets" in done.stdout
    return done.stderr.splitlines()


def test_setup_installs_only_what_is_missing(tmp_path):
    assert setup_with_fake_apt(tmp_path, "nodejs npm") == []
    update, install = setup_with_fake_apt(tmp_path, "nodejs npm purged absent")
    assert update.endswith(" update")
    assert install.endswith(" install -y --no-install-recommends absent purged")


@pytest.mark.parametrize("kind", ["a", "so"])
@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("double bpt_f(double x) { return exp(x); }", "imports exp"),
        ("float bpt_f(float x) { return atan2f(x, 2); }", "imports atan2f"),
        ("void bpt_f(void) { exit(1); }", "imports exit"),
        ("void bpt_f(void) { abort(); }", "imports abort"),
        ("void bpt_f(int x) { assert(x); }", "imports __assert_fail"),
        ('void bpt_f(int x) { printf("%d", x); }', "imports printf"),
        ('void bpt_f(void) { fputs("x", stderr); }', "imports stderr"),
        ("void helper(void) {}", "exports helper"),
    ],
)
def test_the_symbol_check_names_each_offence(tmp_path, kind, code, complaint):
    includes = "".join(f"#include <{name}.h>\n" for name in ["assert", "math", "stdio", "stdlib"])
    (tmp_path / "x.c").write_text(includes + code)
    run("cc", "-fPIC", "-c", "x.c", cwd=tmp_path)
    link = "ar rcs x.a x.o" if kind == "a" else "cc -shared x.o -lm -o x.so"
    run(*link.split(), cwd=tmp_path)
    done = attempt("sh", "tests/crosscheck/symbols.sh", tmp_path / f"x.{kind}")
    assert done.returncode == 1
    assert f"{complaint}\n" in done.stderr
