"""The lint of imports can fail, and says why."""

import sys

import pytest
from shell import attempt


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"stars/a.c": "matter/b.h", "matter/b.c": "matter/b.h"}, ""),
        ({"matter/a.c": "stars/b.h"}, "stars comes after matter"),
        ({"player/a.c": "step/b.h"}, "player uses the public headers alone"),
        ({"scene/a.c": "render/b.h"}, "render comes after scene"),
        ({"stars/a.c": "matter/store/b.h"}, "private to matter"),
        ({"core/a.c": "core/b.h", "core/b.c": "core/a.h"}, "a cycle of imports: core/"),
    ],
)
def test_an_import_that_points_the_wrong_way_is_named(tmp_path, files, complaint):
    for name, header in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f'#include "{header}"\n')
    done = attempt(sys.executable, "tests/imports.py", tmp_path)
    assert done.returncode == bool(complaint)
    assert complaint in done.stderr
