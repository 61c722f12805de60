"""α and β on a number line, each with the leaf that it came from. The line shows order, not distance."""

from typing import assert_never

from abgui.drawing.shapes import Box, Line, Rect, Shape, Stroke, label
from abgui.drawing.theme import Theme
from abgui.explain import terms
from abgui.explain.language import Language
from abgui.explain.result import result_statement
from abgui.explain.terms import plain_search
from abgui.search import Backup, Closing, Sign, Step, Trace, Visit
from abgui.search.bounds import Average, BoundSource, FirstWindow, KnownRange, Leaf, Reweighed
from abgui.search.notations import ShownBound, working_node
from abgui.search.reasons import nearest_rival_bound
from abgui.support.message import Message, msg
from abgui.tree import CHANCE, INF, Player, Value
from abgui.tree.values import is_finite

_SIZE = 12.5
_LONGEST_NAME = 10  # that fits after a bound. The text beside the line has the longer ones.


def number_line(trace: Trace, step: Step, theme: Theme, say: Language, rect: Rect) -> list[Shape]:
    line = _NumberLine(trace, theme, say, rect)
    alpha = trace.notation.compared(step, Player.MAX)
    beta = trace.notation.compared(step, Player.MIN)
    visit = working_node(step)
    if visit and visit.kind is CHANCE:
        line.average(step, visit)
    elif alpha is None or beta is None:
        words = msg("{search} has no α or β") if trace.tree.has_chance else msg("Minimax has no α or β")
        if trace.tree.settings.is_negamax:
            words = msg("Plain negamax has no α or β")
        line.note(words.fill(search=plain_search(trace.tree)), rect.centre[1])
    elif isinstance(step, Closing):
        line.result()
    else:
        line.bounds(step, alpha, beta)
    return list(filter(None, line.shapes))


def _letter(bound: ShownBound) -> str:
    return "v" if bound.is_v else terms.LETTERS[bound.player]


class _NumberLine:
    def __init__(self, trace: Trace, theme: Theme, say: Language, rect: Rect) -> None:
        self._trace = trace
        self._theme = theme
        self._say = say
        self._rect = rect
        self._x, self._y = rect.centre[0], rect.bottom - 40
        self._left, self._right = rect.left + 40, rect.right - 40
        self.shapes: list[Shape | None] = [Box(rect, 9, theme.chrome, Stroke(theme.border, 1))]

    def note(self, words: Message, y: float) -> None:
        room = self._rect.width - 12
        self.shapes.append(label(self._say(words), (self._x, y), _SIZE, self._theme.muted, room, bold=False))

    def result(self) -> None:
        trace, colour = self._trace, self._theme.best
        self._axis(msg("The search is over"))
        result = trace.root.side.relation(trace.result)
        at = self._position(result.value, 0)
        if not trace.finds_the_value:  # A bar covers where the value may be.
            end = self._left if result.sign is Sign.AT_MOST else self._right
            self.shapes.append(Line((at, self._y), (end, self._y), Stroke(colour, 5)))
        self.shapes.append(Box(Rect.around(at, self._y, 13, 13), 6.5, colour))
        origin = self._origin(trace.root.known.low.source) if trace.finds_the_value else msg("only a bound")
        self._heading(result_statement(trace), origin, colour, self._x, 0)

    def bounds(self, step: Step, alpha: ShownBound, beta: ShownBound) -> None:
        """Draw α and β, each with a bar over the values that its player would accept."""
        order = 0  # 1 when α is to the left of β, and −1 when it is to the right.
        if alpha.value != beta.value:
            order = 1 if alpha.value < beta.value else -1
        self._axis(self._caption(step, order, _letter(alpha), _letter(beta)))
        for bound in (alpha, beta):
            side, colour = bound.player.pick(-1, 1), self._theme.of(bound.owner or bound.player)
            at = self._position(bound.value, side * order)
            y = self._y + 3.5 * side if order > 0 else self._y  # Bars that overlap are set apart.
            self._bar(bound, at, y)
            self._heading(self._words(bound), self._origin_of(bound), colour, at, side if order > 0 else -side)

    def average(self, step: Step, visit: Visit) -> None:
        """Draw where the average of a chance node can still end up, against the bound that it has to beat."""
        theme, known, bound = self._theme, visit.known_at(step.number), self._rival_of(step, visit)
        values = {known.low.value, known.high.value, *([bound.value] if bound else [])}
        in_order = sorted(filter(is_finite, values))

        def position(value: Value) -> float:
            return self._position(value, 0 if value not in in_order else 2 * in_order.index(value) + 1 - len(in_order))

        self._axis(self._caption_of_an_average(step, visit, bound))
        low, high, y = position(known.low.value), position(known.high.value), self._y - (3.5 if bound else 0)
        half = 0
        if bound:
            at, colour = position(bound.value), theme.of(bound.player)
            half = 1 if at < low else -1
            if low <= at <= high:
                half = bound.player.pick(1, -1)
            self._bar(bound, at, self._y + 3.5)
            self._heading(self._words(bound), self._origin_of(bound), colour, at, -half)
        if low == high:
            self.shapes.append(Box(Rect.around(low, y, 13, 13), 6.5, theme.chance))
        else:
            self.shapes.append(Line((low, y), (high, y), Stroke(theme.chance, 5)))
        total = msg("sum so far {total}", total=visit.best_at(step.number)) if step.number < visit.end else None
        self._heading(terms.statement(self._trace, visit, known), total, theme.chance, (low + high) / 2, half)

    def _rival_of(self, step: Step, visit: Visit) -> ShownBound | None:
        if isinstance(step, Backup) and step.stops:
            player = visit.stopped_by
        elif nearest := nearest_rival_bound(visit, step.number):
            player = nearest.player
        else:
            return None
        bound = self._trace.notation.in_force(step, player)
        return bound if bound and bound.value != player.worst else None

    def _caption_of_an_average(self, step: Step, visit: Visit, bound: ShownBound | None) -> Message:
        if visit.known_at(step.number).exact is not None:
            return msg("The average is known")
        if bound is None:
            return msg("Where the average can still end up")
        if step.number == visit.end:
            return msg("The average cannot beat {letter}", letter=_letter(bound))
        return msg("So far, the average can still reach {letter}", letter=_letter(bound))

    def _bar(self, bound: ShownBound, at: float, y: float) -> None:
        colour = self._theme.of(bound.owner or bound.player)
        self.shapes.append(Line((at, y), (bound.player.pick(self._right, self._left), y), Stroke(colour, 5)))
        self.shapes.append(Line((at, self._y - 10), (at, self._y + 10), Stroke(colour, 2.4)))

    def _is_a_target(self, bound: ShownBound) -> bool:
        """Whether a chance node worked this number out and, as each node has its own bound, it is nobody's α or β."""
        return isinstance(bound.source, Reweighed) and not self._trace.notation.hands_window_down

    def _origin_of(self, bound: ShownBound) -> Message | None:
        if isinstance(bound.source, Reweighed) and self._is_a_target(bound):
            chance = terms.name(self._trace, bound.source.path)
            return msg("for {node} to reach {letter}", node=chance, letter=_letter(bound))
        return self._origin(bound.source)

    def _words(self, bound: ShownBound) -> object:
        if self._is_a_target(bound):
            return msg("{value} needed here", value=bound.value)
        end = terms.related(_letter(bound), Sign.EQUAL, bound.value)
        if bound.holder is None:
            return end
        holder = terms.name(self._trace, bound.holder)
        return msg("{end} at {node}", end=end, node=holder) if len(self._say(holder)) <= _LONGEST_NAME else end

    def _caption(self, step: Step, order: int, alpha: str, beta: str) -> Message:
        if order > 0 and isinstance(step, Backup) and step.stops:
            words = msg("{alpha} < {beta}, but {player} cannot do better", player=step.visit.player.name)
        elif order > 0:
            words = msg("{alpha} < {beta}: the bounds have not met")
        elif order < 0:
            words = msg("{alpha} > {beta}: no value suits both players")
        elif self._trace.tree.settings.ties_cut:
            words = msg("{alpha} = {beta}: enough to cut")
        else:
            words = msg("{alpha} = {beta}: a tie does not cut")
        return words.fill(alpha=alpha, beta=beta)

    def _origin(self, source: BoundSource) -> Message | None:
        match source:
            case Leaf() if self._trace.tree[source.path].estimate is not None:
                return msg("estimate at {leaf}", leaf=terms.name(self._trace, source.path))
            case Leaf():
                return msg("from leaf {leaf}", leaf=terms.name(self._trace, source.path))
            case Average():
                return msg("average at {node}", node=terms.name(self._trace, source.path))
            case Reweighed():
                return msg("worked out at {node}", node=terms.name(self._trace, source.path))
            case FirstWindow():
                return msg("from the first window")
            case KnownRange():
                return None
            case _:
                assert_never(source)

    def _axis(self, caption: Message) -> None:
        self.shapes.append(Line((self._left, self._y), (self._right, self._y), Stroke(self._theme.faded, 1.2)))
        for end, x in ((-INF, self._left - 20), (INF, self._right + 20)):
            self.shapes.append(label(self._say(end), (x, self._y), _SIZE, self._theme.muted, 30, bold=False))
        self.note(caption, self._rect.bottom - 16)

    def _position(self, value: Value, side: int) -> float:
        if value in (INF, -INF):
            return self._right if value > 0 else self._left
        return self._x + side * 0.19 * (self._right - self._left)

    def _heading(self, words: object, origin: Message | None, colour: str, at: float, half: int) -> None:
        """Write two lines above a mark, as near to it as they can be within their own half of the line."""
        reach = self._rect.width / 2 - 8
        texts = []
        y = self._y - 20
        if origin:
            texts.append(label(self._say(origin), (at, y), _SIZE - 1, colour, reach - 6, bold=False))
            y -= 15.5
        texts.append(label(self._say(words), (at, y), _SIZE, colour, reach - 6))
        for text in filter(None, texts):
            width = text.rect.width
            innermost = self._x + half * (6 + width / 2)
            outermost = self._x + half * (reach - width / 2)
            leftmost, rightmost = sorted((innermost, outermost))
            x = min(max(at, leftmost), rightmost)
            self.shapes.append(text._replace(rect=text.rect._replace(left=x - width / 2, right=x + width / 2)))
