"""Follows the game on a handheld that is plugged in."""

from __future__ import annotations

from pathlib import Path
from typing import BinaryIO

import serial

from turnto.errors import UserError
from turnto.files import new_log, printable
from turnto.link.device import talk
from turnto.link.editions import keep_editions
from turnto.link.ports import open_port
from turnto.logs.lines import Opening, read_lines
from turnto.logs.replay import Disagreement, Replay, UnknownBook
from turnto.logs.story import Story
from turnto_device.serial_log import SNAPSHOT

LONGEST_LINE = 1024


def follow(name: str, named: Path | None) -> None:
    """Until Ctrl-C, or until the handheld is unplugged."""
    with open_port(name) as port:
        log = named or new_log()
        with log.open("ab", buffering=0) as file:
            print(printable(f"Following {name}. Ctrl-C stops.\n"), flush=True)
            try:
                Monitor(port, name, file, log).run()
            except serial.SerialException:
                print("The handheld was unplugged.")
            except KeyboardInterrupt:
                pass
        if log.stat().st_size:
            print(printable(f"The log is in {log}"))
        elif not named:
            log.unlink()


class Monitor:
    def __init__(self, port: serial.Serial, name: str, file: BinaryIO, path: Path) -> None:
        self._port, self._name, self._file, self._path = port, name, file, path
        self._story = Story()
        self._fetched: set[str] = set()
        self._slug = ""
        self._lines = path.read_bytes().count(b"\n") if path.is_file() else 0
        self._join()

    def run(self) -> None:
        row = b""
        while True:
            row += self._port.read_until(b"\n", LONGEST_LINE)
            if row.endswith(b"\n") or len(row) >= LONGEST_LINE:
                self._take(row.decode("ascii", "replace").rstrip())
                row = b""

    def _join(self) -> None:
        """Asks for a snapshot, and records nothing until it comes."""
        self._replay: Replay | None = None
        self._port.write(bytes((SNAPSHOT,)))

    def _take(self, row: str) -> None:
        lines = list(read_lines(row, self._lines + 1))
        for line in lines:
            if isinstance(line, Opening):
                self._slug = line.slug
                self._replay = self._replay or Replay(None, self._path, self._story)
        if not (self._replay and lines):
            return
        self._file.write(row[row.find("@") :].encode("ascii", "replace") + b"\n")
        self._lines += 1
        try:
            for line in lines:
                self._replay.take(line)
        except UnknownBook:
            self._fetch()
        except Disagreement as difference:
            print(printable(f"! {difference}\n"), flush=True)
            self._join()

    def _fetch(self) -> None:
        """The book was put on by another PC, or by hand."""
        if self._slug in self._fetched:
            raise UserError(
                f'The handheld\'s copy of "{self._slug}" cannot be read. Flash it again.'
            )
        self._fetched.add(self._slug)
        print(f'Fetching "{self._slug}" from the handheld...\n', flush=True)
        with talk(self._port, self._name) as device:
            keep_editions(device, self._slug)
        self._join()
