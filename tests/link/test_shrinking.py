import subprocess
import sys

from turnto.link.payload import firmware_sources, shrunk
from turnto.link.shrinking import Shrinker

SIZES = b'WIDE, HIGH = range(2)\nAREA = WIDE + 8\nWORD = b"x"\n'
USER = b"""from __future__ import annotations
from kit import sizes as at
from kit.sizes import (
    AREA,
    WORD,
)
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
LOW = -AREA
def f(x: Any): return "AREA", x.AREA, 2 - LOW, at.HIGH, WORD
"""


def test_constants_become_their_values_and_every_line_keeps_its_number():
    lines = Shrinker({"kit.sizes": SIZES, "kit.user": USER}).shrink("kit.user").split(b"\n")
    assert [line for line in lines if line not in (b"", b"pass")] == [
        b"from kit.sizes import WORD",
        b'def f(x: Any): return "AREA", x.AREA, 2 - (-8), (1), WORD',
    ]
    assert lines[10].startswith(b"def f")


def test_a_method_that_is_only_declared_goes():
    source = b"class A:\n def f(self):\n  raise NotImplementedError\n def g(self): raise E\n"
    assert Shrinker({"a": source}).shrink("a") == b"class A:\n pass\n\n def g(self): raise E\n"


def test_the_shrunk_firmware_misses_no_name(tmp_path):
    """It may lack only the classes that annotations mention, which the board never reads."""
    sources = firmware_sources()
    for name, source in shrunk(sources).items():
        assert source.count(b"\n") == sources[name].count(b"\n")
        path = tmp_path / name.removeprefix("lib/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source)
    check = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821", "."]
    report = subprocess.run([*check, "--output-format=concise"], cwd=tmp_path, capture_output=True)
    missing = {line.split(b"`")[1] for line in report.stdout.splitlines() if b"`" in line}
    assert b"App" in missing
    assert [name for name in missing if name.isupper() or name.islower()] == []
