"""What a sentence, a comment or a line of code says about who starts."""

import re
import unicodedata
from typing import NamedTuple

from abgui.formats.typed.words import PLAYERS
from abgui.tree.players import Player

_LONGEST = 400  # characters looked at

# All that follows is matched against `plain_words`.
_PLAYER = r"(?<![-/\w])(?P<player>max|min)(?:imi[sz](?:er|ing|eur|ant|e))?(?![\w/]|-\w| /)"
_NO_PLAYER = re.compile(
    r"\b(?:min[- /]?max|max[- /]?min)\b|[0-9] ?min\b|\b(?:max|min) (?:depth|height|values?|valeurs?|score|eval)\b"
)
_FILLER = (
    r"(?:[ :=(\"']++(?:node|noeud|player|joueur|is|est|a|un|au|at|the|la|le|to|de|en|s|c|it|who|qui|will|has|makes"
    r"|plays|moves|goes|joue|move|with|avec|par)\b){0,4}[ :=(\"']++"
)
_ENDS = r"(?: node| player)?(?=\W*+$| ?[.,;)])"

# These can only be about the start, even in a comment on one branch of the tree.
_SURE = [
    re.compile(rf"{_PLAYER}{_FILLER}(?:starts?|begins?|commence|debute|root|racine)\b(?!')"),
    re.compile(rf"{_PLAYER}{_FILLER}(?:first|premier)(?: move| player| coup)?{_ENDS}"),
    re.compile(rf"\b(?:root|racine|first player|premier joueur|starting|starts|commencant|commence){_FILLER}{_PLAYER}"),
]
# These are about the start where they stand outside the tree.
_LIKELY = [
    re.compile(rf"{_PLAYER}{_FILLER}(?:first|premier|move|play|jouer|trait|turn|top|sommet)\b"),
    re.compile(rf"{_PLAYER} qui joue\b"),
    re.compile(rf"\b(?:first|premier|player|joueur|start|turn|tour|trait|to move|top){_FILLER}{_PLAYER}{_ENDS}"),
    re.compile(rf"^\W*+{_PLAYER}\W*+$"),
]
_FLAG = re.compile(rf"{_PLAYER}[a-z ]{{0,20}}+[:=] ?(?:(?P<yes>true|vrai|yes|oui)|false|faux|no|non)\b")
_NUMBERED_FLAG = re.compile(rf"(?:\bis |(?=\w+imi)){_PLAYER}[a-z ]{{0,20}}+[:=] ?(?:(?P<yes>1)|0)\W*+$")
_TURNED_ROUND = re.compile(r"(?:\bnot|n't|\bpas|\bif|\bsi|\bor|\bou)\W++(?:(?:the|le|a)\W++)?$")
_ON_THE_ORDER = re.compile(r"\b(?:start|begin|commenc|debut|first|premier|root|racine|second|deuxieme)")
_AGAINST = re.compile(r"\b(?:not|pas|second|deuxieme|last|dernier|after|apres)\b|n't")
_OPPONENT = re.compile(
    r"\b(?:opponent|adversary|adversaire|second player|player 2)\b.{0,20}(?:start|begin|first|commence)"
)
_ROUNDABOUT = re.compile(
    r"\bmax (?:has |just ){1,2}(?:moved|played)|\bmax (?:vient de jouer|a joue)\b"
    r"|\b(?:first player|premier joueur)\b.{0,40}\b(?:lowest|smallest|least|plus (?:petit|bas|faible))"
)
_FILLING = re.compile(r"\b(?:the|la|le|node|c|est|a|au|it|is|s|to|move|de)\b|\W")


class Saying(NamedTuple):
    player: Player | None = None
    is_unclear: bool = False  # It speaks of who starts, or of MIN alone, and was not understood.
    is_all: bool = False  # It says nothing else, so it is no title.


def plain_words(text: str) -> str:
    """In lower case, with no accents, and with the words of an identifier apart: isMax, first_player."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text[:_LONGEST])
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").replace("*", "").casefold().replace("œ", "oe"))
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def who_starts(text: str, *, is_outside_the_tree: bool = True) -> Saying:
    words = _NO_PLAYER.sub("…", plain_words(text))
    if is_outside_the_tree and (flag := _FLAG.search(words) or _NUMBERED_FLAG.search(words)):
        player = PLAYERS[flag["player"]]
        return Saying(player if flag["yes"] else player.other, is_all=True)
    for pattern in _SURE + _LIKELY if is_outside_the_tree else _SURE:
        if found := pattern.search(words):
            if _TURNED_ROUND.search(words, 0, found.start()):
                return Saying(is_unclear=is_outside_the_tree)
            return Saying(PLAYERS[found["player"]], is_all=not _FILLING.sub("", words.replace(found[0], "")))
    return Saying(is_unclear=is_outside_the_tree and _is_unclear(words))


def _is_unclear(words: str) -> bool:
    named = players_named(words)
    if _ON_THE_ORDER.search(words) and (Player.MIN in named or (named and _AGAINST.search(words))):
        return True
    return bool(_OPPONENT.search(words) or _ROUNDABOUT.search(words))


def players_named(words: str) -> set[Player]:
    return {PLAYERS[found["player"]] for found in re.finditer(_PLAYER, _NO_PLAYER.sub("…", words))}
