"""The snippets and links of the README and the manual.

Python's snippets run in tests/python, JavaScript's in tests/js, C#'s in tests/csharp, and CMake's
in tests/install.
"""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]
LIBRARIES = Path(os.environ.get("BPT_LIBRARY", ROOT / "build/lib/libbpt.so")).parent
LINK = ["-I", ROOT / "include", "-L", LIBRARIES, "-lbpt", "-lm"]
STRICT = ["-std=c11", "-Wall", "-Werror", "-Wno-unused"]
TESTED_ELSEWHERE = {
    "python": {"README.md", "python.md"},
    "js": {"javascript.md"},
    "csharp": {"csharp.md"},
    "cmake": {"building.md"},
}


def fences(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def snippets(language, but=("reference.md", "tutorial.md")):
    return [
        pytest.param(text, id=f"{page.name}-{number}")
        for page in PAGES
        if page.name not in but
        for number, (kind, text) in enumerate(fences(page))
        if kind == language
    ]


def commands(program):
    """The arguments of every shell line that runs `program`."""
    lines = [line for each in snippets("sh", but=()) for line in each.values[0].splitlines()]
    parts = [shlex.split(part, comments=True) for line in lines for part in line.split("&&")]
    found = [words[words[0] == "sudo" :] for words in parts if words]
    return [words[1:] for words in found if words[0] == program]


def run(*command, cwd, **options):
    environment = os.environ | {"LD_LIBRARY_PATH": str(LIBRARIES)}
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_no_snippet_is_of_a_kind_that_nothing_runs():
    for page in PAGES:
        for kind, _ in fences(page):
            assert kind in {"c", "sh", "json", "text"} or page.name in TESTED_ELSEWHERE[kind]


@pytest.mark.parametrize("snippet", snippets("c"))
def test_c_compiles_and_runs(snippet, tmp_path):
    host = (Path(__file__).parent / "host.c.in").read_text()
    source = snippet if "main(" in snippet else host.replace("\n@SNIPPET@", "\n" + snippet)
    (tmp_path / "snippet.c").write_text(source)
    run("cc", *STRICT, "snippet.c", *LINK, cwd=tmp_path)
    run("./a.out", cwd=tmp_path)


def test_the_tutorial_leads_to_one_star(tmp_path):
    printed = ""
    for kind, text in fences(ROOT / "docs/tutorial.md"):
        if kind == "c":
            (tmp_path / text.split()[1]).write_text(text)
        elif text.startswith("cc"):
            flags = shlex.join(map(str, STRICT + LINK))
            printed += run("sh", "-c", re.sub(r"\$\(pkg-config.*?\)", flags, text), cwd=tmp_path)
    assert printed.count("A nova") >= 3
    assert re.search(r"^star:\d+/\d+\nStar", printed, re.M)
    for name in ("universe", "young", "galaxy", "star"):
        with Image.open(tmp_path / f"{name}.ppm") as picture:
            assert picture.convert("L").getextrema()[1] > 150


@pytest.mark.parametrize("snippet", snippets("json"))
def test_json_is_a_config(snippet, tmp_path):
    run(os.environ["BPT_DRIVER"], "run", "-", "--until", "1", input=snippet, cwd=tmp_path)


@pytest.mark.parametrize("words", commands("bpt"), ids=" ".join)
def test_the_drivers_commands_run(words, tmp_path):
    """On a small universe, in small pictures, and at few frames a second."""
    (tmp_path / "my.json").write_text('{"seed": 7}')
    Image.new("RGB", (4, 4), "teal").save(tmp_path / "logo.png")
    smaller = {"--set": "model_level=3"} if words[0] != "params" else {}
    if words[0] == "render":
        smaller |= {"--size": "320x200", "--points": "2000"}
    if "--frames" in words or any(word.endswith(".mp4") for word in words):
        smaller |= {"--fps": "1", "--size": "64x48"}
    added = [
        word for pair in smaller.items() if pair[0] not in set(words) - {"--set"} for word in pair
    ]
    run(os.environ["BPT_DRIVER"], *words, *added, cwd=tmp_path)


@pytest.mark.parametrize("snippet", snippets("sh", but=()))
def test_shell_parses(snippet, tmp_path):
    run(shutil.which("sh"), "-n", input=snippet, cwd=tmp_path)


def test_every_goal_of_make_exists():
    """CI runs most of them."""
    helped = run("make", "-s", "help", cwd=ROOT)
    goals = {line.split()[0] for line in helped.splitlines()}
    goals |= {f"test-{folder.name}" for folder in (ROOT / "tests").iterdir()}
    named = {
        word for words in commands("make") for word in words if re.fullmatch(r"\w[\w-]*", word)
    }
    assert "setup" in named
    assert named <= goals


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.M | re.S)
    for link in re.findall(r"\]\((?!http)([^)\s]+)\)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
