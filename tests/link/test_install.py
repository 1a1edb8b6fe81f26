import shutil
import struct
from types import SimpleNamespace

import pytest

from plugged import turnto
from turnto.errors import UserError
from turnto.link import drives, install, uf2
from turnto.link.drives import Drive, choose_drive
from turnto.link.install import write_drive
from turnto.link.payload import compile_module
from turnto_device.link.protocol import STAMP

RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59


def book(slug, pack=b"pack"):
    return SimpleNamespace(slug=slug, title=slug, pack=pack)


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def circuitpy(folder, version="10.0.0"):
    folder.mkdir(exist_ok=True)
    (folder / "boot_out.txt").write_text(
        f"Adafruit CircuitPython {version} on 2025-10-02; Raspberry Pi Pico with rp2040\r\n"
    )
    return folder


def bootloader(folder):
    folder.mkdir(exist_ok=True)
    (folder / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\nBoard-ID: RPI-RP2\n")
    return folder


def image(family=RP2040, program=b"Adafruit CircuitPython", blocks=2):
    return b"".join(
        struct.pack("<8I476sI", 0x0A324655, 0x9E5D5157, 0x2000, 0, 256, n, 2, family, program, 0)
        for n in range(blocks)
    )


@pytest.fixture
def mounted(monkeypatch):
    folders = []
    monkeypatch.setattr(
        drives.psutil,
        "disk_partitions",
        lambda all: [SimpleNamespace(mountpoint=str(path), fstype="FAT") for path in folders],
    )
    return folders


def test_a_drive_gets_compiled_firmware_fonts_libraries_notices_and_books(tmp_path):
    write_drive(circuitpy(tmp_path), [book("cave")])
    files = contents(tmp_path)
    assert {"boot.py", "code.py", "lib/turnto_device/small.font"} < files.keys()
    assert files["books/cave.pack"] == b"pack"
    assert not [name for name in files if name.startswith("lib/") and name.endswith(".py")]
    assert files["lib/adafruit_ssd1306.mpy"].startswith(b"C\x06")
    assert b"MIT" in files["lib/adafruit_ssd1306-LICENSE.txt"]


def test_another_circuitpython_gets_source_and_an_upgrade_takes_it_away(tmp_path):
    write_drive(circuitpy(tmp_path, "9.2.8"), [])
    assert (tmp_path / "lib/turnto_device/pins.py").exists()
    assert not list(tmp_path.rglob("*.mpy"))
    write_drive(circuitpy(tmp_path), [])
    assert not list(tmp_path.glob("lib/**/*.py"))


def test_someone_elses_programs_are_kept_however_often_it_is_installed(tmp_path):
    for program in ("first", "second"):
        (tmp_path / "code.py").write_text(program)
        write_drive(tmp_path, [])
    assert (tmp_path / "code-before-turnto.py").read_text() == "first"
    assert (tmp_path / "code-before-turnto-2.py").read_text() == "second"


def test_a_code_txt_that_would_run_instead_is_set_aside(tmp_path):
    (tmp_path / "code.txt").write_text("theirs")
    assert write_drive(tmp_path, []).kept == {"code.txt": "code-before-turnto.txt"}


def test_installing_again_writes_only_what_changed_and_keeps_the_rest(tmp_path):
    write_drive(tmp_path, [book("cave")])
    (tmp_path / "settings.toml").write_text("TURNTO_A = 2")
    before = contents(tmp_path)
    assert write_drive(tmp_path, [book("moor")]).written == ["books/moor.pack"]
    assert contents(tmp_path) == before | {"books/moor.pack": b"pack"}


def test_a_full_drive_is_left_as_it_was(tmp_path, monkeypatch):
    (tmp_path / "code.py").write_text("theirs")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1 << 20))
    with pytest.raises(UserError, match="room for 1024 KB"):
        write_drive(tmp_path, [book("huge", bytes(1 << 20))])
    assert contents(tmp_path) == {"code.py": b"theirs"}


def test_two_books_cannot_share_a_name(tmp_path):
    with pytest.raises(UserError, match='both called "cave"'):
        write_drive(tmp_path, [book("cave", b"1"), book("cave", b"2")])


def test_a_module_that_the_board_cannot_compile_is_named():
    with pytest.raises(UserError, match=r"lib/new\.py: the board cannot run this"):
        compile_module("lib/new.py", b"match 1:\n    case 1: pass\n")


def test_the_one_pico_is_found_among_other_drives_whatever_it_is_called(tmp_path, mounted):
    mounted += [tmp_path / "camera", circuitpy(tmp_path / "E")]
    assert choose_drive(None) == Drive(tmp_path / "E")


def test_no_pico_and_two_picos_are_both_refused(tmp_path, mounted):
    with pytest.raises(UserError, match="BOOTSEL"):
        choose_drive(None)
    mounted += [circuitpy(tmp_path / "E"), bootloader(tmp_path / "F")]
    with pytest.raises(UserError, match=r"(?s)--drive.*Pico with rp2040.*no CircuitPython yet"):
        choose_drive(None)


@pytest.mark.parametrize("typo", ["meida/CIRCUITPY", "CIRCUTPY"])
def test_a_mistyped_drive_is_refused_and_not_made(tmp_path, typo):
    with pytest.raises(UserError, match="no such drive"):
        turnto("install", "--drive", tmp_path / typo)
    assert not list(tmp_path.iterdir())


def test_an_install_that_is_cut_does_not_stamp_the_firmware_as_new(tmp_path, monkeypatch):
    old, write = b"an older stamp" * 1000, install.write_through
    write(tmp_path / STAMP, old)

    def unplugged_at_code_py(path, data):
        if path.name == "code.py":
            raise OSError("unplugged")
        write(path, data)

    monkeypatch.setattr(install, "write_through", unplugged_at_code_py)
    with pytest.raises(OSError, match="unplugged"):
        write_drive(tmp_path, [])
    assert (tmp_path / STAMP).read_bytes() == old


def test_a_uf2_is_copied_to_the_bootloader(tmp_path):
    (tmp_path / "cp.uf2").write_bytes(image())
    uf2.copy_uf2(tmp_path / "cp.uf2", Drive(bootloader(tmp_path / "F")))
    assert (tmp_path / "F/firmware.uf2").read_bytes() == image()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<html>", "not a UF2"),
        (image()[:700], "cut short"),
        (image(blocks=1), "cut short"),
        (image(family=RP2350), "another chip"),
        (image(program=b"MicroPython"), "not CircuitPython"),
    ],
    ids=["page", "torn", "short", "pico2", "micropython"],
)
def test_a_wrong_uf2_is_refused_with_where_to_get_the_right_one(tmp_path, data, cause):
    (tmp_path / "cp.uf2").write_bytes(data)
    with pytest.raises(UserError, match=f"{cause}.*board/raspberry_pi_pico/"):
        uf2.copy_uf2(tmp_path / "cp.uf2", Drive(bootloader(tmp_path / "F")))
    assert not (tmp_path / "F/firmware.uf2").exists()


def test_after_the_uf2_only_a_new_drive_is_taken_for_the_pico(tmp_path, mounted, monkeypatch):
    mounted.append(circuitpy(tmp_path / "D"))
    monkeypatch.setattr(uf2.time, "sleep", lambda _: mounted.append(circuitpy(tmp_path / "E")))
    assert uf2.wait_for_circuitpy([Drive(tmp_path / "D")]) == Drive(tmp_path / "E")
