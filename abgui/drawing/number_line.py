"""α and β on a number line, each with the leaf that it came from. The line shows order, not distance."""

from abgui.drawing.lettering import label
from abgui.drawing.shapes import Box, Line, Rect, Shape, Stroke
from abgui.drawing.theme import Theme
from abgui.explain import terms
from abgui.explain.language import Language
from abgui.search.reasons import Bound, bounds_in_force
from abgui.search.trace import Backup, Closing, Step, Trace, Visit
from abgui.support.message import Message, msg
from abgui.tree.tree import Player
from abgui.tree.values import INF, Value

_SIZE = 12.5
_LONGEST_NAME = 10  # that fits after a bound. The text beside the line has the longer ones.


def number_line(trace: Trace, step: Step, theme: Theme, say: Language, rect: Rect) -> list[Shape]:
    line = _NumberLine(trace, theme, say, rect)
    if not trace.tree.settings.prunes:
        line.note(msg("Minimax has no α or β"), rect.centre[1])
    elif isinstance(step, Closing):
        line.result()
    else:
        line.bounds(step)
    return list(filter(None, line.shapes))


class _NumberLine:
    def __init__(self, trace: Trace, theme: Theme, say: Language, rect: Rect) -> None:
        self._trace, self._theme, self._say, self._rect = trace, theme, say, rect
        self._x, self._y = rect.centre[0], rect.bottom - 40
        self._left, self._right = rect.left + 40, rect.right - 40
        self.shapes: list[Shape | None] = [Box(rect, 9, theme.chrome, Stroke(theme.border, 1))]

    def note(self, words: Message, y: float) -> None:
        self.shapes.append(
            label(self._say(words), (self._x, y), _SIZE, self._theme.muted, self._rect.width - 12, bold=False)
        )

    def result(self) -> None:
        trace, colour = self._trace, self._theme.best
        self._axis(msg("The search is over"))
        at = self._position(trace.root.value, 0)
        self.shapes.append(Box(Rect.around(at, self._y, 13, 13), 6.5, colour))
        known = terms.statement(trace, trace.root, trace.root.known)
        self._heading(known, trace.nearest_visit(trace.best_line), colour, self._x, 0)

    def bounds(self, step: Step) -> None:
        """Each player's bar covers the values that they would accept."""
        alpha, beta = bounds_in_force(self._trace, step)
        low, high = alpha.value if alpha else -INF, beta.value if beta else INF
        order = (low < high) - (low > high)
        self._axis(self._caption(step, order))
        for player, bound, value, side in ((Player.MAX, alpha, low, -1), (Player.MIN, beta, high, 1)):
            colour, at = self._theme.of(player), self._position(value, side * order)
            y = self._y + 3.5 * side * (order > 0)
            self.shapes.append(Line((at, y), (self._left if side > 0 else self._right, y), Stroke(colour, 5)))
            self.shapes.append(Line((at, self._y - 10), (at, self._y + 10), Stroke(colour, 2.4)))
            self._heading(
                self._words(player, value, bound), bound.leaf if bound else None, colour, at, side * (order or -1)
            )

    def _words(self, player: Player, value: Value, bound: Bound | None) -> object:
        """In bounds notation every node has its own α or β, so the label has to say whose."""
        end = terms.window_end(player, value)
        if bound is None or self._trace.tree.settings.shows_window:
            return end
        holder = terms.name(self._trace, bound.holder)
        return msg("{end} at {node}", end=end, node=holder) if len(self._say(holder)) <= _LONGEST_NAME else end

    def _caption(self, step: Step, order: int) -> Message:
        if order > 0 and isinstance(step, Backup) and step.is_cut:
            return msg("α < β, but {player} cannot do better", player=step.visit.player.name)
        if order:
            return msg("α < β: the bounds have not met") if order > 0 else msg("α > β: no value suits both players")
        return (
            msg("α = β: enough to cut")
            if self._trace.tree.settings.cut == "ge"
            else msg("α = β: not enough under α > β")
        )

    def _axis(self, caption: Message) -> None:
        self.shapes.append(Line((self._left, self._y), (self._right, self._y), Stroke(self._theme.faded, 1.2)))
        for end, x in ((-INF, self._left - 20), (INF, self._right + 20)):
            self.shapes.append(label(self._say(end), (x, self._y), _SIZE, self._theme.muted, 30, bold=False))
        self.note(caption, self._rect.bottom - 16)

    def _position(self, value: Value, side: int) -> float:
        if value in (INF, -INF):
            return self._right if value > 0 else self._left
        return self._x + side * 0.19 * (self._right - self._left)

    def _heading(self, words: object, leaf: Visit | None, colour: str, at: float, half: int) -> None:
        """Two lines that keep to their own half, as near to their mark as they can."""
        reach = self._rect.width / 2 - 8
        source = self._say(msg("from leaf {leaf}", leaf=terms.name(self._trace, leaf))) if leaf else ""
        lines = [(self._say(words), True), (source, False)] if leaf else [(self._say(words), True)]
        for rank, (line, bold) in enumerate(reversed(lines)):
            y = self._y - 20 - 15.5 * rank
            if text := label(line, (at, y), _SIZE if bold else _SIZE - 1, colour, reach - 6, bold=bold):
                width = text.rect.width
                x = sorted((self._x + half * (6 + width / 2), at, self._x + half * (reach - width / 2)))[1]
                self.shapes.append(text._replace(rect=Rect.around(x, y, width, text.rect.height)))
