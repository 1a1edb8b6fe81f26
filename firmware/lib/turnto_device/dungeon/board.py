"""Draws the room: its floor and figures, a panel beside it, and the party's wounds under it."""

from __future__ import annotations

from turnto_core.dungeon import slots as at
from turnto_core.dungeon.wording import steps
from turnto_device.display import BLANK, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turnto_core.dungeon.game import Dungeon
    from turnto_device.font import Font

ACROSS = 65  # the floor's width
THING, GHOST = b"\0\0\4\x52\x0c\0\0", b"\0\0\x18\x24\x18\0\0"  # an object; where a move starts
GROUND = (b"Rock", b"Low ground", b"Level ground", b"High ground")


class Board:
    def __init__(self, game: Dungeon, font: Font) -> None:
        self.game, self.font = game, font
        self._figures = game.pack.part(0, at.FIGURES)
        self._room = 0

    def fetch(self) -> None:
        if self._room != self.game.laid:
            self._room = self.game.laid
            self._picture = self.game.pack.part(self.game.layout, at.PICTURE)

    def figure(self, number: int) -> bytes:
        return self._figures[7 * number : 7 * number + 7]

    def rows(self, warrior: int, stand: int, cursor: int, panel: list[bytes]) -> list[bytes]:
        """The warrior is shown, lit, on the square where the turn would put them."""
        self.fetch()
        game, state, floor = self.game, self.game.state, bytearray(self._picture)
        lit = cursor, stand
        for square in range(at.SQUARES):
            figure = -warrior if square == stand else state[at.FIGURE + square]
            if figure == -warrior < 0 and square != stand:
                tile = GHOST
            elif figure:
                tile = self.figure(figure & 255 if figure > 0 else state[at.KIND - figure])
            elif state[at.MARKS + square] & 255:
                tile = THING
            elif square == cursor:
                tile = b""
            else:
                continue
            x = left = ACROSS * (square >> 3) + 8 * (square & 7) + 1
            for column in tile:
                floor[x] = floor[x] & 129 | column
                x += 1
            if square in lit:
                for x in range(left, left + 7):
                    floor[x] = floor[x] ^ 126 | 129
        panel += [b""] * (6 - len(panel))
        if game.at_doors():
            panel[5] = b"Doors\t+%d" % game.at_doors()
        rows, picture = [], memoryview(floor)
        party: list[bytes] = []
        for row in range(6):
            rows.append(self.line(panel[row], bytes(picture[ACROSS * row : ACROSS * row + ACROSS])))
        for warrior in game.party():
            wounds = state[warrior + at.WOUNDS]
            text = b"\x12%d\xb7" if state[warrior + at.TURN] == at.DONE else b"\x12%d"
            drawn = self.font.columns(text % wounds if wounds else b"\x14")[:25]
            party += self.figure(state[warrior + at.KIND]), drawn, BLANK[: 25 - len(drawn)]
        party.append(BLANK[32 * len(party) // 3 :])
        return rows + [b"".join(party)]

    def line(self, text: bytes, floor: bytes = b"") -> bytes:
        """Like Font.spread, but beside the floor, and with a third of the garbage."""
        tab, columns = text.find(b"\t"), self.font.columns
        head = columns(text if tab < 0 else text[:tab]) if text else b""
        tail = b"" if tab < 0 else columns(text[tab + 1 :])
        room = WIDTH - len(floor) - 2 * bool(floor) - len(tail)
        if len(head) > room:
            return b"".join((floor, self.font.spread(text, len(floor) + 1, WIDTH)[len(floor) :]))
        return b"".join((floor, BLANK[: 2 * bool(floor)], head, BLANK[: room - len(head)], tail))

    def result(self) -> list[bytes]:
        """The last attack or healing, for the panel."""
        game, lines = self.game, []
        for event in game.events:
            if event[0] == at.BLOW:
                hit, dodge, damage = steps(event)
                lines = [game.name(event[1]) + b" \x16", b"Hit\t" + hit]
                if dodge or damage:
                    lines.append(b"Dodge\t" + (dodge or b"none"))
                if damage:
                    lines += [b"%s\t= %d" % (damage, event[11]), b"\x12%d left" % event[12]]
                else:
                    lines.append(b"Dodged." if dodge else b"A miss.")
            elif event[0] == at.SLAIN:
                lines[-1:] = [b"\x14 %d gold" % event[2]]
            elif event[0] == at.CHANGED:
                lines.append(b"%s\t%s%+d\x12" % (game.name(event[1]), bytes(event[5:]), event[3]))
        return lines

    def about(self, square: int) -> list[bytes]:
        """What is on a square, for the panel."""
        game, state = self.game, self.game.state
        figure, thing = state[at.FIGURE + square], state[at.MARKS + square] & 255
        lines = [GROUND[game.height[square]]]
        if figure:
            scores = game.profile(square)
            guard = scores[at.TOUGHNESS] + scores[at.ARMOUR] + scores[at.WARD]
            wounds = state[at.LIFE + square if figure > 0 else at.WOUNDS - figure]
            lines[:0] = [
                game.name(figure & 255 if figure > 0 else state[at.KIND - figure]),
                b"\x12%d\tMove %d" % (wounds, scores[at.MOVE]),
                b"WS %d\tStr %d" % (scores[at.SKILL], scores[at.STRENGTH]),
                b"Init %d\tDef %d" % (scores[at.INITIATIVE], guard),
            ]
        else:
            lines[:0] = [game.name(state[at.ROOM]), b"Round %d" % (state[at.ROUND] + 1), b""]
        return lines + [game.name(thing)] if thing else lines
