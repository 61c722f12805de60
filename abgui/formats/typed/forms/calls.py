"""What the call that starts a program's search says of who plays first: `minimax(tree, 3, False)`."""

import re
from typing import NamedTuple

from abgui.formats.typed.first_player import plain_words, players_named
from abgui.formats.typed.remarks import Remarks
from abgui.formats.typed.words import PLAYERS
from abgui.tree.players import Player

_BOOLEANS = {"true": True, "false": False}
_NOT_A_TURN = re.compile(r"verbose|debug|trace|prun|show|print|log|draw|display|sort|revers|flush|alpha|beta|order")
_A_TURN = re.compile(r"\b(?:player|turn|colou?r|sign|side|who|joueur|tour|trait)\b")
_STARTS_AS = re.compile(r"(?:^|\b)(max|min) (?:value|val|valeur|player|node)$|^valeur (max|min)$")
_NO_SEARCH = re.compile(r"print|log|format|assert|append|push|sorted|open|range|write")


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


def read_calls(calls: list[Call], remarks: Remarks) -> None:
    """A line that says who starts settles it, since a program may well try both."""
    said: dict[Player | None, int] = {}
    for call in calls:
        function = plain_words(call.function)
        if "expecti" in function:
            remarks.unplaced_chance = call.offset
        if found := _STARTS_AS.search(function):
            said[PLAYERS[found[1] or found[2]]] = call.offset
        if not _NO_SEARCH.search(function):
            said |= {player: call.offset for argument in call.arguments for player in _player_given(argument)}
    if remarks.first or not said:
        return
    (player, offset), *others = said.items()
    if player is None or others:
        remarks.doubt_start(others[0][1] if others else offset)
    else:
        remarks.starts(player, offset)


def _player_given(argument: Argument) -> list[Player | None]:
    """Nothing if it is about something else, and None if it may give the turn to either."""
    parameter, text = plain_words(argument.parameter), argument.text.lower()
    named = players_named(parameter)
    if text.strip("\"'") in PLAYERS and (text[0] in "\"'" or _A_TURN.search(parameter)):
        return [PLAYERS[text.strip("\"'")]]
    is_a_flag = text in _BOOLEANS or (text in ("0", "1") and re.search(r"\bis\b|imi[sz]", parameter))
    if is_a_flag and len(named) == 1:
        player = named.pop()
        return [player if text in ("true", "1") else player.other]
    if text == "false" and not _NOT_A_TURN.search(parameter):
        return [None]
    return [None] if text == "-1" and _A_TURN.search(parameter) else []


def note_the_depth_in_code(code: str, remarks: Remarks) -> None:
    """A search over a row of leaves stops at `depth == 3`, or works its depth out with a logarithm in base 2."""
    depths = {int(found[1]) for found in _DEPTH_TEST.finditer(code)}
    if len(depths) == 1 and not remarks.depth:
        remarks.depth = depths.pop()
    if _LOG_2.search(code):
        remarks.branching = 2
