"""The small phrases that sentences are made of: names, bounds, windows."""

import re
from dataclasses import replace

from abgui.explain.language import Mark
from abgui.search import HeldBound, Sign, Trace, Visit, Window
from abgui.search.bounds import Average, Known, Leaf
from abgui.search.notations import notation_of
from abgui.search.steps import last_backup
from abgui.support.message import Message, excerpt, formula, msg
from abgui.tree import CHANCE, CutRule, Kind, Names, NodePath, Player, Seat, Settings, Tree, Turn, Value
from abgui.tree.names import CELL_NAME, LONGEST_SPOKEN, quoted
from abgui.tree.values import Payoffs, rounded

SIGNS = {Sign.EQUAL: "=", Sign.AT_LEAST: "≥", Sign.AT_MOST: "≤", Sign.NONE: ""}
LETTERS = {Player.MAX: "α", Player.MIN: "β"}
CUT_RULES = {CutRule.GE: "α ≥ β", CutRule.GT: "α > β"}
# As games name theirs, which need no quotes.
_PLAINLY_A_MOVE = re.compile(CELL_NAME.pattern + r"|(?:[a-z]:)?[0-9]{1,3}[→+][0-9]{1,3}")

_TESTS_ON_V = {
    CutRule.GE: {Player.MAX: "v ≥ β", Player.MIN: "v ≤ α"},
    CutRule.GT: {Player.MAX: "v > β", Player.MIN: "v < α"},
}


def cut_test(settings: Settings, player: Player) -> str:
    """The test at this player's nodes, where the window is handed down."""
    return _TESTS_ON_V[settings.cut][player] if settings.tests_first else CUT_RULES[settings.cut]


def kind_name(kind: Kind) -> Message | str:
    return msg("CHANCE") if kind is CHANCE else kind.name


def player_name(tree: Tree, turn: Turn) -> Message | str:
    return tree.players[turn - 1] if isinstance(turn, Seat) else kind_name(turn)


def who_plays(tree: Tree, path: NodePath) -> Message:
    """Say what kind of inner node {node} is."""
    if (turn := tree.turn(path)) is CHANCE:
        return msg("{node} is a chance node.")
    return msg("{player} plays at {node}.", player=player_name(tree, turn))


def tuple_of(payoffs: Payoffs, seat: Seat | None = None) -> Message:
    """Payoffs in brackets, where one player's number may stand out."""
    numbers = [Mark(payoff, each) if each is seat else payoff for each, payoff in zip(Seat, payoffs, strict=False)]
    listed: object = numbers.pop()
    while numbers:
        listed = msg("{payoff}, {later_payoffs}", payoff=numbers.pop(), later_payoffs=listed)
    return formula("({payoffs})", payoffs=listed)


def plain_search(tree: Tree) -> Message:
    """What the search that never cuts is called on this tree."""
    if tree.players:
        return formula("Maxⁿ")
    if not tree.searched.has_chance:
        return msg("Minimax")
    return msg("Expectiminimax") if set(Player) <= set(tree.searched.kinds) else msg("Expectimax")


def amount(tree: Tree, value: Value) -> object:
    """A value for a sentence. Averages make fractions that are hard to compare, so those get a decimal too."""
    near = rounded(value) if tree.has_chance else None
    if near is None:
        return value
    return formula("{value} ({near})", value=value, near=near if near == value else roughly(near))


def roughly(near: Value) -> Message:
    """A rounded number. It is said in words, since ≈ marks an estimate."""
    return msg("about {number}", number=near)


def mention(tree: Tree, names: Names, path: NodePath) -> Mark:
    return Mark(names.spoken(path), tree.turn(path) if tree[path].children else None, path)


def name(trace: Trace, node: Visit | NodePath) -> Mark:
    return mention(trace.tree, trace.names, node.path if isinstance(node, Visit) else node)


def in_a_formula(tree: Tree, names: Names, path: NodePath) -> Mark:
    """A node's name, standing for its value. One like a number is written value(“5”), as “5” = −1 would read false."""
    node = mention(tree, names, path)
    return replace(node, content=msg("value({node})", node=node.content)) if names.looks_like_a_value(path) else node


def move_into(tree: Tree, names: Names, path: NodePath) -> Mark:
    """What is played to reach a node: the label of its edge, or else the node itself."""
    if label := tree[path].move:
        said = label if tree.game and _PLAINLY_A_MOVE.fullmatch(label) else quoted(excerpt(label, LONGEST_SPOKEN))
        return Mark(said, tree.turn(path[:-1]), path)
    return mention(tree, names, path)


def move(trace: Trace, node: Visit | NodePath) -> Mark:
    return move_into(trace.tree, trace.names, node.path if isinstance(node, Visit) else node)


def signed(sign: Sign, value: Value) -> Message:
    return formula("{sign} {value}", sign=SIGNS[sign], value=value)


def related(subject: object, sign: Sign, value: Value) -> Message:
    return formula("{subject} {sign} {value}", subject=subject, sign=SIGNS[sign], value=value)


def at_least_or_most(sign: Sign, value: object) -> object:
    """A value for a sentence, with the words for its sign: `3`, `at least 3` or `at most 3`."""
    words = {Sign.AT_LEAST: msg("at least {value}", value=value), Sign.AT_MOST: msg("at most {value}", value=value)}
    return words.get(sign, value)


def about(estimate: Value) -> Message:
    return formula("≈ {value}", value=estimate)


def as_shown(visit: Visit, value: Value) -> Value:
    """A node's value as the tree shows it. A leaf stays as it is written, even under negamax."""
    return visit.side.value(value) if visit.call else value


def estimated(trace: Trace, visit: Visit) -> Mark:
    """State a node's value as an estimate: `E ≈ 3`."""
    node = in_a_formula(trace.tree, trace.names, visit.path)
    return Mark(formula("{node} {about}", node=node, about=about(as_shown(visit, visit.value))), node.player, node.path)


def _comes_from_an_estimate(trace: Trace, known: Known) -> bool:
    source = known.low.source
    return isinstance(source, Leaf | Average) and trace.tree[source.path].horizon is not None


def statement(trace: Trace, visit: Visit, known: Known) -> Mark:
    """What is known of a node: `E = 3`, `F ≥ 5` or `2 ≤ C ≤ 4`."""
    if known.exact is not None and _comes_from_an_estimate(trace, known):
        return estimated(trace, visit)
    node = in_a_formula(trace.tree, trace.names, visit.path)
    match visit.side.relations(known.relations()) if visit.call else known.relations():
        case [only]:
            said = related(node, only.sign, only.value)
        case [floor, ceiling]:
            said = formula("{low} ≤ {node} ≤ {high}", low=floor.value, node=node, high=ceiling.value)
        case _:
            return node
    return Mark(said, node.player, node.path)


def worth(trace: Trace, visit: Visit) -> Message:
    """Say what a node is worth, or is estimated at. Its value must be exact."""
    said = msg("{child} is worth {value}")
    if _comes_from_an_estimate(trace, visit.known):
        said = msg("{child} is estimated at {value}")
    return said.fill(child=name(trace, visit), value=amount(trace.tree, visit.value))


def bound_statement(trace: Trace, bound: HeldBound) -> Mark:
    """A node's own bound: `α ≥ 3`, or `A ≥ 3` where α means something else. That of the first window is `α = 9`."""
    player = bound.player
    if bound.holder is None:
        return window_end(player, bound.value)
    subject: object = LETTERS[player]
    if not trace.notation.letters_mean_own_bounds:
        subject = in_a_formula(trace.tree, trace.names, bound.holder.path)
    return Mark(related(subject, bound.sign, bound.value), player, bound.holder.path)


def window_end(player: Player, value: Value) -> Mark:
    return Mark(related(LETTERS[player], Sign.EQUAL, value), player)


def window(ends: Window) -> Mark:
    return Mark(msg("({alpha}, {beta})", alpha=ends.alpha, beta=ends.beta))


def cut_letter(visit: Visit) -> str:
    """The end of the window that a node has stopped at. Under negamax it is always β."""
    return LETTERS[visit.side.end(visit.stopped_by)]


def is_on_the_range(visit: Visit) -> bool:
    """True if a node is cut only because it has the best value of the known range, and so by neither α nor β."""
    settings = visit.rules.settings
    return settings.range is not None and notation_of(settings).reason(last_backup(visit)).bound is None


def cut_name(visit: Visit) -> Message:
    if is_on_the_range(visit):
        return msg("cut")
    return visit.side.end(visit.stopped_by).pick(msg("α cut"), msg("β cut"))
