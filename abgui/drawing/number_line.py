"""α and β on a number line, each with the leaf that it came from."""

from abgui.core.message import Message, msg
from abgui.core.reasons import Bound, bounds_in_force
from abgui.core.trace import Backup, Closing, Step, Trace
from abgui.core.tree import Player
from abgui.core.values import INF
from abgui.drawing.lettering import label
from abgui.drawing.shapes import Box, Line, Rect, Shape, Stroke
from abgui.drawing.theme import Theme
from abgui.explain import terms
from abgui.explain.language import Language

_SIZE = 12.5


def _words(trace: Trace, player: Player, bound: Bound | None) -> object:
    if bound is None:
        return terms.window_end(player, -INF if player is Player.MAX else INF)
    return msg("{end}, from {leaf}", end=terms.window_end(player, bound.value), leaf=terms.name(trace, bound.leaf))


def _caption(trace: Trace, step: Step, alpha: Bound | None, beta: Bound | None) -> Message:
    low, high = alpha.value if alpha else -INF, beta.value if beta else INF
    if low < high:
        if isinstance(step, Backup) and step.is_cut:
            return msg("α < β, but no better value exists")
        return msg("α < β: the values in between still matter")
    if low > high:
        return msg("α > β: no value suits both players")
    return msg("α = β: enough to cut") if trace.tree.settings.cut == "ge" else msg("α = β: not enough under α > β")


def number_line(trace: Trace, step: Step, theme: Theme, say: Language, rect: Rect) -> list[Shape]:
    """Each player's bar covers the values that they would accept. The line shows order, not distance."""
    x, y = rect.centre
    left, right = rect.left + 40, rect.right - 40
    shapes: list[Shape | None] = [Box(rect, 9, theme.chrome, Stroke(theme.border, 1))]
    if not trace.tree.settings.prunes:
        shapes.append(label(say(msg("Minimax has no α or β")), (x, y), _SIZE, theme.muted, rect.width - 16, bold=False))
        return list(filter(None, shapes))
    shapes.append(Line((left, y), (right, y), Stroke(theme.faded, 1.2)))
    for end, at in ((-INF, rect.left + 20), (INF, rect.right - 20)):
        shapes.append(label(say(end), (at, y), _SIZE, theme.muted, 30, bold=False))

    def position(bound: Bound | None, default: float, share: float) -> float:
        if bound is None or bound.value in (INF, -INF):
            return default if bound is None else right if bound.value > 0 else left
        return left + (right - left) * share

    caption_at = (x, rect.bottom - 19)
    if isinstance(step, Closing):
        leaf = trace.nearest_visit(trace.best_line)
        at = position(Bound(trace.root, leaf), x, 0.5)
        words = msg("{end}, from {leaf}", end=terms.statement(trace, trace.root, trace.root.known))
        shapes.append(Box(Rect.around(at, y, 13, 13), 6.5, theme.best))
        shapes.append(
            label(say(words.fill(leaf=terms.name(trace, leaf))), (x, y - 25), _SIZE, theme.best, right - left)
        )
        shapes.append(label(say(msg("The search is over")), caption_at, _SIZE, theme.muted, rect.width, bold=False))
        return list(filter(None, shapes))

    alpha, beta = bounds_in_force(trace, step)
    order = 0.0 if alpha and beta and alpha.value == beta.value else 1.0
    if alpha and beta and alpha.value > beta.value:
        order = -1
    for player, bound, side in ((Player.MAX, alpha, -1), (Player.MIN, beta, 1)):
        colour, (start, end) = theme.of(player), (left, right)[::-side]
        at, bar_y = position(bound, start, 0.5 + 0.17 * side * order), y + 3.5 * side * (order > 0)
        shapes.append(Line((at, bar_y), (end, bar_y), Stroke(colour, 5)))
        shapes.append(Line((at, y - 11), (at, y + 11), Stroke(colour, 2.4)))
        room, half = rect.width / 2 - 14, side * (order or -1)
        text = label(say(_words(trace, player, bound)), (at, y - 25), _SIZE, colour, room)
        if text:  # Each label keeps to its own half, as near to its mark as it can.
            inner, outer = x + half * (6 + text.rect.width / 2), x + half * (rect.width / 2 - 8 - text.rect.width / 2)
            centre = sorted((inner, at, outer))[1]
            shapes.append(text._replace(rect=Rect.around(centre, y - 25, text.rect.width, text.rect.height)))
    caption = say(_caption(trace, step, alpha, beta))
    shapes.append(label(caption, caption_at, _SIZE, theme.muted, rect.width - 12, bold=False))
    return list(filter(None, shapes))
