"""Sends the rows that changed to the display. A row is 128 columns of 8 pixels."""

from __future__ import annotations

from struct import pack_into

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turnto_device.hardware import Hardware

WIDTH, ROWS = 128, 8
BLANK = bytes(WIDTH)
# It sets the chip up. After that only its I2C device is needed, and not its code.
DRIVER: tuple[str, ...] = ("adafruit_ssd1306", "framebuf")
DRIVER += ("turnto_device.wiring.", "turnto_device.settings")  # which reset the bus


class Display:
    """With no display, or a failing one, it does nothing: the handheld must still answer a PC."""

    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self.address = 0
        self.trouble = ""
        self._shown = [BLANK] * ROWS
        self._contrast = 0
        self._frame = memoryview(bytearray(b"\x40" + BLANK * ROWS))  # pixels follow that byte
        self._connect()
        hardware.tidy(DRIVER)

    def _connect(self) -> None:
        from adafruit_ssd1306 import SSD1306_I2C

        hardware = self._hardware
        self.trouble = "no display answers at 0x3C or 0x3D"
        for address in (0x3C, 0x3D) if hardware.i2c else ():
            try:
                self._device = SSD1306_I2C(WIDTH, 8 * ROWS, hardware.i2c, addr=address).i2c_device
                self.address, self.trouble = address, ""
                if hardware.sh1106:
                    # It reads some of the driver's commands as others, so these put that right:
                    # its own charge pump on, at the usual voltage, and no scrolling.
                    self._write(b"\0\xae\xad\x8b\x32\x40")
                    self._send(self._shown, 0, ROWS)
                return
            except (OSError, ValueError, RuntimeError):
                pass
        if not hardware.i2c:
            self.trouble = "the I2C bus has no pull-ups: the display is missing or unpowered"

    def mend(self) -> None:
        """Tries again, if there has been trouble."""
        if self.trouble:
            self._hardware.reset_bus()
            self._connect()
            self._hardware.tidy(() if self.trouble else DRIVER)
            self._send(self._shown, 0, ROWS)
            self.light(self._contrast)

    def _write(self, message: bytes | memoryview) -> None:
        if not self.trouble:
            try:
                with self._device as device:
                    device.write(message)
            except (OSError, RuntimeError) as error:
                self.trouble = "the display stopped answering: %r" % error

    def light(self, contrast: int) -> None:
        """-1 is off."""
        self._contrast = contrast
        self._write(bytes((0, 0x81, contrast, 0xAF)) if contrast >= 0 else b"\0\xae")

    def _send(self, rows: list[bytes], first: int, end: int) -> None:
        if self._hardware.sh1106:
            # It takes one row at a time, and its RAM has two more columns on each side.
            for number in range(first, end):
                self._write(bytes((0, 0xB0 + number, 2, 0x10)))
                self._write(b"\x40" + rows[number])
        else:
            self._write(bytes((0, 0x21, 0, WIDTH - 1, 0x22, first, ROWS - 1)))
            for number in range(first, end):
                pack_into("128s", self._frame, 1 + WIDTH * (number - first), rows[number])
            self._write(self._frame[: 1 + WIDTH * (end - first)])

    def forget(self) -> None:
        """Lets go of the rows last shown, so the next are all sent."""
        self._shown = [b""] * ROWS

    def show(self, rows: list[bytes]) -> None:
        # The driver's show() always sends all eight rows.
        shown, first, worked = self._shown, -1, not self.trouble
        for number in range(ROWS + 1):
            if number < ROWS and rows[number] != shown[number]:
                first = number if first < 0 else first
            elif first >= 0:
                self._send(rows, first, number)
                first = -1
        self._shown = rows[:]
        if worked and self.trouble:
            self.mend()
