"""Gathers requests from the port and sends replies, a little at a time."""

from __future__ import annotations

from binascii import crc32

from turnto_device.hardware import Hardware, elapsed
from turnto_device.link.protocol import AGAIN, HEAD_SIZE, frame, read_head

CHUNK = 4096  # one sector of flash
WORDS = 256  # room for a request's first line
QUIET_MS = 50  # a frame that pauses this long is asked for again
BODY_SECONDS = 0.02


class Wire:
    def __init__(self, hardware: Hardware) -> None:
        self._hardware, self._port = hardware, hardware.port
        self.chunk = CHUNK
        while True:
            try:
                self.buffer = memoryview(bytearray(HEAD_SIZE + WORDS + self.chunk))
                break
            except MemoryError:  # play leaves the heap in pieces
                if self.chunk <= 512:
                    raise
                self.chunk //= 2
        self.unsent = memoryview(b"")
        self.request: tuple[int, memoryview] | None = None  # its number and body
        self._got, self._head = 0, (0, 0, 0)
        self._skipping = True  # what is left of the frame that woke the link
        self._heard = hardware.ticks()

    def send(self, reply: bytes) -> None:
        self.unsent = memoryview(reply)

    def step(self) -> bool:
        """Returns False if no byte moved."""
        port, buffer = self._port, self.buffer
        if self.unsent:
            sent = port.write(self.unsent) or 0
            self.unsent = self.unsent[sent:]
            return sent > 0
        if not port.in_waiting:
            unfinished = self._got or self._skipping
            if unfinished and elapsed(self._hardware.ticks(), self._heard) > QUIET_MS:
                self._got, self._skipping = 0, False
                self.send(frame(AGAIN, None))
            return False
        if self._skipping:
            # Going by silence, not by a mark, means that no book can pass for a request.
            port.readinto(buffer)
        elif self._got < HEAD_SIZE:
            self._got += port.readinto(buffer[self._got : HEAD_SIZE])
            if self._got == HEAD_SIZE:
                self._head = read_head(bytes(buffer[:HEAD_SIZE])) or (0, 0, 0)
                self._skipping = not 0 < self._head[1] <= len(buffer) - HEAD_SIZE
        else:
            self._read_body()
        self._heard = self._hardware.ticks()
        return True

    def _read_body(self) -> None:
        port, (number, size, checksum) = self._port, self._head
        body, got = self.buffer[HEAD_SIZE : HEAD_SIZE + size], self._got - HEAD_SIZE
        # Waiting in C for the rest is quicker than coming back for each 256 bytes.
        port.timeout = BODY_SECONDS
        while got < size:  # CircuitPython's wait ends once half of what was asked for has come
            more = port.readinto(body[got:])
            if not more:
                break
            got += more
        port.timeout = 0
        self._got = HEAD_SIZE + got
        if got == size:
            self._got = 0
            if crc32(body, number) == checksum:
                self.request = number, body
            else:
                self._skipping = True
