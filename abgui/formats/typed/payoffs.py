"""Typed trees of payoffs. Each tuple gives way to a number of its own, so that every syntax reads them as leaves."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from abgui.formats.rows import A_TUPLE, payoffs_in
from abgui.formats.typed.errors import ParseError, not_a_player
from abgui.formats.typed.words import player_of, seat_named
from abgui.support.message import Refusal, msg
from abgui.tree import CHANCE, MAX, Node, Seat, Tree, Turn
from abgui.tree.payoffs import checked_players, require_payoffs_to_fit, seat_of
from abgui.tree.tree import report_at
from abgui.tree.values import Payoffs

_BEFORE = r"(?im)^[ \t]*+(?:#++|//|%++)?[ \t]*+"
_PLAYERS = re.compile(
    rf"{_BEFORE}(?:(?:(?:number of |nombre de )?(?:players|joueurs))[ \t]*+[=:](?P<who>[^\n]{{1,300}}+)"
    r"|(?P<count>[0-9]) (?:players|joueurs)\.?[ \t]*+)$"
)
_LEVELS = re.compile(rf"{_BEFORE}(?:levels|niveaux)[ \t]*+[=:](?P<levels>[^\n]{{1,1000}}+)$")
_A_NUMBER = re.compile("[0-9]++")


class Disguise(NamedTuple):
    """A text of payoffs as an ordinary one, with what it takes to turn its tree back."""

    text: str
    players: tuple[str, ...]
    levels: tuple[Turn, ...]  # Empty if the text lists none.
    tuples: dict[int, tuple[Payoffs, str]]  # by the number in their place, with their own text
    misfit: int | None  # the offset of the first tuple of another length


def disguised(text: str) -> Disguise | None:
    """None unless the text names its players, and has payoffs or no value at all."""
    text = text.replace("\N{NO-BREAK SPACE}", " ").replace("\N{NARROW NO-BREAK SPACE}", " ")  # as in “joueurs :”
    if not (found := _PLAYERS.search(text)):
        return None
    who = (found["who"] or found["count"]).strip(' \t.;[]()"')
    text = text[: found.start()] + " " * len(found[0]) + text[found.end() :]
    if not A_TUPLE.search(text) and (who == "2" or not re.search(r'None|"\?"|[\[ ]\?', text) or _has_values(text)):
        return None
    try:
        players = checked_players(_names_in(who))
    except Refusal as refusal:
        raise ParseError(found.start(), refusal.message) from None
    numbers, taken = dict[str, int](), set(_A_NUMBER.findall(text))
    free = (number for number in count(101) if str(number) not in taken)
    tuples, misfits = dict[int, tuple[Payoffs, str]](), list[int]()

    def in_its_place(written: re.Match[str]) -> str:
        if written[0] not in numbers:
            try:
                payoffs = payoffs_in(written[0], len(players))
            except Refusal:
                misfits.append(written.start())
                return written[0]
            numbers[written[0]] = next(free)
            tuples[numbers[written[0]]] = payoffs, written[0]
        return str(numbers[written[0]]).ljust(len(written[0]))

    text, levels = _with_plain_levels(A_TUPLE.sub(in_its_place, text))
    return Disguise(text, players, levels, tuples, next(iter(misfits), None))


def _has_values(text: str) -> bool:
    return re.search(r'[\[,] *[-−]?[0-9.]++ *[\],]|label="[-−]?[0-9]', text) is not None


def _names_in(who: str) -> list[str]:
    if who.isdecimal():
        return [f"P{number}" for number in range(1, min(int(who[:3]), 9) + 1)]
    names = re.split(r"[,;]| and | et ", who) if re.search("[,;]| and | et ", who) else who.split()
    return [name for each in names if (name := each.strip(" \t\"'“”«»"))]


def _with_plain_levels(text: str) -> tuple[str, tuple[Turn, ...]]:
    if not (found := _LEVELS.search(text)):
        return text, ()
    levels = []
    for word in re.findall(r"\w++", found["levels"]):
        if not (turn := player_of(word) or seat_named(word)):
            raise not_a_player(word, found.start("levels"))
        levels.append(seat_of(turn))
    plain = " ".join("CHANCE" if turn is CHANCE else "MAX" for turn in levels)
    listed = f'"{plain}";' if '"' in found["levels"] else f" {plain}"
    return text[: found.start("levels")] + listed + text[found.end() :], tuple(levels)


def undisguised(tree: Tree, disguise: Disguise) -> Tree:
    def restored(text: str) -> str:
        def written(found: re.Match[str]) -> str:
            own = disguise.tuples.get(int(found[1]))
            return own[1] + found[0][len(own[1]) :] if own else found[0]

        return re.sub(r"(?<![0-9])([0-9]{3,9})(?![0-9]) *", written, text)

    def paid(node: Node) -> Node:
        report_at(node)
        if node.value is not None and node.value not in disguise.tuples:
            said = msg("With {count} players, each leaf needs {count} payoffs in round brackets, as in {example}.")
            example = "(" + ", ".join("385274"[: len(disguise.players)]) + ")"
            raise ParseError(disguise.misfit or 0, said.fill(count=len(disguise.players), example=example))
        return node.copy_with(
            children=tuple(map(paid, node.children)),
            value=None,
            payoffs=disguise.tuples[node.value][0] if isinstance(node.value, int) else (),
            player=node.player and seat_of(node.player),
            name=restored(node.name),
            move=restored(node.move),
        )

    levels = disguise.levels or tuple(_in_turn(tree, len(disguise.players)))
    words = restored(tree.title), restored(tree.notes)
    return require_payoffs_to_fit(Tree(paid(tree.root), levels, tree.settings, *words, players=disguise.players))


def _in_turn(tree: Tree, players: int) -> Iterator[Turn]:
    """The tree's levels, with the players following each other around those of chance."""
    played = 0 if tree.first_player is MAX else 1
    for level in tree.levels:
        yield CHANCE if level is CHANCE else Seat(played % players + 1)
        played += level is not CHANCE
