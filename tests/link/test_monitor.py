import threading

from lanterns import in_the_hall, lantern
from plugged import plugged, turnto
from turnto.link.editions import keep_edition
from turnto.link.monitor import Monitor
from turnto_device.pins import BUTTONS


def watch(handheld, monkeypatch, log, script):
    """Runs `turnto monitor`. After each of the script's lines of the log, does its next thing."""
    take, script = Monitor._take, list(script)

    def and_act(self, row):
        take(self, row)
        if self._replay and self._replay.result.game and script[0][0] in row:
            script.pop(0)[1]()

    monkeypatch.setattr(Monitor, "_take", and_act)
    watchdog = threading.Timer(20, handheld.hardware.port.unplug)
    watchdog.start()
    try:
        with plugged(handheld) as port:
            return turnto("monitor", "--port", port, "--log", log)
    finally:
        watchdog.cancel()


def tap(handheld, button="a"):
    def act():
        hardware = handheld.hardware
        hardware.ms += 500
        hardware.edges.extend((BUTTONS.index(button), down, hardware.ticks()) for down in (1, 0))

    return act


def interrupt():
    raise KeyboardInterrupt


def test_it_joins_mid_game_fetches_the_book_and_records_a_log_that_replays(tmp_path, monkeypatch):
    handheld, log = in_the_hall(), tmp_path / "live.log"
    script = [("resume", tap(handheld)), ("choose", tap(handheld)), ("choose", interrupt)]
    said = watch(handheld, monkeypatch, log, script)
    told = ["Fetching", "The Lantern", "goes on from", "> Go out", "lantern is out", "> Go in"]
    assert sorted(told, key=said.index) == told
    assert "agrees with all 2 moves" in turnto("replay", log)


def test_a_move_that_differs_is_said_with_its_line_and_the_game_is_picked_up_again(
    tmp_path, monkeypatch
):
    handheld, log = in_the_hall(), tmp_path / "live.log"
    log.write_text("An earlier game\n")
    keep_edition(lantern().pack)

    def cheat():
        handheld.app.session.game.notes = b"off the record"
        tap(handheld)()

    said = watch(handheld, monkeypatch, log, [("resume", cheat), ("resume", interrupt)])
    number = next(n for n, row in enumerate(log.read_text().splitlines(), 1) if "choose" in row)
    assert f"live.log:{number}: move" in said
    assert "lantern is out" in said.split(" differs: ")[1].split("goes on from")[1]
