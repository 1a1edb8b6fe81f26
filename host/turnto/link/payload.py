"""The firmware as files for a CIRCUITPY drive, by their paths there."""

from __future__ import annotations

import hashlib
import subprocess
import tempfile
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import mpy_cross

import turnto_core
import turnto_device
from turnto.errors import UserError
from turnto.files import bundled
from turnto.link.mpy import names_in, with_names
from turnto.link.shrinking import Shrinker
from turnto_core.game import KINDS
from turnto_device.link.protocol import ENTRY_POINTS, STAMP

PACKAGES = (turnto_core, turnto_device)
# The driver also imports adafruit_bus_device, which CircuitPython has built in.
DRIVER = "adafruit_ssd1306"
COMPILED_FOR = 10
ON_DEMAND = ("turnto_device/saves", "turnto_device/screens")


def firmware_sources() -> dict[str, bytes]:
    files = {name: (bundled("firmware") / name).read_bytes() for name in ENTRY_POINTS}
    for package in PACKAGES:
        folder = Path(package.__path__[0])
        for path in sorted(folder.rglob("[!.]*")):
            if path.is_file() and "__pycache__" not in path.parts:
                files[f"lib/{path.relative_to(folder.parent).as_posix()}"] = path.read_bytes()
    files["lib/framebuf.py"] = files.pop("lib/turnto_device/framebuf.py")
    wheel = {file.name: file for file in distribution("adafruit-circuitpython-ssd1306").files or ()}
    files[f"lib/{DRIVER}.py"] = wheel[f"{DRIVER}.py"].read_binary()
    files[f"lib/{DRIVER}-LICENSE.txt"] = wheel["LICENSE"].read_binary()
    return files


def firmware_stamp() -> str:
    """Tells this firmware from any other, compiled or not."""
    return hashlib.sha256(repr(sorted(firmware_sources().items())).encode()).hexdigest()[:12]


def firmware_files(circuitpython: int | None) -> dict[str, bytes]:
    """Compiled for the one major version that is known to run our .mpy files; otherwise source."""
    return dict(_firmware_files(compiled=circuitpython in (None, COMPILED_FOR)))


@cache
def _firmware_files(*, compiled: bool) -> dict[str, bytes]:
    files = firmware_sources()
    if compiled:
        files |= shrunk(files)
        modules = {
            name.removesuffix(".py") + ".mpy": compile_module(name, files.pop(name))
            for name in list(files)
            if name.startswith("lib/") and name.endswith(".py")
        }
        files |= modules | _names_modules(modules)
    return files | {STAMP: "\n".join([firmware_stamp(), STAMP, *sorted(files)]).encode()}


def _module(path: str) -> str:
    return path.removeprefix("lib/").rpartition(".")[0].replace("/", ".").removesuffix(".__init__")


def _names_modules(modules: dict[str, bytes]) -> dict[str, bytes]:
    """Each kind of game's `names` module, with the names of all that it loads on demand."""

    def names(*folders: str) -> set[bytes]:
        found: set[bytes] = set()
        for path, compiled in modules.items():
            if path.removeprefix("lib/").rpartition("/")[0].removesuffix("/rare") in folders:
                # Importing it also interns its `__file__`, and its attribute in its package.
                made = f"/{path}", _module(path).rpartition(".")[2]
                found.update(names_in(compiled), map(str.encode, made))
        return found

    early = names("turnto_core", "turnto_device")
    filled = {}
    for kind, _ in KINDS:
        path = f"lib/turnto_device/{kind}/names.mpy"
        later = names(f"turnto_core/{kind}", f"turnto_device/{kind}", *ON_DEMAND)
        filled[path] = with_names(modules[path], later - early)
    return filled


def shrunk(files: dict[str, bytes]) -> dict[str, bytes]:
    """Our own modules among these files, as they are compiled."""
    modules = {
        name: _module(name)
        for name in files
        if name.startswith("lib/turnto_") and name.endswith(".py")
    }
    shrinker = Shrinker({module: files[name] for name, module in modules.items()})
    return {name: shrinker.shrink(module) for name, module in modules.items()}


@cache
def compile_module(name: str, source: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "module.py").write_bytes(source)
        # Tracebacks name the module and not its file, which would be one more name in memory.
        compiler = mpy_cross.run(
            "-s", _module(name), "module.py", cwd=folder, stderr=subprocess.PIPE
        )
        _, complaint = compiler.communicate()
        if compiler.returncode:
            raise UserError(f"{name}: the board cannot run this.\n{complaint.decode().strip()}")
        # MicroPython's bytecode is CircuitPython's, but for the first byte.
        return b"C" + Path(folder, "module.mpy").read_bytes()[1:]
