"""The declarations in bpt._abi, held to the headers by the C compiler."""

import ctypes
import re

import pytest

import bpt
from bpt._abi import constants, enums, functions, library, structs
from bpt._abi.names import Names

HEADERS = "#include <bpt/bpt.h>\n"
RECORDS = [each for each in vars(structs).values() if hasattr(each, "c_name")]
ENUMS = [each for each in vars(enums).values() if isinstance(each, Names)]
C_TYPES = {
    ctypes.c_uint32: "uint32_t",
    ctypes.c_uint64: "uint64_t",
    ctypes.c_char: "char",
    ctypes.c_uint8: "uint8_t",
    ctypes.c_int32: "int32_t",
    ctypes.c_int64: "int64_t",
    ctypes.c_float: "float",
    ctypes.c_double: "double",
    ctypes.c_char_p: "const char *",
}


@pytest.fixture(scope="module")
def preprocessed(cc):
    return cc(HEADERS, "-E", "-P")


@pytest.fixture
def hold(cc):
    """Fails unless the compiler finds every one of these C expressions true."""

    def hold(claims):
        lines = [f'_Static_assert({claim}, "");' for claim in claims]
        assert lines
        cc(HEADERS + "\n".join(lines), "-fsyntax-only")

    return hold


def c_type(ctype):
    if issubclass(ctype, ctypes.Array):
        return f"{c_type(ctype._type_)}[{ctype._length_}]"
    return C_TYPES.get(ctype, ctype.__name__)


def same_type(expression, declared):
    return f"__builtin_types_compatible_p(__typeof__({expression}), {declared})"


def symbol(name):
    return "bpt_" + name + "_sized" * bool(functions.SIGNATURES[name][2])


def test_every_exported_function_is_bound(run):
    exported = run("nm", "-D", "--defined-only", "--format=just-symbols", bpt.LIBRARY_PATH).split()
    assert set(exported) == set(map(symbol, functions.SIGNATURES))
    for name in functions.SIGNATURES:
        assert callable(getattr(library.lib, name))


def test_every_signature_is_the_headers(hold):
    hold(
        same_type(
            symbol(name), f"{result} ({', '.join(parameters + ['size_t'] * len(sized)) or 'void'})"
        )
        for name, (result, parameters, sized) in functions.SIGNATURES.items()
    )


def test_every_type_passed_by_value_is_known_or_an_enum(preprocessed):
    used = {each for result, rest, _ in functions.SIGNATURES.values() for each in [result, *rest]}
    by_value = {each for each in used if not each.endswith("*")}
    declared_enums = set(re.findall(r"typedef enum (bpt_\w+)", preprocessed))
    assert by_value - set(library.VALUE_TYPES) <= declared_enums


def test_every_struct_has_the_headers_fields_in_order(preprocessed):
    member = r"\(\*(\w+)\)\([^)]*\);|(\w+)(?:\[[^]]+\])?\s*[,;]"
    declared = {
        name: ["".join(groups) for groups in re.findall(member, body)]
        for name, body in re.findall(r"typedef struct (bpt_\w+) \{(.*?)\}", preprocessed, re.S)
    }
    bound = {each.c_name: [name.strip("_") for name in each.dtype.names] for each in RECORDS}
    assert bound == declared


def layout_claims(record):
    yield f"sizeof({record.c_name}) == {ctypes.sizeof(record.raw)}"
    yield f"sizeof({record.c_name}) == {record.dtype.itemsize}"
    for name, ctype in record.raw._fields_:
        member = f"(({record.c_name} *)0)->{name.strip('_')}"
        offset = f"offsetof({record.c_name}, {name.strip('_')})"
        yield f"{offset} == {getattr(record.raw, name).offset}"
        yield f"{offset} == {record.dtype.fields[name][1]}"
        if ctype is ctypes.c_void_p:
            yield f"__builtin_classify_type({member}) == __builtin_classify_type((void *)0)"
        else:
            yield same_type(member, c_type(ctype))


def test_every_field_has_the_compilers_offset_and_type(hold):
    hold(claim for record in RECORDS for claim in layout_claims(record))


def test_a_wrong_offset_would_be_caught(hold):
    with pytest.raises(AssertionError, match=r"(?i)static.assert"):
        hold(["offsetof(bpt_body, tube) == 8"])


def test_every_name_is_the_librarys_own():
    named = [names for names in ENUMS if f"{names.enum}_name" in functions.SIGNATURES]
    assert len(named) >= 9
    for names in named:
        name_of = getattr(library.lib, f"{names.enum}_name")
        assert [name_of(code) for code in range(len(names) + 1)] == [*map(str.encode, names), None]


def test_every_status_has_its_exception():
    assert [f"error_{name}" for name in library.ERROR_OF_STATUS] == list(enums.STATUSES[1:])


def test_every_field_says_its_unit_and_meaning():
    assert structs.Body.fields["ring"].unit == "turns"
    assert structs.Stats.fields["suns_formed"].unit == "drawn Suns"
    assert "Gas, stars and remnants" in structs.Body.mass.__doc__


def test_every_constant_is_the_compilers(hold):
    numbers = {name: value for name, value in vars(constants).items() if name.isupper()}
    hold(f"BPT_{name} == {value}" for name, value in numbers.items() if not isinstance(value, str))


def test_a_library_of_another_abi_is_refused_at_import(cc, python, tmp_path):
    other = constants.ABI_VERSION + 1
    source = f"unsigned bpt_abi_version(void) {{ return {other}; }}"
    cc(source, "-shared", "-fPIC", "-o", tmp_path / "other.so")
    with pytest.raises(AssertionError, match=f"ImportError: .*other.so has ABI version {other}"):
        python("-c", "import bpt", BPT_LIBRARY=str(tmp_path / "other.so"))


def test_a_missing_library_says_what_to_do(tmp_path):
    with pytest.raises(ImportError, match=r"absent\.so.*pip.*BPT_LIBRARY"):
        library.Library(str(tmp_path / "absent.so"))
