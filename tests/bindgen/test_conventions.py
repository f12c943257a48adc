"""The rules that let the ABI grow and the bindings be generated, held over every public header."""

import re
import subprocess
import sys

import abi
import pytest
from headers import HeaderError, read_api
from model import SCALAR_BYTES, Type


def test_the_kept_files_are_up_to_date(root):
    done = subprocess.run(
        [sys.executable, "-B", root / "lib/bindgen", "--check"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_nothing_of_the_last_releases_abi_has_moved(root, api):
    released = (root / "tests/bindgen/abi.txt").read_text().splitlines()
    assert len(released) > 500
    assert set(released) - set(abi.lines(api)) == set()


def test_one_header_includes_them_all(root):
    folder = root / "include/bpt"
    reached = ["bpt.h"]
    for name in reached:
        reached += set(re.findall(r'#include "(.+)"', (folder / name).read_text())) - set(reached)
    assert sorted(reached) == sorted(path.name for path in folder.glob("*.h"))


def test_every_call_learns_the_size_of_the_callers_records(api):
    calls = api.functions.values()
    handed_out = [call.result for call in calls if call.result.stars]
    handed_out += [each.type for call in calls for each in call.parameters if each.type.stars == 2]
    librarys_own = {each.base for each in handed_out if each.const}
    blind = [
        (call.name, passed.base)
        for call in calls
        for passed in [call.result, *(each.type for each in call.parameters)]
        if (struct := api.structs.get(passed.base)) and struct.name not in librarys_own
        if not passed.stars or not (struct.is_fixed or struct.has_size or struct.name in call.sized)
    ]
    assert blind == []


def test_only_a_fixed_struct_lies_inside_another(api):
    nested = [
        (struct.name, member.name)
        for struct in api.structs.values()
        for member in struct.fields
        if member.type.base in api.structs and not member.type.stars
        if not api.structs[member.type.base].is_fixed
    ]
    assert nested == []


def test_no_struct_has_padding_that_a_new_field_could_hide_in(api):
    def bytes_of(member):
        nested = api.structs.get(member.base)
        each = 8 if member.stars else SCALAR_BYTES.get(member.base) or api.layout(nested, 8).size
        return each * max(1, member.length)

    padded = [
        name
        for name, struct in api.structs.items()
        if api.layout(struct, 8).size != sum(bytes_of(member.type) for member in struct.fields)
    ]
    assert padded == []


def test_every_record_and_field_is_explained(api):
    bare = [name for name, struct in api.structs.items() if not struct.help]
    bare += [
        f"{name}.{member.name}"
        for name, struct in api.structs.items()
        for member in struct.visible
        if not member.help
    ]
    assert bare == []


def test_tables_and_reports_hold_what_csv_and_json_can_write(api):
    assert {"bodies", "lots", "wells", "galaxies", "history", "commands"} <= set(api.tables)
    for reader in api.tables.values():
        for member in api.structs[reader.sized[0]].fields:
            assert member.type.base in SCALAR_BYTES.keys() - {"char"}, member
            assert not member.type.stars, member
    for name in ("bpt_stats", "bpt_scale", "bpt_ledger"):
        for member in api.structs[name].fields:
            assert member.type.base in ("uint32_t", "uint64_t", "double"), member
            assert not member.type.length or api.enum_of(member), member


def read_text(folder, text):
    (folder / "universe.h").write_text(f"/* A header. */\n{text}\n")
    return read_api(folder)


def test_a_fields_comment_gives_its_unit_help_and_names(tmp_path):
    api = read_text(
        tmp_path,
        """
#define BPT_AXES (UINT32_C(1) << 1)
typedef enum bpt_hue { BPT_HUE_RED, /**< Warm, }. */ BPT_HUE_SEA_BLUE, BPT_HUE_COUNT } bpt_hue;
/** A dot. */
typedef struct bpt_dot {
    uint32_t hue; /**< A bpt_hue; red by default. */
    /** [cells] Where it is,
     *  and was. */
    double at[BPT_AXES], was;
} bpt_dot;
""",
    )
    hue, at, was = api.structs["bpt_dot"].fields
    assert api.enum_of(hue).names == ["red", "sea_blue"]
    assert (at.type, at.unit, at.help) == (Type("double", length=2), "cells", was.help)
    assert was.help == "Where it is, and was."
    assert api.layout(api.structs["bpt_dot"], 4).offsets == {"hue": 0, "at": 8, "was": 24}


@pytest.mark.parametrize(
    "text",
    [
        "typedef union bpt_either { float a; } bpt_either;",
        "typedef struct bpt_loose { long a; } bpt_loose;",
        "BPT_API void bpt_say(const char *format, ...);",
        "#define BPT_MOST SIZE_MAX",
    ],
)
def test_c_that_a_binding_could_not_follow_is_refused_by_line(tmp_path, text):
    with pytest.raises(HeaderError, match=r"universe\.h:2: "):
        read_text(tmp_path, text)
