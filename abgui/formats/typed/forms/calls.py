"""What the call that starts a program's search says of who plays first, and of the depth: `minimax(tree, 3, False)`."""

import re
from collections.abc import Collection
from typing import NamedTuple

from abgui.formats.typed.first_player import plain_words, players_named
from abgui.formats.typed.remarks import Remarks
from abgui.formats.typed.words import PLAYERS, kind_of
from abgui.tree.players import Player

_BOOLEANS = {"true": True, "false": False}
_NOT_A_TURN = re.compile(r"verbose|debug|trace|prun|show|print|log|draw|display|sort|revers|flush|alpha|beta|order")
_A_TURN = re.compile(r"\b(?:player|turn|colou?r|sign|side|who|joueur|tour|trait|type|kind|role)\b")
_STARTS_AS = re.compile(r"(?:^|\b)(max|min) (?:value|val|valeur|player|node)$|^valeur (max|min)$")
_NO_SEARCH = re.compile(r"print|log|format|assert|append|push|sorted|open|range|write")
_A_DEPTH = re.compile(r"\b(?:depth|height|profondeur|hauteur)\b")

# These are matched against the code.
_LOOP = re.compile(r"\bfor\b([^\n;=:]{1,80}?)(?:\bin\b|\bof\b|:)|\blambda ([\w, ]{1,80}+):|\b(\w++)\)? *+[=-]>")
_A_BRANCH = re.compile(r"""\w\[[^'"]|\.(?:children|left|right|get)\b""")
_MIN_AT_EVEN_DEPTHS = re.compile(r"% ?2 ?== ?0(?:(?!max|else)(?s:.)){0,200}?\bmin\(")
_DEPTH_TEST = re.compile(r"(?i)\b(?:depth|profondeur) ?(?:==|>=) ?([1-9][0-9]?)\b")
_LOG_2 = re.compile(r"log2 ?\(|log\(len\(\w++\), ?2\)")


class Argument(NamedTuple):
    parameter: str  # its name, if the function is in the program or the call gives it
    text: str


class Call(NamedTuple):
    """One that is made outside the program's functions."""

    function: str
    arguments: list[Argument]
    offset: int


def read_who_starts(calls: list[Call], code: str, variable: str, branches: Collection[str], remarks: Remarks) -> None:
    """The tree is in `variable`, and `branches` names its nodes but for the root.

    A line that says who starts settles it, since a program may well try both.
    """
    parts = {word for loop in _LOOP.finditer(code) for word in re.findall(r"\w++", loop[loop.lastindex or 0])}
    said: dict[Player | None, int] = {}
    for call in calls:
        if "expecti" in plain_words(call.function):
            remarks.unplaced_chance = call.offset
        texts = [argument.text for argument in call.arguments]
        is_on_a_branch = variable not in texts and any(
            text in parts or _A_BRANCH.search(text) or (text[0] in "\"'" and text[1:-1] in branches) for text in texts
        )
        # Who plays on a branch does not say who plays at the root.
        said |= {None if is_on_a_branch else player: call.offset for player in _players_in(call)}
    if not said and (found := _MIN_AT_EVEN_DEPTHS.search(code)):
        said[None] = found.start()
    if remarks.first or not said:
        return
    (player, offset), *others = said.items()
    if player is None or others:
        remarks.doubt_start(others[0][1] if others else offset)
    else:
        remarks.starts(player, offset)


def _players_in(call: Call) -> list[Player | None]:
    """None stands for something that may give the turn to either."""
    function = plain_words(call.function)
    players: list[Player | None] = []
    if found := _STARTS_AS.search(function):
        players.append(PLAYERS[found[1] or found[2]])
    if function == "min" and any(" for " in argument.text for argument in call.arguments):
        players.append(None)
    if not _NO_SEARCH.search(function):
        players += [player for argument in call.arguments for player in _player_given(argument)]
    return players


def _player_given(argument: Argument) -> list[Player | None]:
    parameter, text = plain_words(argument.parameter), argument.text.lower()
    # A bare MIN is more often the lowest value, and `Player.MIN` never is.
    spelt = kind_of(re.split(r"\.|::", text.strip("\"'"))[-1])
    is_a_turn = text[0] in "\"'" or _A_TURN.search(f"{parameter} {plain_words(argument.text)}") or "imi" in text
    if isinstance(spelt, Player) and is_a_turn:
        return [spelt]
    named = players_named(parameter)
    is_a_flag = text in _BOOLEANS or (text in ("0", "1") and re.search(r"\bis\b|imi[sz]", parameter))
    if is_a_flag and len(named) == 1:
        player = named.pop()
        return [player if text in ("true", "1") else player.other]
    if text == "false" and not _NOT_A_TURN.search(parameter):
        return [None]
    return [None] if text == "-1" and _A_TURN.search(parameter) else []


def read_the_depth(calls: list[Call], code: str, remarks: Remarks) -> None:
    """A search over a row of leaves stops at `depth == 3`, counts down from 3, or takes a logarithm in base 2."""
    depths = {int(found[1]) for found in _DEPTH_TEST.finditer(code)} or {
        int(argument.text)
        for call in calls
        for argument in call.arguments
        if _A_DEPTH.search(plain_words(argument.parameter)) and re.fullmatch("[2-9]|[1-9][0-9]", argument.text)
    }
    if len(depths) == 1 and not remarks.depth:
        remarks.depth = depths.pop()
    if _LOG_2.search(code):
        remarks.branching = 2
