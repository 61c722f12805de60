"""The small phrases that sentences are made of: names, bounds, windows."""

from abgui.explain.language import Mark
from abgui.search.reasons import Bound
from abgui.search.trace import Known, Trace, Visit
from abgui.support.message import Message, formula, msg
from abgui.tree.names import Names
from abgui.tree.tree import NodePath, Player, Tree
from abgui.tree.values import Value

SIGNS = {"=": "=", ">=": "≥", "<=": "≤"}
LETTERS = {Player.MAX: "α", Player.MIN: "β"}
ASSURED_SIGNS = {Player.MAX: "≥", Player.MIN: "≤"}
CUT_RULES = {"ge": "α ≥ β", "gt": "α > β"}


def sided(player: Player, for_max: Message, for_min: Message) -> Message:
    return for_max if player is Player.MAX else for_min


def mention(tree: Tree, names: Names, path: NodePath) -> Mark:
    return Mark(names.spoken(path), tree.player(path) if tree[path].children else None, path)


def name(trace: Trace, node: Visit | NodePath) -> Mark:
    return mention(trace.tree, trace.names, node.path if isinstance(node, Visit) else node)


def statement(trace: Trace, visit: Visit, known: Known) -> Mark:
    """What is known of a node: `E = 3`, `F ≥ 5` or `2 ≤ C ≤ 4`."""
    node = name(trace, visit)
    match known.relations():
        case [(sign, value)]:
            said = formula("{node} {sign} {value}", node=node, sign=SIGNS[sign], value=value)
        case [(_, low), (_, high)]:
            said = formula("{low} ≤ {node} ≤ {high}", low=low, node=node, high=high)
        case _:
            return node
    return Mark(said, node.player, node.path)


def bound_statement(trace: Trace, bound: Bound) -> Mark:
    """A node's own bound: `α ≥ 3` in bounds notation, else `A ≥ 3`, since α then means the window's."""
    settings, player = trace.tree.settings, bound.holder.player
    subject = LETTERS[player] if settings.prunes and not settings.shows_window else name(trace, bound.holder)
    said = formula("{subject} {sign} {value}", subject=subject, sign=ASSURED_SIGNS[player], value=bound.value)
    return Mark(said, player, bound.holder.path)


def window_end(player: Player, value: Value) -> Mark:
    return Mark(formula("{letter} = {value}", letter=LETTERS[player], value=value), player)


def window(alpha: Value, beta: Value) -> Mark:
    return Mark(msg("({alpha}, {beta})", alpha=alpha, beta=beta))


def cut_name(player: Player) -> Message:
    return sided(player, msg("β cut"), msg("α cut"))
