"""The closed table of directives, which alone say who plays, in which order, and how deep.

Any other words are a title, notes or a comment. They never change the tree. If they speak of one of those things,
they leave a doubt, which stops the reading unless something else settles it.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from abgui.formats.doubts import Doubt, DoubtKind
from abgui.formats.typed import errors
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.words import BLOCK_COMMENT, PLAYERS, QUOTED, name_of, player_of
from abgui.support.message import msg
from abgui.tree import Kind, Player, ReadingOrder

T = TypeVar("T")

_LONGEST = 1000  # characters of a line that are looked at
_NEAR_THE_ROOT = 5000  # characters of a tree in which comments are held against the levels
_READ_AT_EACH_END = 100_000  # characters of a text in which comments are looked for

# All these patterns are matched against `plain_words`, and a directive is a whole line.
_PLAYER = r"(?:the |le )?(?:player |joueur )?(?P<player>max|min)(?:imi[sz]er|imiseur)?(?: player| node)?"
_IS = r"(?: ?[:=] ?| )"
_WHO_STARTS = [
    rf"(?:root|racine|first player|premier joueur){_IS}{_PLAYER}",
    rf"(?:the )?root is (?:a )?{_PLAYER}",
    rf"la racine est (?:un noeud )?{_PLAYER}",
    rf"{_PLAYER} (?:starts|(?:moves|plays|goes) first|to move|commence|joue en premier)",
    rf"(?:c'est )?a {_PLAYER} de jouer",
]
_FLAG = r"(?:is )?(?P<player>max|min)(?:imi[sz](?:ing|er))?(?: player| turn| node)?"
_ORDERS = {
    ReadingOrder.LTR: r"ltr|(?:from )?left to right|(?:de )?gauche a droite",
    ReadingOrder.RTL: r"rtl|(?:from )?right to left|(?:de )?droite a gauche",
}
_ORDER = rf"(?:order|ordre|read|lire){_IS}"
_DEPTH = rf"(?:max |tree )?(?:depth|profondeur){_IS}([1-9][0-9]?)"
_HEIGHT = rf"(?:tree )?(?:height|hauteur){_IS}([1-9][0-9]?)"
_BRANCHING = rf"(?:branching(?: factor)?|(?:facteur de )?branchement){_IS}\[?((?:[1-9][0-9]{{0,6}}(?![0-9]),? ?)+)\]?"
_BINARY = r"(?:a )?binary tree|(?:un )?arbre binaire"
_PLAYERS = rf"(?:players|joueurs){_IS}([1-9][0-9]?)"
SETTING = re.compile(r"(?i)(?:(?P<title>title|titre)|levels|niveaux)\s*+[:=]\s*+")
_LEVEL = re.compile(r"[^\s,;\[\]()\"'/>→-]++")

# An ordinary title may name the subject, a length of time, the points to earn, or someone called Max.
_THE_SUBJECT = re.compile(
    r"\b(?:min(?:[- /]?| (?:and|et|vs\.?) (?:le )?)max|max(?:[- /]?| (?:and|et|vs\.?) (?:le )?)min)\b"
)
_IN_WHICH_ORDER = re.compile(r"\b(?:levels?|layers?|niveaux?|order|ordre|respective\w*|alternat\w*|altern\w*)\b")
_NOT_ABOUT_THE_TREE = re.compile(
    r"\b(?:(?:two|2)[- ]players?|(?:deux|2) joueurs|note max|minimi[sz](?:ing|er) (?:the number|le nombre))\b"
    r"|[0-9] ?min\b|\bmax[ .:]++[0-9]++ ?(?:points|pts|marks|pages)"
)
_A_PERSON = re.compile(
    r"\b(?:Max|Min)[- ](?!Root|Racine|Node|N[oœ]|First|Second|Last|Level|Layer|Move|Turn|Play|Joue|Start|Goes|Begin"
    r"|Commence|Re|Is\b|At\b|On\b|To\b|Then)[A-Z][a-z]+"
)
_A_PLAYER = r"\b(?:max|min)(?:imi[sz]\w*)?\b"
_TOWARDS = r"(?: ?(?:-|->|→) ?|[- ]to[- ]| a | vers la )"
_BACKWARDS = rf"\b(?:right|droite|r|d){_TOWARDS}(?:left|gauche|l|g)\b|\brtl\b"
_FORWARDS = re.compile(rf"\b(?:left|gauche){_TOWARDS}(?:right|droite)\b")
_SPEAKS_OF = {
    DoubtKind.SHAPE: re.compile(
        r"binai?r|ternai?r|branch(?:ing|ement)|\b(?:leaves|leaf|feuilles|height|hauteur|levels|niveaux)\b"
    ),
    DoubtKind.FIRST_PLAYER: re.compile(
        rf"{_A_PLAYER}|\b(?:players?|joueur\w*|opponents?|adversary|adversaires?|(?:ont|a) le trait|au trait)\b"
        r"|\b(?:starts|begins|commence(?:nt)?|to (?:move|play)|de jouer|(?:'s|whose|your|my|their) turn)\b"
        r"|\b(?:move|play|go|goe|joue|jouen)[st]? (?:first|second|last|en (?:premier|second|dernier))"
        r"|\b(?:low(?:est|er)|small(?:est|er)|plus (?:petit|bas))\b.{0,20}\b(?:wins|better|best|gagne)"
    ),
    DoubtKind.ORDER: re.compile(
        rf"{_BACKWARDS}|\bdroite\b|\bfils droit|\bright(?:[- ]hand)? (?:child|branch|side|subtree|first)"
        r"|\b(?:from|on) the right|\brightmost|\breverse|\bbackwards"
        r"|\b(?:ordre|sens) inverse|a l'envers"
    ),
    DoubtKind.DEPTH: re.compile(
        r"\b(?:depth|profondeur)\W(?:(?:of|de|is|to|a|at|limit\w*|max\w*|the|tree|search)\b|\W){0,12}"
        r"(?P<after>[0-9]{1,3})"
        r"|\b(?P<before>[0-9]{1,3})[- ](?:ply|plies|(?:moves?|levels?) (?:ahead|deep)|coups? (?:a l'|d')avance)"
        r"|\b(?:depth|profondeur)[- ]limit|\bmoves? ahead"
    ),
    DoubtKind.CHANCE: re.compile(
        r"expecti|\b(?:chance|random) (?:nodes?|levels?|layers?)\b|(?:[:=] ?|\bis |\bare )(?:chance|hasard|random)\b"
        r"|\b(?:noeuds?|niveaux?) (?:de |d')?(?:hasard|chance|aleatoire)|\bprobabilit"
        r"|\b(?:plays?|joue) (?:at random|randomly|au hasard)"
    ),
}
_NOT_OF_ONE_PLAIN_NODE = re.compile(r"[^\W\d]|[0-9][\]} ]{2,}+\Z")  # It has names, or its line ends several nodes.
_OF_THE_ROOT = re.compile(r"\b(?:root|racine|starts|begins|commence|(?:moves|plays|goes) first|en premier)\b")

_LISP = r';++(?=[^\n"=;\[\](){}>]*+(?:\n|\Z))'  # Elsewhere, a semicolon separates.
# Quoted text is matched only to be passed over.
_COMMENT = re.compile(rf"(?<!\w)(?:{QUOTED})|(?:#++|//|(?<!\S)%++|{_LISP})(?P<line>[^\n]*+)|(?P<block>{BLOCK_COMMENT})")


def plain_words(text: str) -> str:
    """Put a text in lower case, with no accents or double quotes, and with the words of a name such as isMax apart."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text[:_LONGEST]).replace("’", "'").casefold().replace("œ", "oe")
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return " ".join(re.sub(r"[*`\"“”«»]|(?<=[ =:])'|'$", "", "".join(letters)).split()).strip("-• .;!")


def player_by_flag(name: str, value: str) -> Player | None:
    """The player that a flag such as `maximizing = False` gives the move to, or None if it is no such flag."""
    flag, answers = re.fullmatch(_FLAG, words := plain_words(name)), {"true": True, "false": False}
    if words.startswith("is ") or "imi" in words:  # `max = 1` is a number, and `is_max = 1` a flag.
        answers |= {"1": True, "0": False}
    if not (flag and value.lower() in answers):
        return None
    player = PLAYERS[flag["player"]]
    return player if answers[value.lower()] else player.other


def speaks_of_a_player(text: str) -> bool:
    return _SPEAKS_OF[DoubtKind.FIRST_PLAYER].search(_telling_words(text)) is not None


def names_a_player(text: str) -> bool:
    return re.search("(?i)max|min", text) is not None and re.search(_A_PLAYER, _telling_words(text)) is not None


def _telling_words(text: str) -> str:
    """The plain words of a text, without those that any title could have."""
    text = text[:_LONGEST]
    if not ("Max" in text and "Min" in text):
        text = _A_PERSON.sub("", text)
    words = plain_words(text).replace("max depth", "")
    if not _IN_WHICH_ORDER.search(words):
        words = _THE_SUBJECT.sub("", words)
    return _NOT_ABOUT_THE_TREE.sub("", _FORWARDS.sub("", words))


def is_a_directive(text: str) -> bool:
    try:
        return SETTING.match(text) is not None or Directives().follow(text, 0)
    except ParseError:  # It is raised again, with its place, when the line is followed.
        return True


class Comment(NamedTuple):
    text: str
    offset: int
    is_near: bool = True  # enough to the tree to be about it


@dataclass
class Directives:
    """All that the words around a tree have said."""

    title: str = ""
    notes: str = ""
    first: Player | None = None
    first_offset: int = 0
    levels: tuple[Kind, ...] | None = None
    order: ReadingOrder | None = None
    depth: int | None = None  # The levels of a row of leaves, or else a depth limit.
    height: int | None = None  # It is never a limit.
    branching: list[int] | None = None  # One number holds for every level.
    players: int | None = None
    doubts: list[Doubt] = field(default_factory=list)

    def add_line(self, text: str, offset: int, *, may_be_the_title: bool = True) -> None:
        """Take in a line that is no part of the tree: a directive, or else the title or a note."""
        setting = SETTING.match(text)
        if setting and setting["title"]:
            if self.title:  # A line above was taken for it.
                self.notes = f"{self.title}\n{self.notes}".strip()
            self.title = name_of(text[setting.end() :] or '""')
        elif setting:
            self.levels = self._once(self.levels, levels_in(text[setting.end() :], offset + setting.end()), offset)
        elif not self.follow(text, offset):
            self.note_doubts(text, offset)
            if self.title or not may_be_the_title:
                self.add_note(text)
            else:
                self.title = text.strip("*").rstrip(":").strip()

    def add_comment(self, text: str, offset: int, *, is_about_the_whole: bool = True) -> None:
        """Take in a comment. One among the branches, or far from the tree, casts doubt only on root or order."""
        for line in text.splitlines():
            if is_about_the_whole and isinstance(player := player_of(line.strip()), Player):
                self.starts(player, offset)
            elif not self.follow(line, offset):
                if is_about_the_whole:
                    self.note_doubts(line, offset)
                elif _OF_THE_ROOT.search(words := plain_words(line)) and re.search(_A_PLAYER, words):
                    self.doubt(DoubtKind.FIRST_PLAYER, offset)
                elif re.search(_BACKWARDS, words):
                    self.doubt(DoubtKind.ORDER, offset)

    def add_comments(self, comments: Iterable[Comment], text: str, tree: range) -> None:
        """Take in the comments of a text, each by where it stands from the tree."""
        inside = _inside_the_tree(text, tree)
        for comment, offset, is_near in comments:
            self.add_comment(comment, offset, is_about_the_whole=is_near and offset not in inside)
            if offset in inside and offset - tree.start < _NEAR_THE_ROOT:
                self._check_branch_comment(text[tree.start : offset], comment, offset)

    def _check_branch_comment(self, before: str, comment: str, offset: int) -> None:
        """Raise a doubt if a comment such as “# MAX” contradicts its level in the plain list `before` it."""
        players = set(re.findall(r"\b(?:max|min)\b", plain_words(comment)))
        brackets = _COMMENT.sub("", before).rpartition("=")[2].rstrip(" \t\n,/*") if len(players) == 1 else ""
        if brackets[-1:] in tuple("[]{}") and not _NOT_OF_ONE_PLAIN_NODE.search(brackets):
            depth = sum(map(brackets[:-1].count, "[{")) - sum(map(brackets.count, "]}"))
            if players != {"min" if depth % 2 else "max"}:
                self.doubt(DoubtKind.FIRST_PLAYER, offset)

    def follow(self, text: str, offset: int) -> bool:
        """Take in a directive. False if the text is none."""
        words = plain_words(text)
        name, _, value = (part.strip() for part in words.replace(":", "=").partition("="))
        starting = next(filter(None, (re.fullmatch(pattern, words) for pattern in _WHO_STARTS)), None)
        orders = [order for order, pattern in _ORDERS.items() if re.fullmatch(f"{_ORDER}(?:{pattern})", words)]
        if player := PLAYERS[starting["player"]] if starting else player_by_flag(name, value):
            self.starts(player, offset)
        elif name in ("levels", "niveaux") and (listed := _LEVEL.findall(value)) and all(map(player_of, listed)):
            self.levels = self._once(self.levels, levels_in(value, offset), offset)
        elif orders:
            self.order = self._once(self.order, orders[0], offset)
        elif found := re.fullmatch(_DEPTH, words):
            self.depth = self._once(self.depth, int(found[1]), offset)
        elif found := re.fullmatch(_HEIGHT, words):
            self.height = int(found[1])
        elif found := re.fullmatch(_BRANCHING, words):
            self.branching = max(list(map(int, re.findall("[0-9]+", found[1]))), self.branching or [], key=len)
        elif re.fullmatch(_BINARY, words):
            self.branching = self.branching or [2]
        elif found := re.fullmatch(_PLAYERS, words):
            self.players = int(found[1])
            if self.players > 2:
                raise ParseError(offset, msg("With more than two players, write each leaf’s payoffs, as in (3, 8, 5)."))
        else:
            return False
        return True

    def starts(self, player: Player, offset: int) -> None:
        self.first, self.first_offset = self._once(self.first, player, offset), offset

    def _once(self, earlier: T | None, now: T, offset: int) -> T:
        if earlier is not None and earlier != now:
            raise ParseError(offset, msg("This line contradicts another. Keep only one of them."))
        return now

    def note_doubts(self, text: str, offset: int) -> None:
        words = plain_words(text)
        if depth := _SPEAKS_OF[DoubtKind.DEPTH].search(words):
            self.doubt(DoubtKind.DEPTH, offset, int(depth["after"] or depth["before"] or 0))
        words = _telling_words(text)
        for kind in (DoubtKind.SHAPE, DoubtKind.FIRST_PLAYER, DoubtKind.ORDER, DoubtKind.CHANCE):
            if _SPEAKS_OF[kind].search(words):
                self.doubt(kind, offset)

    def doubt(self, kind: DoubtKind, offset: int, depth: int = 0) -> None:
        self.doubts.append(Doubt(kind, offset, depth))

    def add_note(self, text: str) -> None:
        self.notes += "\n" + text if self.notes else text


def levels_in(text: str, offset: int) -> tuple[Kind, ...]:
    levels = []
    for word in (_LEVEL.findall(text) if len(text) <= _LONGEST else [text]) or [""]:
        if not (kind := player_of(word)):
            raise errors.not_a_player(word, offset)
        levels.append(kind)
    return tuple(levels)


def comments_in(text: str, start: int, end: int) -> Iterator[Comment]:
    """Find the comments between two offsets. Of a long text, only the whole lines at its two ends are looked at."""
    parts = [(start, end)]
    if end - start > 2 * _READ_AT_EACH_END:
        head_end = text.rfind("\n", start, start + _READ_AT_EACH_END)
        tail_start = text.find("\n", end - _READ_AT_EACH_END, end)
        parts = [(start, max(head_end, start)), (tail_start if tail_start > 0 else end, end)]
    for part in parts:
        for found in _COMMENT.finditer(text, *part):
            if found.lastgroup:
                yield Comment(found[found.lastgroup].strip("/* \t\n"), found.start(found.lastgroup))


def _inside_the_tree(text: str, tree: range) -> range:
    """The offsets at which a comment “# MIN” is about one branch. Before the first number, it is about the root."""
    first_line_end, last_line_end = text.find("\n", tree.start, tree.stop), text.find("\n", tree.stop)
    if first_line_end < 0:
        return range(0)
    opens_bare = not re.search("[0-9]", text[tree.start : first_line_end].partition("#")[0].partition("//")[0])
    return range(first_line_end if opens_bare else tree.start, len(text) if last_line_end < 0 else last_line_end)
