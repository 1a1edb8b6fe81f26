"""Imports point one way: host -> device -> core."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

LIB = Path(__file__).parents[1] / "firmware" / "lib"
BOARD_ONLY = {"board", "keypad", "supervisor", "microcontroller", "usb_cdc", "storage", "alarm"}
# No hardware, clock, screen or randomness.
CORE_MAY_USE = {"__future__", "array", "binascii", "gc", "micropython", "struct", "sys", "zlib"}
CORE_MAY_USE |= {"collections", "typing"}  # for annotations, which never run
HEAVY = {
    "pygame",
    "PIL",
    "busio",
    "lark",
    "markdown_it",
    "zopfli",
    "psutil",
    "networkx",
    "pydantic",
}


def imports(package):
    """(file, top-level module) for every import, wherever in the file it is."""
    found = set()
    for path in (LIB / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if hasattr(node, "module") else [a.name for a in node.names]
                modules = [package] if getattr(node, "level", 0) else names
                found |= {(path.relative_to(LIB).as_posix(), m.split(".")[0]) for m in modules}
    return found


def test_the_core_imports_only_itself_and_pure_modules():
    allowed = CORE_MAY_USE | {"turnto_core"}
    assert {(file, name) for file, name in imports("turnto_core") if name not in allowed} == set()


def test_the_device_never_imports_the_host():
    assert {file for file, name in imports("turnto_device") if name == "turnto"} == set()


def test_only_the_wiring_imports_the_board():
    files = {file for file, name in imports("turnto_device") if name in BOARD_ONLY}
    assert {file.rpartition("/")[0] for file in files} == {"turnto_device/wiring"}


@pytest.mark.parametrize("words", [["--help"], ["list", "--port", "no-such-port"]])
def test_the_command_line_starts_without_the_heavy_libraries(words):
    script = "import atexit, sys, turnto.cli as cli; atexit.register(lambda: print(*sys.modules))"
    ran = subprocess.run(
        [sys.executable, "-c", f"{script}; cli.main()", *words], stdout=subprocess.PIPE
    )
    loaded = set(ran.stdout.decode().splitlines()[-1].split())
    assert "typer" in loaded
    assert loaded & HEAVY == set()
