"""The desktop's stand-in for `usb_cdc.data`. It can be reached from this PC, and from no other."""

from __future__ import annotations

import socket

from turnto.errors import UserError
from turnto_device.serial_log import CALL

LOOPBACK = "127.0.0.1"
BUFFER = 1 << 16


class Port:
    """Keeps the log in `sent`, as if a PC were always listening. `listen` lets a real one in."""

    def __init__(self) -> None:
        self.sent = bytearray()
        self._server: socket.socket | None = None
        self._client: socket.socket | None = None
        self._inward, self._outward = bytearray(), bytearray()
        self._replugged = False

    def listen(self, number: int = 0) -> int:
        """Returns the port's number: a free one, for 0."""
        try:
            self._server = socket.create_server((LOOPBACK, number))
        except OSError:
            raise UserError(f"Port {number} is taken. Give --port another number.") from None
        self._server.setblocking(False)
        return int(self._server.getsockname()[1])

    def close(self) -> None:
        self.unplug()
        if self._server:
            self._server.close()
            self._server = None

    def unplug(self) -> None:
        if self._client:
            self._client.close()
            self._client, self._replugged = None, True
            self._inward.clear()
            self._outward.clear()

    @property
    def connected(self) -> bool:
        """False just once when a PC leaves, which is how the firmware learns of it."""
        self._exchange()
        replugged, self._replugged = self._replugged, False
        return not replugged

    @property
    def in_waiting(self) -> int:
        return len(self._inward)

    def read(self, size: int) -> bytes:
        data = bytes(self._inward[:size])
        del self._inward[:size]
        return data

    def readinto(self, buffer: memoryview) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: bytes) -> int:
        if data[0] != CALL:  # all of a frame is taken at once, so only its start is ever seen
            self.sent += data
        if self._client:
            self._outward += data
            self._exchange()
        return len(data)

    def _exchange(self) -> None:
        try:
            if self._server and not self._client and not self._replugged:
                self._client = self._server.accept()[0]
                self._client.setblocking(False)
                self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if self._client and self._outward:
                del self._outward[: self._client.send(self._outward)]
            if self._client and len(self._inward) < BUFFER:
                data = self._client.recv(BUFFER)
                self._inward += data
                if not data:
                    self.unplug()
        except BlockingIOError:
            pass
        except OSError:
            self.unplug()
