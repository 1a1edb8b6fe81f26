"""Requests and replies over a serial port, each repeated until it gets through whole."""

from __future__ import annotations

import errno
import json
import random
import sys
import time
from binascii import crc32
from typing import Any

import serial

from turnto.errors import UserError
from turnto_device.link.protocol import AGAIN, HEAD_SIZE, frame, read_head
from turnto_device.serial_log import CALL

RESEND_SECONDS, PATIENCE_SECONDS = 2.0, 12.0
WAITING = "Waiting for the handheld. Just after power-on, it can need 30 s to save its game."
BY_DRIVE = "hold a button while you plug it in, then run: turnto install"
REFUSALS = {
    "name": "that is not the name of a book.",
    "order": "it restarted, or stopped waiting. Run the command again.",
    "checksum": "its flash does not hold what was written to it. Run the command again.",
    "saves": "those saves are damaged, or from newer firmware. Its own are as they were.",
    "request": "its firmware does not know this request. Run: turnto update",
}
DRIVE_FAULTS = {
    errno.ENOSPC: "its drive is full. Make room with: turnto remove BOOK",
    errno.EROFS: "its drive is the PC's. Unplug it, and plug it in again without holding a button.",
    errno.ENOENT: "it has no such file.",
}


class LinkLost(UserError):
    """The handheld is gone, or says nothing that can be understood."""


class Connection:
    def __init__(self, port: serial.Serial, name: str) -> None:
        self.name = name
        self._port = port
        # From anywhere, so that a reply to an earlier run is never taken for one to this.
        self._number = random.SystemRandom().randrange(1, 1 << 29)
        self._heard = bytearray()
        self._answered = False

    def ask(self, *words: object, data: bytes = b"", patience: float = 1) -> Any:  # noqa: ANN401
        """The request's result, which may be bytes. `patience` scales how long it may take."""
        self._number += 1
        try:
            body = self._exchange(frame(self._number, words, data), patience * PATIENCE_SECONDS)
        except (serial.SerialException, OSError):
            raise LinkLost(
                f"{self.name}: the handheld was unplugged or switched off. "
                "Plug it in and run the command again."
            ) from None
        self._answered = True
        line, _, content = body.partition(b"\n")
        reply = json.loads(line)
        if "error" in reply:
            cause = REFUSALS.get(reply["error"]) or DRIVE_FAULTS.get(reply.get("errno"))
            cause = cause or f"its drive gave error {reply.get('errno')}. Unplug it, {BY_DRIVE}"
            raise UserError(f"{self.name}: the handheld could not do that: {cause}")
        return reply.get("result", content)

    def _exchange(self, request: bytes, seconds: float) -> bytes:
        deadline, pause = time.monotonic() + seconds, RESEND_SECONDS
        while time.monotonic() < deadline:
            self._port.write(request)
            resend = time.monotonic() + pause
            body = self._reply(min(deadline, resend))
            if body is not None:
                return body
            if time.monotonic() >= resend:
                if pause == RESEND_SECONDS and not self._answered:
                    print(WAITING, file=sys.stderr, flush=True)
                # A busy board reads nothing, and once its 256 bytes are full a write times out.
                pause *= 2
        if self._answered:
            raise LinkLost(
                f"{self.name}: the handheld stopped answering. Check the cable, and run the "
                "command again."
            )
        raise LinkLost(
            f"{self.name}: nothing answers. If this is a turnto handheld, switch it off and on. "
            f"If it still does not answer, unplug it, {BY_DRIVE}"
        )

    def _reply(self, deadline: float) -> bytes | None:
        """None if the request must be sent again. Log lines and old replies are passed over."""
        heard = self._heard
        while time.monotonic() < deadline:
            del heard[: heard.find(CALL) if CALL in heard else len(heard)]
            if len(heard) < HEAD_SIZE:
                heard += self._port.read(HEAD_SIZE - len(heard))
                continue
            head = read_head(bytes(heard[:HEAD_SIZE]))
            if head is None:
                del heard[:1]
                continue
            number, size, checksum = head
            end = HEAD_SIZE + size
            if len(heard) < end:
                heard += self._port.read(end - len(heard))
                continue
            body = bytes(heard[HEAD_SIZE:end])
            del heard[:end]
            if number == AGAIN or crc32(body, number) != checksum:
                return None
            if number == self._number:
                return body
        heard.clear()
        return None
