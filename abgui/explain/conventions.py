"""The settings in words: what each is called and what each choice means."""

from typing import NamedTuple

from abgui.explain.language import Mark
from abgui.explain.notations.choice import wording_of
from abgui.explain.positions import about_the_game, how_cells_are_named
from abgui.explain.terms import CUT_RULES, window
from abgui.search.rules import first_window
from abgui.support.message import Message, joined, msg, msg_n
from abgui.tree import INF, Algorithm, CutRule, ReadingOrder, Returns, Seat, Settings, Tree
from abgui.tree.settings import CutTest, NotationName


class Choice(NamedTuple):
    label: Message
    meaning: Message


SETTING_NAMES = {
    "algorithm": msg("Algorithm"),
    "notation": msg("Notation"),
    "cut": msg("Cut when"),
    "order": msg("Reading order"),
    "returns": msg("Returned value"),
    "test": msg("Test for the cut"),
}

CHOICE_WORDS: dict[str, Choice] = {
    Algorithm.ALPHABETA: Choice(msg("Alpha-beta"), msg("Skips the branches that cannot change the result.")),
    Algorithm.MINIMAX: Choice(msg("Minimax"), msg("Reads every leaf and never cuts.")),
    NotationName.BOUNDS: Choice(msg("Bounds"), msg("A MAX node has its own α ≥ v, and a MIN node its own β ≤ v.")),
    NotationName.WINDOW: Choice(msg("Window"), msg("The pair (α, β) is handed down, and each descent is a step.")),
    NotationName.NEGAMAX: Choice(
        msg("Negamax"), msg("Numbers are for the player to move, and (−β, −α) is handed down.")
    ),
    CutRule.GE: Choice(Message(CUT_RULES[CutRule.GE]), msg("A tie is enough to cut.")),
    CutRule.GT: Choice(Message(CUT_RULES[CutRule.GT]), msg("A tie does not cut.")),
    ReadingOrder.LTR: Choice(msg("Left to right"), msg("The leftmost child is searched first.")),
    ReadingOrder.RTL: Choice(msg("Right to left"), msg("The rightmost child is searched first.")),
    Returns.SOFT: Choice(msg("Fail-soft"), msg("In window notation, a node returns the best number that it saw.")),
    Returns.HARD: Choice(msg("Fail-hard"), msg("In window notation, a node’s result is clamped to its window.")),
    CutTest.AFTER: Choice(msg("After the update"), msg("In window notation, α or β moves, then α is compared with β.")),
    CutTest.BEFORE: Choice(msg("Before the update"), msg("In window notation, a node that stops keeps its window.")),
}


ORDERS_IN_BRIEF = {ReadingOrder.LTR: msg("left to right"), ReadingOrder.RTL: msg("right to left")}
WHAT_CHANCE_IS = msg(
    "At a chance node nobody chooses: it is worth the average of its outcomes, each weighted by its probability."
)


def conventions_line(tree: Tree, *, with_depth: bool = True) -> Message:
    """Every setting that has an effect, in one line."""
    settings = tree.settings
    parts = wording_of(settings).conventions_in_brief(tree, ORDERS_IN_BRIEF[settings.order])
    if settings.range:
        if settings.high == INF and settings.low != -INF:
            known = msg("values ≥ {low}")
        elif settings.low == -INF and settings.high != INF:
            known = msg("values ≤ {high}")
        else:
            known = msg("values from {low} to {high}")
        parts.append(known.fill(low=settings.low, high=settings.high))
    if settings.has_first_window:
        parts.insert(1, first_window_in_brief(settings))
    if settings.depth and with_depth:
        parts.insert(1, msg("depth {depth}", depth=settings.depth))
    return joined(" · ", parts)


def first_window_in_brief(settings: Settings) -> Message:
    return msg("first window {window}", window=window(first_window(settings)).content)


def rules_of_payoffs(tree: Tree) -> list[Message]:
    players = [Mark(name, seat) for seat, name in zip(Seat, tree.players, strict=False)]
    rules = [
        msg("Each leaf gives a number to each player, in this order: {players}.", players=players),
        msg(
            "A player takes the child where their own number is largest, and all of its numbers come up. "
            "On a tie, they keep the first that is read. That is maxⁿ."
        ),
    ]
    averages = msg("At a chance node nobody chooses: each number is averaged, weighted by the probabilities.")
    return [*rules, averages] if tree.has_chance else rules


def conventions_in_full(tree: Tree) -> list[Message]:
    """Every setting that has an effect, stated exactly, for a sheet."""
    orders = {
        ReadingOrder.LTR: msg("Children are read from left to right."),
        ReadingOrder.RTL: msg("Children are read from right to left."),
    }
    settings = tree.settings
    if tree.players:
        return [*rules_of_payoffs(tree), orders[settings.order]]
    of_the_tree = [*about_the_game(tree), *how_cells_are_named(tree), *how_far_ahead(tree)]
    sentences = [*of_the_tree, *wording_of(settings).conventions_in_full(tree, orders[settings.order])]
    if tree.searched.has_chance:
        sentences += [WHAT_CHANCE_IS, *wording_of(settings).how_chance_cuts]
    return sentences


def how_far_ahead(tree: Tree) -> list[Message]:
    if not (tree.reads_estimates and tree.root.children):
        return []
    reach = msg_n(
        "We look {count} move ahead, and read an unfinished position there by its estimate (≈), as if it were a leaf.",
        "We look up to {count} moves ahead, and read an unfinished position there by its estimate (≈), "
        "as if it were a leaf.",
        tree.depth_in_force,
    )
    caveat = msg("Values and bounds then speak of those estimates, not of how the game will end.")
    return [reach, caveat]


def legend(tree: Tree) -> Message:
    if tree.players:
        return msg("Filled: finished · dashed: so far · on a dark cell: the number that is compared")
    looks = msg("Filled: exact value · hollow: unknown or only a bound · dashed: skipped")
    if tree.reads_estimates:
        looks = msg("Filled: value at this depth · hollow: unknown or only a bound · dashed: skipped")
    estimates = [msg("≈: estimate")] if tree.root.estimates else []
    return joined(" · ", [looks, *estimates, *wording_of(tree.settings).legend])
