"""The screen that nearly everything is: a title, text to page through, then a list to pick from."""

from __future__ import annotations

from turnto_device.buttons import DOWN, LEFT, RIGHT, UP, A, B
from turnto_device.display import BLANK, ROWS
from turnto_device.font import CURSOR, DOT, MORE, TEXT_WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from turnto_device.app import App

    # A piece and a place in its text. Entries are numbered on from the pieces.
    Position = tuple[int, int]


class Screen:
    plain = False  # True if it needs none of the modules that are dropped from memory

    def __init__(self, app: App) -> None:
        self.app = app

    def rows(self) -> list[bytes]:
        """The eight rows to show."""
        raise NotImplementedError

    def press(self, button: int) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        """Called when the screen above this one has closed."""

    def cover(self) -> None:
        """Called when another opens above this one: what `refresh` will make again can go."""

    def idle(self) -> bool:
        """Does one short piece of work while the player reads. Returns False if there was none."""
        return False


class Layout:
    """One screenful."""

    def __init__(self, top: Position) -> None:
        self.top = top
        self.after: Position | None = None  # the top of the next
        self.rows: list[bytes] = []
        self.lines: list[list[bytes]] = []  # of text
        self.first = 0  # the first entry in view
        self.marks: list[tuple[int, int]] = []  # for each entry in view: its row, and its font's


class Page(Screen):
    """By default a piece is its text, and an entry is (label, function, arguments...).

    A subclass can keep anything in them, and word only what is in view. A tab in a line sends the
    rest to the right edge. A on the last page, with no entries, calls `finish`.
    """

    def __init__(
        self, app: App, title: bytes = b"", pieces: Sequence[Any] = (), entries: Sequence[Any] = ()
    ) -> None:
        super().__init__(app)
        self.title, self.pieces, self.entries = title, pieces, entries
        self.fresh = 0  # the piece that starts a page, with those before it already read
        self.crowd = False  # whether to show some entries under the text, if not all fit
        self.cursor = 0
        self.start((0, 0))

    def text(self, piece: Any) -> bytes:  # noqa: ANN401
        """Or a list of a picture's eight rows."""
        return piece  # type: ignore[no-any-return]

    def label(self, entry: Any) -> bytes:  # noqa: ANN401
        return entry[0]  # type: ignore[no-any-return]

    def marker(self, entry: Any) -> bytes:  # noqa: ANN401
        return DOT

    def pick(self, entry: Any) -> None:  # noqa: ANN401
        entry[1](*entry[2:])

    def finish(self) -> None:
        self.app.back()

    def start(self, top: Position) -> None:
        """Shows the page that starts here, after the pieces or entries have changed."""
        self.top = top
        self._earlier: list[Position] = []
        self._layout: Layout | None = None
        self._ahead: Layout | None = None
        self._piece = -1, b""
        self._bar = b""
        self._large = self.app.large_text

    def refresh(self) -> None:
        end = len(self.pieces) + max(0, len(self.entries) - 1), 0
        top = min(self.top, end) if self.entries else self.top
        earlier = self._earlier if self._large == self.app.large_text else []
        self.start(top)
        self._earlier = [start for start in earlier if start < top]

    def cover(self) -> None:
        self._layout = self._ahead = None
        self._piece = -1, b""

    @property
    def layout(self) -> Layout:
        if self._layout is None:
            count = len(self.pieces)
            follows_text = self._earlier and self.top == (count, 0)
            layout = self._lay_out(
                self.top, self._lay_out(self._earlier[-1]) if follows_text else None
            )
            while layout.marks and layout.after and self.cursor >= layout.after[0] - count:
                self._earlier.append(layout.top)  # larger text has pushed the cursor off the page
                layout = self._lay_out(layout.after)
            self._show(layout)
        return self._layout  # type: ignore[return-value]

    def _show(self, layout: Layout) -> None:
        self._layout, self._ahead, self.top = layout, None, layout.top
        if layout.marks:
            self.cursor = max(layout.first, min(self.cursor, layout.first + len(layout.marks) - 1))

    def _line(self, text: bytes, start: int, left: int) -> tuple[list[bytes], int]:
        """Draws the line that starts here. Returns its rows, and where the next one starts."""
        font = self.app.font
        if isinstance(text, list):
            return text, ROWS
        if b"\t" in text:
            font = self.app.small  # figures in columns do not fit in large text
            end = text.find(b"\n", start)
            line = text[start:end] if end >= 0 else text[start:]
            if b"\t" in line and len(line) - line.find(b"\t") < 22:
                return [font.spread(line, left)], start + len(line) + 1
            text = text.replace(b"\t", b" ")
        end, after = font.wrap(text, start, TEXT_WIDTH - left)
        return font.draw(text[start:end], left), after

    def _lay_out(self, top: Position, before: Layout | None = None) -> Layout:
        layout, count = Layout(top), len(self.pieces)
        rows = layout.rows
        if self.title:
            self._bar = self._bar or self.app.small.bar(self.title)
            rows.append(self._bar)
        index, start = top
        while index < count and not layout.after:
            if self._piece[0] != index:
                self._piece = index, self.text(self.pieces[index])
            text = self._piece[1]
            while start < len(text):
                line, after = self._line(text, start, 0) if len(rows) < ROWS else ([BLANK], 0)
                if len(rows) + len(line) > ROWS and layout.lines:
                    layout.after = index, start
                    break
                rows += line
                layout.lines.append(line)
                start = after
            else:
                index, start = index + 1, 0
                if index < count and (index == self.fresh or len(rows) >= ROWS):
                    layout.after = index, 0
        if self.entries and not layout.after:
            self._list(layout, index - count, before)
        rows += [BLANK] * (ROWS - len(rows))
        if layout.after or self.goes_on():
            rows[-1] = rows[-1][: TEXT_WIDTH + 1] + self.app.small.columns(MORE)[:5]
        return layout

    def goes_on(self) -> bool:
        """Whether `finish` leads to more."""
        return False

    def _list(self, layout: Layout, first: int, before: Layout | None) -> None:
        rows, app = layout.rows, self.app
        room = ROWS - len(rows)
        listed: list[bytes] = []
        marks = []
        for entry in self.entries[first : first + room]:
            label = self.label(entry)
            font = app.small if b"\t" in label else app.font
            drawn: list[bytes] = []
            start = 0
            while (start < len(label) or not drawn) and len(listed) + len(drawn) <= room:
                line, start = self._line(label, start, font.indent)
                drawn += line
            if len(listed) + len(drawn) > room and (listed or layout.lines):
                break
            marks.append((len(listed), font.rows))
            listed += drawn[:room]
            self._mark(listed, marks[-1], self.marker(entry))
            if len(listed) >= room:
                break
        shown = first + len(marks)
        if shown < len(self.entries):
            if layout.lines and not (marks and (self.crowd or len(self.entries) > ROWS)):
                layout.after = len(self.pieces), 0
                return
            layout.after = len(self.pieces) + shown, 0
        elif before and not first and not layout.lines:
            # The end of the text stays in view above the choices that it leads to.
            for line in reversed(before.lines):
                if len(rows) + len(line) + len(listed) > ROWS:
                    break
                rows[bool(self.title) : bool(self.title)] = line
        if self.pieces and not layout.after and (layout.lines or not first):
            rows += [BLANK] * (ROWS - len(rows) - len(listed))
        layout.first, layout.marks = first, [(len(rows) + row, size) for row, size in marks]
        rows += listed

    def _mark(self, rows: list[bytes], mark: tuple[int, int], sign: bytes) -> None:
        font = self.app.small if mark[1] == 1 else self.app.font
        for row in range(mark[1]):
            lead = font.columns(sign, row)
            lead += BLANK[len(lead) : font.indent]
            rows[mark[0] + row] = lead + memoryview(rows[mark[0] + row])[len(lead) :]

    def rows(self) -> list[bytes]:
        layout = self.layout
        if not layout.marks:
            return layout.rows
        rows = layout.rows[:]
        self._mark(rows, layout.marks[self.cursor - layout.first], CURSOR)
        return rows

    def idle(self) -> bool:
        layout = self.layout
        if layout.after and not self._ahead:
            self._ahead = self._lay_out(layout.after, layout)
            return True
        return False

    def press(self, button: int) -> None:
        layout = self.layout
        place = self.cursor - layout.first
        wraps = not self.pieces and len(self.entries) <= 2 * ROWS
        if button == B:
            self.app.back()
        elif button == A and layout.marks:
            self.pick(self.entries[self.cursor])
        elif button == DOWN and layout.marks and place < len(layout.marks) - 1:
            self.cursor += 1
        elif button == UP and layout.marks and place:
            self.cursor -= 1
        elif button in (UP, LEFT):
            if self.top != (0, 0):
                self._turn_back()
            elif wraps and button == UP:
                while self.layout.after:
                    self.turn_on()
                self.cursor = len(self.entries) - 1
        elif layout.after:
            self.turn_on()
        elif not layout.marks and (button == A or self.goes_on()):
            self.finish()
        elif wraps and button != RIGHT:
            self.cursor = 0
            self.start((0, 0))

    def previous(self) -> Position | None:
        """The top of the page before, if it is known."""
        return self._earlier[-1] if self._earlier else None

    def turn_on(self) -> None:
        layout = self.layout
        self._earlier.append(layout.top)
        self.cursor = 0
        self._show(self._ahead or self._lay_out(layout.after or layout.top, layout))

    def _turn_back(self) -> None:
        if not self._earlier:
            # Pages are only known from the start of a piece, so go through the one before.
            index, start = self.top
            top: Position | None = (index if start else max(0, index - 1), 0)
            if index <= self.fresh or index > len(self.pieces):
                top = (0, 0) if index < ROWS or index > len(self.pieces) else (index - 3, 0)
            while top and top < self.top:
                self._earlier.append(top)
                top = self._lay_out(top).after
        self.cursor = len(self.entries)
        self._show(self._lay_out(self._earlier.pop()))
