"""What the lines above a tree say about it: its title, and who plays."""

import re
from dataclasses import dataclass, field

from abgui.formats.typed.faults import Fault, both_players
from abgui.formats.typed.lines import Line, name_of
from abgui.formats.typed.words import PLAYERS, not_a_player, player_of
from abgui.support.message import msg
from abgui.tree.players import Kind, Player

SETTING = re.compile(r"(?i)(?:(title|titre)|levels|niveaux)\s*+[:=]\s*+")
_ROOT = r"(?:root|racine|first|premier|player|joueur|start)"
_FILLER = r"(?:node|nœud|player|joueur|is|est|a|un|à|au|at|the|la|to|plays|moves|goes|joue|en)\b"
FIRST_PLAYER = re.compile(
    rf"(?i)(?:the\s|la\s|le\s)?\b{_ROOT}(?:[\s:=(\"']++{_FILLER}){{0,4}}[\s:=(\"']++(max|min)\b(?!-|\s?/)(?:\snode)?"
    rf"|(?<![-/])\b(max|min)(?:\s++{_FILLER}){{0,4}}\s++(?:{_ROOT}|starts|begins|commence|débute|move|play|trait)\b"
    r"|^\W*+(max|min)\W*+$"
)
_MENTION = re.compile(r"\b(?:MAX|MIN)\b")
_COMMENT = re.compile(r"(?m)^[^\S\n]*+(?:#|//|%|;)([^\n]*+)")
_LEVEL = re.compile(r"[^\s,;\[\]()\"']++")
_LONGEST = 10_000


@dataclass
class Heading:
    title: str = ""
    notes: list[str] = field(default_factory=list)
    first: Player | None = None
    first_offset: int = 0
    levels: tuple[Kind, ...] | None = None

    def add(self, line: Line) -> None:
        """Take in a line that is no part of the tree. Nothing that it says is thrown away."""
        _, text, offset = line
        if setting := SETTING.match(text):
            rest = text[setting.end() :]
            if not setting[1]:
                self.levels = levels_in(rest, offset + setting.end())
                return
            text = name_of(rest) if rest else ""
        elif said := self._add_player(text, offset):
            if not any(map(str.isalnum, text.replace(said, ""))):
                return
        elif set(_MENTION.findall(text, 0, _LONGEST)) == {"MIN"}:
            cause = msg("This line mentions MIN, but does not say who starts. Write “root MIN” or “root MAX” above it.")
            if not self.first:
                raise Fault(offset, cause)
        if self.title:
            self.notes.append(text)
        else:
            self.title = text if setting else text.strip("*").rstrip(":").strip()

    def add_comments(self, text: str, end: int) -> None:
        for comment in _COMMENT.finditer(text, max(0, end - _LONGEST), end):
            self._add_player(comment[1], comment.start(1))

    def _add_player(self, text: str, offset: int) -> str:
        said = FIRST_PLAYER.search(text[:200])
        if not said:
            return ""
        player = PLAYERS[said[said.lastindex or 0].lower()]
        if self.first is player.other:
            raise both_players(offset)
        self.first, self.first_offset = player, offset
        return said[0]


def levels_in(text: str, offset: int) -> tuple[Kind, ...]:
    words = _LEVEL.findall(text, 0, _LONGEST) if len(text) <= _LONGEST else [text]
    levels = []
    for word in words or [""]:
        if not (kind := player_of(word)):
            raise not_a_player(word, offset)
        levels.append(kind)
    return tuple(levels)
