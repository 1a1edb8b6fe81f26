"""Draws the map as a tree that grows to the right, around the section under the cursor."""

from __future__ import annotations

from turnto_core.book import slots as at
from turnto_core.book.wording import place
from turnto_core.game import WON
from turnto_core.pack import NAMED
from turnto_device.book.sheet import book_of
from turnto_device.book.trail import END, TAKEN
from turnto_device.buttons import DOWN, LEFT, RIGHT, UP, A
from turnto_device.display import BLANK, WIDTH
from turnto_device.font import inverted
from turnto_device.page import Page, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turnto_device.app import App
    from turnto_device.book.trail import Trail

HEIGHT, JOINT = 7, 6
LINE, DOTTED = b"\x08" * 40, b"\x08\x00" * JOINT


class Node:
    """An untried exit has minus the key that it leads to, less one."""

    def __init__(self, key: int, column: int) -> None:
        self.key, self.column = key, column
        self.children: list[Node] = []


class Chart(Screen):
    def __init__(self, app: App, trail: Trail) -> None:
        super().__init__(app)
        self._trail, self._book = trail, book_of(app)
        # Names need wider columns than numbers do.
        self._columns, self._cell = (4, 27) if self._book.key() < NAMED else (3, 38)
        self._names: dict[int, bytes] = {}
        self._known: dict[int, tuple[list[int], int]] = {}
        self._path = [self._book.key()]  # from where the cursor has been, to where it is

    def _exits(self, key: int) -> tuple[list[int], int]:
        """Where a section leads, and how a game has ended there."""
        if key not in self._known:
            if len(self._known) > 60:
                self._known, self._names = {}, {}
            entries = self._trail.exits(key) if key >= 0 else []
            ways: list[int] = []
            for _, target, tag in entries:
                way = target if tag & TAKEN else -target - 1
                if tag < END and way not in ways:
                    ways.append(way)
            ends = [tag - END for _, _, tag in entries if tag >= END]
            self._known[key] = ways, min(ends) if ends else 0
        return self._known[key]

    def _name(self, key: int) -> bytes:
        if key < NAMED:
            return b"?" if key < 0 else b"%d" % key
        if key not in self._names:
            book, name = self._book, b"Start"
            section = book.pack.find(key)
            if section < book.rulebook:
                part, place = divmod(book.rulebook - 1 - section, at.NAMES_IN_PART)
                names = (
                    book.pack.view(book.rulebook, at.SHORT_NAMES + part) if section >= 0 else b""
                )
                name = bytes(names[place * at.SHORT_NAME :][: at.SHORT_NAME]).strip()
            self._names[key] = name
        return self._names[key]

    def _siblings(self) -> list[int]:
        path = self._path
        if len(path) == 1:
            parent = self._trail.came_from(path[0])
            path[:0] = [parent] if parent >= 0 else []
        return self._exits(path[-2])[0] if len(path) > 1 else path

    def _tree(self) -> tuple[Node, Node]:
        """The root and the node under the cursor, with as much beyond as there are rows for."""
        siblings, path = self._siblings(), self._path
        root = chosen = Node(path[max(0, len(path) - 2)], 0)
        if len(path) > 1:
            place = siblings.index(path[-1])
            first = place - place % HEIGHT
            root.children = [Node(key, 1) for key in siblings[first : first + HEIGHT]]
            chosen = root.children[place - first]
        spare = HEIGHT - max(1, len(root.children))
        drawn = [root.key] if root.children else []
        waiting = [chosen] + [node for node in root.children if node is not chosen]
        for node in waiting:
            ways = self._exits(node.key)[0]
            if (
                node.column < self._columns - 1
                and node.key not in drawn
                and 0 < len(ways) <= spare + 1
            ):
                drawn.append(node.key)
                spare -= len(ways) - 1
                node.children = [Node(key, node.column + 1) for key in ways]
                waiting += node.children
        return root, chosen

    def _draw(self, node: Node, chosen: Node) -> list[bytes]:
        """The rows of a node and all that is to its right."""
        font, key = self.app.small, node.key
        ways, end = self._exits(key)
        mark = b"\x12" if key == self._book.key() else b""
        if end:
            mark = b"\x15" if end == WON else b"\x14"
        name, cell = self._name(key), self._cell
        sign = b"\0" + font.columns(name + mark)
        while len(sign) > cell:
            name = name[:-1]
            sign = b"\0" + font.columns(name + mark)
        sign = inverted(sign) if node is chosen else sign
        if not node.children:
            return [(sign + (DOTTED[1:6] if ways else b""))[: cell + 2]]
        rows: list[bytes] = []
        for child in node.children:
            last = child is node.children[-1]
            stem = (0x0F if rows else 0x08) | (0 if last else 0xF8)
            arm = bytes((stem,)) + (DOTTED[1:] if child.key < 0 else LINE)[: JOINT - 1]
            for row in self._draw(child, chosen):
                rows.append((BLANK[:cell] if rows else (sign + LINE)[:cell]) + arm + row)
                arm = bytes((0 if last else 0xFF,)) + BLANK[: JOINT - 1]
        return rows

    def rows(self) -> list[bytes]:
        root, chosen = self._tree()
        key = chosen.key
        title = b"An exit not tried" if key < 0 else place(self._book, key)
        note = b"\there" if key == self._book.key() else b"\tMap"
        drawn = [(row + BLANK)[:WIDTH] for row in self._draw(root, chosen)]
        above = [BLANK] * ((HEIGHT - len(drawn)) // 2)
        return ([self.app.small.bar(title + note)] + above + drawn + [BLANK] * HEIGHT)[:8]

    def press(self, button: int) -> None:
        siblings, path = self._siblings(), self._path
        if button in (UP, DOWN):
            place = siblings.index(path[-1]) + (1 if button == DOWN else -1)
            path[-1] = siblings[place % len(siblings)]
        elif button == LEFT:
            del path[max(1, len(path) - 1) :]
        elif button == RIGHT:
            path += self._exits(path[-1])[0][:1]
            del path[:-40]
        elif button == A and self._book.by_hand and path[-1] >= 0:
            from turnto_device.book.rare.rereading import reread

            reread(self.app, path[-1])
        else:
            self.app.back()


def open_screen(app: App) -> Screen:
    app.session.idle()
    trail = app.session.trail
    if trail and book_of(app).key():
        return Chart(app, trail)
    return Page(app, b"Map", [b"The map opens once you have begun."], [(b"OK", app.back)])
