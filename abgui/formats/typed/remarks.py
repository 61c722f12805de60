"""What the words around a tree say about it: its title, who plays, and the shape of a row of leaves."""

import re
from dataclasses import dataclass

from abgui.formats.typed.faults import Fault, both_players, not_a_player
from abgui.formats.typed.first_player import plain_words, players_named, who_starts
from abgui.formats.typed.words import name_of, player_of
from abgui.support.message import msg
from abgui.tree.players import Kind, Player
from abgui.tree.tree import Tree

SETTING = re.compile(r"(?i)(?:(?P<title>title|titre)|levels|niveaux)\s*+[:=]\s*+")
_LEVEL = re.compile(r"[^\s,;\[\]()\"'/>→-]++")
_LONGEST_LEVELS = 10_000  # characters
_CAPITAL_MIN = re.compile(r"\b(?:MIN|Min|[Mm]inimi[sz]\w++)\b")

# These are matched against `plain_words`.
_DEPTH = re.compile(
    r"(?:\b(?:depth|height|profondeur|hauteur)(?: of (?:the )?tree| de l'arbre)?|^[hd](?= ?=))"
    r"(?: of| de| is)? ?[:=]? ?([1-9][0-9]?)\b"
)
_BRANCHING = re.compile(r"(?:\bbranch(?:ing|ement)(?: factor)?|^b(?= ?=))(?: of| de| is)? ?[:=]? ?([1-9][0-9]?)\b")
_BRANCHING_WORDS = {"binary": 2, "binaire": 2, "ternary": 3, "ternaire": 3}
_CHANCE = re.compile(
    r"expecti|\bchance (?:nodes?|levels?|layers?)\b|\b(?:is|are) chance\b|\b(?:noeuds?|niveaux?) de hasard"
)


@dataclass
class Remarks:
    title: str = ""
    notes: str = ""
    first: Player | None = None
    first_offset: int = 0
    levels: tuple[Kind, ...] | None = None
    shape: list[int] | None = None  # Any of these three gives a row of leaves its shape.
    depth: int | None = None
    branching: int | None = None
    unclear_start: int | None = None  # Where something speaks of who starts, and was not understood,
    unplaced_chance: int | None = None  # or of chance nodes.

    def add_prose(self, text: str, offset: int) -> None:
        """A line that is no part of the tree. Nothing that it says is thrown away."""
        if setting := SETTING.match(text):
            rest = text[setting.end() :]
            if setting["title"]:
                self._add_text(name_of(rest) if rest else "")
            else:
                self.levels = levels_in(rest, offset + setting.end())
            return
        if self.understand(text, offset):
            return
        if players_named(plain_words(text)) == {Player.MIN} and _CAPITAL_MIN.search(text):
            self.doubt_start(offset)
        self._add_text(text if self.title else text.strip("*").rstrip(":").strip())

    def _add_text(self, text: str) -> None:
        if self.title:
            self.add_note(text)
        else:
            self.title = text

    def add_note(self, text: str) -> None:
        self.notes += "\n" + text if self.notes else text

    def understand(self, text: str, offset: int, *, is_outside_the_tree: bool = True) -> bool:
        """Take in what a line, a comment or an assignment says. Gives whether that was all there is to it."""
        setting = SETTING.match(text)
        listed = _LEVEL.findall(text[setting.end() if setting else 0 :], 0, _LONGEST_LEVELS)
        if len(listed) > (0 if setting else 2) and all(map(player_of, listed)):
            levels = levels_in(" ".join(listed), offset)
            if self.levels not in (None, levels):
                raise both_players(offset)
            self.levels = levels
            return True
        saying = who_starts(text, is_outside_the_tree=is_outside_the_tree)
        if saying.player:
            self.starts(saying.player, offset)
        elif saying.is_unclear:
            self.doubt_start(offset)
        if is_outside_the_tree:
            self.states_a_shape(text)
            if _CHANCE.search(plain_words(text)):
                self.unplaced_chance = offset
        return saying.is_all

    def states_a_shape(self, text: str) -> bool:
        """Take in a depth or a branching, and give whether there was one."""
        words = plain_words(text)
        depth, branching = _DEPTH.search(words), _BRANCHING.search(words)
        if depth:
            self.depth = int(depth[1])
        if branching:
            self.branching = int(branching[1])
        self.branching = next((number for word, number in _BRANCHING_WORDS.items() if word in words), self.branching)
        return bool(depth or branching)

    def starts(self, player: Player, offset: int) -> None:
        if self.first is player.other:
            raise both_players(offset)
        self.first, self.first_offset = player, offset

    def doubt_start(self, offset: int) -> None:
        if self.unclear_start is None:
            self.unclear_start = offset

    def require_no_doubt(self, tree: Tree, *, is_marked: bool) -> None:
        """A doubt is settled by anything that says who plays, such as marks on the nodes."""
        if self.levels:
            return
        if self.unclear_start is not None and not (self.first or is_marked):
            cause = msg(
                "This line may be about who starts, but is unclear. Add the line “# MIN starts” or “# MAX starts”."
            )
            raise Fault(self.unclear_start, cause)
        if self.unplaced_chance is not None and not (tree.has_chance or is_marked):
            cause = msg(
                "This line speaks of chance, but no node is marked so. Add a line such as “# levels = MAX CHANCE”."
            )
            raise Fault(self.unplaced_chance, cause)


def levels_in(text: str, offset: int) -> tuple[Kind, ...]:
    words = _LEVEL.findall(text) if len(text) <= _LONGEST_LEVELS else [text]
    levels = []
    for word in words or [""]:
        if not (kind := player_of(word)):
            raise not_a_player(word, offset)
        levels.append(kind)
    return tuple(levels)
