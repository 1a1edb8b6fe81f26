"""The modules that `install` fills with names."""

import re

import pytest

from turnto.link.mpy import names_in, with_names
from turnto.link.payload import compile_module, firmware_files


def test_names_are_added_to_a_compiled_module_and_its_code_is_kept():
    compiled = compile_module("lib/kit.py", b"lantern = len('a constant too long to be a name')")
    more = [b"name%03d" % number for number in range(200)] + [b"x" * 100]
    assert names_in(compiled) == [b"kit", b"lantern"]
    assert names_in(with_names(compiled, more)) == [b"kit", b"lantern", *more]
    assert with_names(compiled, []) == compiled
    assert with_names(compiled, more).endswith(compiled[compiled.index(b"lantern") + 8 :])


@pytest.mark.parametrize(("kind", "other"), [("book", "dungeon"), ("dungeon", "book")])
def test_no_name_is_left_to_be_interned_in_the_middle_of_a_game(kind, other):
    files = firmware_files(10)
    modules = {path: names_in(files[path]) for path in files if re.match(r"lib/turnto.*mpy", path)}
    listed = set(modules[f"lib/turnto_device/{kind}/names.mpy"])
    resident = {name for path in modules if path.count("/") == 2 for name in modules[path]}
    resident |= {path.split("/")[2][:-4].encode() for path in modules if path.count("/") == 2}
    for path, names in modules.items():
        if path.count("/") > 2 and not {other, "link", "wiring"} & set(path.split("/")):
            assert {f"/{path}".encode(), *names} <= listed | resident, path
    assert f"turnto_core.{other}.game".encode() not in listed
