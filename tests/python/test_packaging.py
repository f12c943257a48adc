"""pip builds and bundles the library. Each install is used away from the checkout."""

import json
import os
import shutil
import sys
import zipfile

import pytest

PIP_OFFLINE = ("--no-index", "--no-build-isolation", "--no-cache-dir")
LIFE = """
import json, sys, bpt
with bpt.Universe(seed=7) as u:
    u.run()
    print(json.dumps([u.digest, bpt.LIBRARY_PATH, bpt.__version__, list(sys.modules)]))
"""


def clean_environment(**more):
    """Unoptimised builds give the same digest, and take a third of the time."""
    ours = ("BPT_", "PYTHON", "MAKE", "MFLAGS", "LD_LIBRARY_PATH")
    return (
        {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        | {"CFLAGS": "-O0"}
        | more
    )


@pytest.fixture(scope="module")
def source(root, run, tmp_path_factory):
    """The working tree as a git repository of its own, so that no build touches the checkout."""
    folder = tmp_path_factory.mktemp("source")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=root)
    for name in listed.split("\0"):
        if (root / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / name, folder / name)
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com")
    for command in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        run(*git, *command)
    return folder


@pytest.fixture
def build(run, source, tmp_path):
    """Builds a wheel or an sdist, and gives its path."""

    def build(kind, **environment):
        command = ("-m", "build", "--no-isolation", f"--{kind}", "--outdir", tmp_path / "dist")
        run(sys.executable, *command, source, cwd=tmp_path, env=clean_environment(**environment))
        return next((tmp_path / "dist").iterdir())

    return build


@pytest.fixture
def check_install(run, driver, tmp_path):
    def check_install(requirement, interpreter=sys.executable):
        home = tmp_path / "a clean home"
        python, options = home / "bin/python", {"cwd": tmp_path, "env": clean_environment()}
        run(interpreter, "-m", "venv", "--system-site-packages", home, **options)
        run(python, "-m", "pip", "install", *PIP_OFFLINE, requirement, **options)
        digest, library, version, modules = json.loads(run(python, "-c", LIFE, **options))
        assert digest == driver(seed=7)["digest"]
        assert library.startswith(str(home))
        assert list(home.glob(f"lib/*/site-packages/bpt-{version}.dist-info"))
        assert not {"matplotlib", "tqdm", "pandas", "PIL"} & set(modules)
        linked = run("ldd", library)
        assert "cjson" not in linked
        assert "xxhash" not in linked

    return check_install


@pytest.mark.slow
def test_a_wheel_installs(build, check_install):
    wheel = build("wheel")
    assert {"bpt/libbpt.so", "bpt/py.typed"} <= set(zipfile.ZipFile(wheel).namelist())
    assert "-py3-none-linux" in wheel.name
    check_install(wheel)


@pytest.mark.slow
def test_an_sdist_installs(build, check_install):
    check_install(build("sdist"))


@pytest.mark.slow
def test_a_git_url_installs(source, check_install):
    check_install("git+" + source.as_uri())


@pytest.mark.conda
def test_each_installs_on_free_threaded_python(run, source, check_install, tmp_path):
    python = os.environ["BPT_FREE_THREADED"]
    assert run(python, "-c", "import sys; print(sys._is_gil_enabled())") == "False\n"
    hooks = "from setuptools import build_meta as b; b.build_sdist('dist'); b.build_wheel('dist')"
    run(python, "-c", hooks, cwd=source, env=clean_environment())
    built = sorted((source / "dist").iterdir())
    assert [path.suffix for path in built] == [".whl", ".gz"]
    for requirement in [*built, "git+" + source.as_uri()]:
        check_install(requirement, python)
        shutil.rmtree(tmp_path / "a clean home")


@pytest.mark.slow
def test_a_missing_compiler_says_what_to_install(build):
    with pytest.raises(AssertionError, match=r"needs a C compiler.*apt-get install gcc"):
        build("wheel", CC="no-such-compiler")


@pytest.mark.slow
def test_a_missing_make_says_what_to_install(build, tmp_path):
    with pytest.raises(AssertionError, match=r"needs GNU make.*apt-get install make"):
        build("wheel", PATH=str(tmp_path))


@pytest.mark.slow
def test_a_missing_header_says_what_to_install(build, tmp_path):
    (tmp_path / "stdlib.h").touch()
    with pytest.raises(AssertionError, match=r"xxhash\.h.*apt-get install libxxhash-dev"):
        build("wheel", CPPFLAGS=f"-nostdinc -I{tmp_path}")
