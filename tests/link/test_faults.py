"""A cable that is pulled, or that garbles, somewhere in a transfer."""

import io
import itertools
import random
import time
from collections import Counter
from types import SimpleNamespace

import pytest

from lanterns import in_the_hall, lantern, packs_on, road, saved
from plugged import plugged, run_on, turnto
from turnto.desktop.port import Port
from turnto.errors import UserError
from turnto.link import connection, device, ports
from turnto_device.app import App
from turnto_device.link.files import Files
from turnto_device.link.protocol import frame

FAULTS = ("flip", "drop", "add", "cut", "power")
UNPLUG = Port.unplug


class PowerCut(BaseException):
    pass


def lose_power(_):
    """In place of unplugging, so that the firmware has no chance to tidy up."""
    Port.unplug = UNPLUG
    raise PowerCut


class Cable:
    """Does one thing wrong, at the nth byte that goes one way, under the real pyserial port."""

    def __init__(self, monkeypatch):
        self.lay(None, "", 0)
        monkeypatch.setattr(connection, "RESEND_SECONDS", 0.1)
        open_port = ports.open_port

        def faulty(name):
            port = open_port(name)
            read, write = port.read, port.write
            port.read = lambda size: self._carry("in", read(size), port, None)
            port.write = lambda data: write(self._carry("out", data, port, write))
            return port

        monkeypatch.setattr(device, "open_port", faulty)

    def lay(self, fault, way, at):
        self.fault, self.way, self.at = fault, way, at
        self.carried, self.struck = Counter(), False

    def _carry(self, way, data, port, write):
        at = self.at - self.carried[way]
        self.carried[way] += len(data)
        if way != self.way or not 0 <= at < len(data):
            return data
        self.struck = True
        if self.fault in ("cut", "power"):
            if write:
                write(data[:at])
            port.close()
            return b""
        wrong = {
            "flip": bytes((data[at] ^ 1 << at % 8,)),
            "drop": b"",
            "add": data[at : at + 1] * 2,
        }
        return data[:at] + wrong[self.fault] + data[at + 1 :]


def test_transfers_cut_or_corrupted_at_100_random_points_lose_no_book_and_no_save(
    tmp_path, monkeypatch
):
    rng, cable, outcomes = random.Random(5), Cable(monkeypatch), Counter()
    editions = [road(seed=1), road(seed=2)]
    handheld = in_the_hall(editions[1])
    for entry in ("Library", "Long Road", "Begin", "Walk on"):
        handheld.press("b" * (entry == "Library"))
        handheld.choose(entry)
    for edition in editions:
        cable.lay(None, "", 0)
        run_on(handheld, "flash", saved(edition, tmp_path))
    lengths = cable.carried
    while outcomes.total() < 100:
        old = packs_on(handheld)["road"]
        new = editions[old == editions[0].pack]
        fault, way = FAULTS[outcomes.total() % 5], rng.choice(("out", "out", "in"))
        cable.lay(fault, way, rng.randrange(lengths[way]))
        monkeypatch.setattr(Port, "unplug", lose_power if fault == "power" else UNPLUG)
        try:
            run_on(handheld, "flash", saved(new, tmp_path))
            finished = True
        except UserError as error:
            assert fault in ("cut", "power") and "unplugged" in str(error)
            finished = False
        except PowerCut:
            finished = False
        handheld.hardware.port.close()
        if fault == "power":
            handheld.power_cycle()
            if "The Long Road" in handheld.entries:
                handheld.choose("The Long Road")
        assert packs_on(handheld) in [
            {"lantern": lantern().pack, "road": pack}
            for pack in [new.pack] + [old] * (not finished)
        ]
        assert "Mile 2." in handheld.text
        outcomes[fault, packs_on(handheld)["road"] == old] += cable.struck
    assert outcomes["cut", True] > 5 and outcomes["power", True] > 5
    handheld.press("b")
    for entry in ("Library", "The Lantern"):
        handheld.choose(entry)
    assert "hall smells" in handheld.text


def test_a_file_that_flash_does_not_hold_is_never_put_in_place(tmp_path, monkeypatch):
    handheld, add = in_the_hall(), Files.add
    monkeypatch.setattr(Files, "add", lambda self, data: add(self, bytes(data)[:-4] + b"torn"))
    with pytest.raises(UserError, match="does not hold what was written"):
        run_on(handheld, "flash", saved(lantern("tallow"), tmp_path))
    assert "smells of wax" in handheld.text
    assert not (handheld.drive / "incoming.tmp").exists()


def test_a_drive_that_fills_up_on_the_way_is_said_plainly(tmp_path, monkeypatch):
    class Full(io.BytesIO):
        def write(self, data):
            return len(data) // 2

    handheld = in_the_hall()
    monkeypatch.setattr(Files, "begin", lambda self: setattr(self, "_incoming", Full()))
    for book in (road(), lantern("tallow")):
        with pytest.raises(UserError, match="its drive is full"):
            run_on(handheld, "flash", saved(book, tmp_path))
    assert packs_on(handheld) == {"lantern": lantern().pack}


def test_an_update_that_is_cut_leaves_the_old_firmware(monkeypatch):
    handheld = in_the_hall()
    old = handheld.drive / "lib/turnto_core/game.mpy"
    old.parent.mkdir(parents=True)
    old.write_bytes(b"old")
    Cable(monkeypatch).lay("cut", "out", 50_000)
    with pytest.raises(UserError, match="unplugged"):
        run_on(handheld, "update")
    assert list(handheld.drive.rglob("*.mpy")) == [old]
    assert "hall smells" in handheld.text


def test_the_game_comes_back_by_itself_if_the_pc_falls_silent():
    handheld = in_the_hall()
    with ports.open_port(str(handheld.hardware.port.listen())) as port:
        port.write(frame(7, ["hello"]))
        handheld.wait(1000)
        assert "Keep the cable in" in handheld.text
        handheld.wait(10_000)
        assert "hall smells" in handheld.text
    handheld.hardware.port.close()


def test_text_from_a_terminal_or_a_search_for_modems_does_not_disturb_the_game():
    handheld = in_the_hall()
    handheld.press("b")
    before = handheld.frame
    with ports.open_port(str(handheld.hardware.port.listen())) as port:
        port.write("AT+GCAP\r\x03\x04héllo 🐍\n".encode() + handheld.log.encode())
        handheld.wait(500)
        assert handheld.frame == before
    handheld.hardware.port.close()


def test_a_port_where_nothing_answers_is_given_up(monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 0.04)
    port = in_the_hall().hardware.port
    with pytest.raises(UserError, match="nothing answers"):
        turnto("list", "--port", port.listen())
    port.close()


def test_a_handheld_that_is_slow_to_save_its_game_is_waited_for(monkeypatch):
    # At a twentieth of the real times: it needs 20 s, and most requests get 12.
    monkeypatch.setattr(connection, "RESEND_SECONDS", connection.RESEND_SECONDS / 20)
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", connection.PATIENCE_SECONDS / 20)
    handheld, flush, delays = in_the_hall(), App.flush, [1.0]
    monkeypatch.setattr(App, "flush", lambda app: (delays and time.sleep(delays.pop()), flush(app)))
    said = run_on(handheld, "list")
    assert said.count("Waiting for the handheld") == 1
    assert "The Lantern" in said
    assert "hall smells" in handheld.text


def test_a_silent_handheld_is_sent_no_more_than_its_usb_buffer_holds(monkeypatch):
    seconds, sent = itertools.count(step=0.05), bytearray()
    monkeypatch.setattr(connection, "time", SimpleNamespace(monotonic=lambda: next(seconds)))
    silent = SimpleNamespace(write=sent.extend, read=lambda _: b"")
    with pytest.raises(UserError, match="nothing answers"):
        device.Device(connection.Connection(silent, "COM5"))
    assert next(seconds) > 60
    assert 0 < len(sent) <= 256


def test_requests_that_make_no_sense_are_refused_and_the_link_goes_on():
    handheld = in_the_hall()
    with plugged(handheld) as port, device.connect(port) as link:
        for words in (["sweep"], ["read"], ["books", "x"], ["keep", 5, 5], [None], ["add"], []):
            with pytest.raises(UserError, match="could not do that"):
                link.ask(*words)
        assert [book.slug for book in link.books()] == ["lantern"]
