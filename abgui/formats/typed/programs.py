"""Finding the tree in a program, from what `python` or `declarations` has seen in it. Nothing is ever run.

A variable's name never decides. What counts is what is written in it, and where the program uses it.
"""

import re
from dataclasses import dataclass, field
from math import prod
from typing import NamedTuple

from abgui.formats.doubts import DoubtKind
from abgui.formats.typed import errors
from abgui.formats.typed.brackets import Group, Word, groups_in, is_nothing, scan
from abgui.formats.typed.builder import ParsedTree, parentless
from abgui.formats.typed.directives import SETTING, Comment, Directives, plain_words, player_by_flag, speaks_of_a_player
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.nested import bare_list, is_constructor, read_group, says_nothing
from abgui.formats.typed.objects import is_dictionary, is_table, pairs_of, text_of
from abgui.formats.typed.source import Source
from abgui.formats.typed.words import PLAYERS, kind_of
from abgui.support.message import Message, excerpt, joined, msg
from abgui.tree import Kind, Node, Player

MOST_CHARACTERS = 2**20  # A longer text is taken for data, and not for a program.
_FEWEST_IN_A_ROW = 4  # Beside another list, a shorter one is not the tree.
_LIKE_DATA = re.compile(r"[\[({][\s\[({]*+[-+]?[0-9]")
BUILT_IN = re.compile(
    r"p?print\w*|log|len|range|enumerate|zip|sum|max|min|sorted|str|list|sizeof|if|for|while|\w*[sS]tring\w*"
)
_STARTS_AS = re.compile(r"(?:^|\b)(max|min)(?: (?:value|val|valeur|player|node)|imi[sz]e)$|^valeur (max|min)$")
_A_TURN = re.compile(r"\b(?:player|turn|colou?r|sign|side|who|joueur|tour|trait)\b")
_WHO_IS_FIRST = re.compile(r"(?:first|starting|start|premier) (?:player|joueur)|[a-z ]*\b(?:starts|first|commence) =")
_A_DEPTH = re.compile(r"\b(?:depth|height|profondeur|hauteur)\b")

# These are matched against the code.
_LOOP = re.compile(r"\bfor\b([^\n;=:]{1,80}?)(?:\bin\b|\bof\b|:)|\blambda ([\w, ]{1,80}+):|\b(\w++)\)? *+[=-]>")
_A_BRANCH = re.compile(r"""\w\[[^'"]|\w\.(?:children|left|right|get)\b""")
_MIN_AT_EVEN_DEPTHS = re.compile(r"% ?2 ?== ?0(?:(?!max|else)(?s:.)){0,200}?\bmin\(")
_MIN_ON_THE_OUTSIDE = re.compile(r"(?im)^(?:(?!max|#).){0,200}?\bmin(?:_element)?\((?P<of_maxima>.{0,200}?\bmax\()?")
_FROM_THE_END = re.compile(r"\bfor\b.{0,120}?(?:\breversed\(|\[::-1\]|\.reverse\(\)|rbegin|--\w*+\s*+\)|, ?-1, ?-1\))")
_DEPTH_TEST = re.compile(r"(?i)\b(?:depth|profondeur) ?(?:==|>=) ?([1-9][0-9]?)\b")
_LOG_2 = re.compile(r"log2 ?\(|log\(len\(\w++\), ?2\)")
_MAKES_MOVES = re.compile(r"(?i)\b\w*(?:actions|moves|successors|coups|make_?move)\w*+\s*+\(")
_FILLS_A_CELL = re.compile(r"\]\s*+\[\w++\]\s*+=(?!=)")


class Literal(NamedTuple):
    """A list, a dictionary or a nest of calls that is written out."""

    variable: str  # none for the argument of a call, or for what a function returns
    start: int
    end: int
    dimensions: tuple[int, ...] = ()  # as in `int leaves[2][4]`


class Argument(NamedTuple):
    parameter: str  # its name, if the function is in the program or the call gives it
    text: str


class FunctionCall(NamedTuple):
    function: str
    arguments: list[Argument]
    offset: int


@dataclass
class Program:
    text: str  # with blanks in the place of whatever the scanner of brackets must not see
    is_python: bool = False
    functions: list[range] = field(default_factory=list)  # and classes, but for the main function
    literals: list[Literal] = field(default_factory=list)
    changes: list[tuple[str, int]] = field(default_factory=list)  # the variables that a statement changes, and where
    statements: list[tuple[str, int]] = field(default_factory=list)  # such as `depth = 3`, outside the functions
    comments: list[tuple[str, int]] = field(default_factory=list)
    calls: list[FunctionCall] = field(default_factory=list)  # outside the functions

    def function_at(self, offset: int) -> range | None:
        """The extent of the innermost function that holds an offset."""
        return min((each for each in self.functions if offset in each), key=len, default=None)

    def with_advice(self, cause: Message) -> Message:
        """Add the way to have a Python program run, which reading a file never does."""
        advice = msg(
            "Or have abgui run it: use File > New from a Game > From a Python File, or the command "
            "abgui game FILE.py:VARIABLE."
        )
        return joined(" ", [cause, advice]) if self.is_python else cause

    def builds_nodes(self, function: str) -> bool:
        """Whether a function makes nodes: a usual constructor, or a class that is called again and again."""
        is_a_class = function[:1].isupper()
        return is_constructor(function) or (is_a_class and (len(function) <= 2 or self.text.count(function + "(") > 3))


class _Found(NamedTuple):
    literal: Literal
    group: Group
    parts: frozenset[str]  # the variables that it is made of
    size: int


def read_program(program: Program, parsed: ParsedTree) -> None:
    parsed.has_own_comments = True
    found = _scan_literals(program)
    used = {part for each in found for part in each.parts}
    tops = [each for each in found if each.literal.variable not in used]
    tree = _the_tree(program, tops, parsed.start)
    if not is_dictionary(tree.group) and any(_gives_values_by_number(program, each) for each in tops):
        raise errors.not_read(errors.EDGES, tree.literal.start)
    beside = _dictionaries_beside(tree, tops) if is_table(tree.group) else {}
    _refuse_changes(program, tree, {each.literal.variable for each in beside.values()})

    source = Source(program.text, tree.literal.start, tree.literal.end)
    read_group(source, tree.group, parsed, beside["values"].group if "values" in beside else None)
    for key, item, offset in pairs_of(beside["players"].group) if "players" in beside else ():
        if key in parsed.nodes:
            parsed.nodes[key].player = kind_of(text_of(item, offset))
    _check_dimensions(tree, parsed)
    parsed.start, parsed.is_only_a_row = tree.literal.start, tree.group.is_flat and says_nothing(tree.group.prefix)
    _read_directives(program, tree.literal, parsed.directives)
    _read_who_starts(program, tree.literal.variable, parsed)
    if parsed.is_only_a_row:
        _read_the_shape(program, parsed.directives)


def _scan_literals(program: Program) -> list[_Found]:
    """Scan each literal, and put the earlier ones in the place of their variables."""
    found: list[_Found] = []
    known: dict[str, _Found] = {}
    for literal in program.literals:
        try:
            group = bare_list(scan(Source(program.text, literal.start, literal.end)))
        except ParseError:
            is_data = literal.variable and _LIKE_DATA.match(program.text, literal.start)
            if is_data and not program.function_at(literal.start):
                raise
            continue
        parts: set[str] = set()
        size = _fill_in_variables(group, known, parts)
        errors.check_count(size // 4, literal.start)
        found.append(_Found(literal, group, frozenset(parts), size))
        if literal.variable:
            known[literal.variable] = found[-1]
    return found


def _fill_in_variables(group: Group, known: dict[str, _Found], parts: set[str]) -> int:
    """Replace each known variable by its literal, noting it in `parts`. Return how many items the group then holds."""
    size = 1
    for rank, item in enumerate(group.items):
        if isinstance(item, Word) and not item.quoted and (part := known.get(item.text)):
            group.items[rank] = part.group
            parts |= {item.text, *part.parts}
            size += part.size
        else:
            size += _fill_in_variables(item, known, parts) if isinstance(item, Group) else 1
    return size


def _the_tree(program: Program, tops: list[_Found], start: int) -> _Found:
    """Choose the literal that is the tree. Among several, it is the one handed to a function of the program's own."""
    trees = [each for each in tops if _could_be_the_tree(program, each)]
    trees = [each for each in trees if not each.group.is_flat or len(each.group.items) >= _FEWEST_IN_A_ROW] or trees
    if len(trees) > 1:
        trees = [each for each in trees if _is_handed_over(program, each.literal)] or trees
    if not trees:
        cause = msg(
            "This is a program, but nothing written out in it is plainly a tree, and abgui runs no code. "
            "Give the tree alone, as a nested list such as [[3, 5], [2, 9]]."
        )
        raise ParseError(start, program.with_advice(cause))
    if len(trees) > 1:
        raise ParseError(trees[1].literal.start, errors.SECOND_TREE)
    return trees[0]


def _could_be_the_tree(program: Program, found: _Found) -> bool:
    group, literal = found.group, found.literal
    is_in_a_function = program.function_at(literal.start) is not None
    if group.is_flat:
        is_a_row = len(group.items) > 1 and not any(map(is_nothing, group.items))
        is_the_searchs_own = is_in_a_function and len(group.items) < _FEWEST_IN_A_ROW  # such as `best = [0, -inf]`
        return is_a_row and not (is_the_searchs_own or _plays_a_game(program))
    if not any(isinstance(item, Group) for item in group.items):
        return False
    items = [item for each in groups_in(group) for item in each.items]
    if is_table(group) and any(isinstance(item, Word) and item.text in group.keys.values() for item in items):
        return True
    if is_table(group) and not is_in_a_function and all(isinstance(item, Group | Word) for item in items):
        return True  # Its values are in another dictionary.
    if not any(isinstance(item, Node) and item.value is not None for item in items):
        return False
    if any(each.prefix or each.keys for each in groups_in(group)) and (group.prefix or not is_in_a_function):
        return True
    # Lists of numbers are also boards, winning lines and directions, in a program that plays a game.
    if _plays_a_game(program):
        return False
    return _is_handed_over(program, literal) or not (is_in_a_function or _is_used_in_a_function(program, literal))


def _plays_a_game(program: Program) -> bool:
    """Whether one of the program's functions lists or makes moves."""
    on_a_board = any(program.function_at(found.start()) for found in _FILLS_A_CELL.finditer(program.text))
    return on_a_board or _MAKES_MOVES.search(program.text) is not None


def _is_handed_over(program: Program, literal: Literal) -> bool:
    """Whether a literal is given whole to a function that is not built in, or is returned."""
    if not literal.variable:
        return True
    name = rf"(?:self\.|this\.)?{re.escape(literal.variable)}"
    given = rf"\b(\w++)\s*+\((?:[^()]{{0,200}}?[,=]\s*+)??{name}\s*+[,)]"
    return any(
        not (BUILT_IN.fullmatch(use[1] or "") or _is_a_parameter(program, literal.variable, use.start()))
        for use in re.finditer(rf"(?m){given}|\breturn {name};?$", program.text)
    )


def _is_a_parameter(program: Program, variable: str, offset: int) -> bool:
    function = program.function_at(offset)
    heading = program.text[function.start : function.stop].partition(")")[0] if function else ""
    return re.search(rf"\b{re.escape(variable)}\b", heading) is not None


def _is_used_in_a_function(program: Program, literal: Literal) -> bool:
    uses = re.finditer(rf"\b{re.escape(literal.variable)}\b", program.text)
    places = [use.start() for use in uses if program.function_at(use.start())]
    return any(not _is_a_parameter(program, literal.variable, place) for place in places)


def _refuse_changes(program: Program, tree: _Found, others: set[str]) -> None:
    """Refuse a program that changes its tree. A variable of the same name in another function does not count."""
    names, home = {tree.literal.variable, *tree.parts, *others}, program.function_at(tree.literal.start)
    for name, offset in program.changes:
        is_its_own = name or offset in range(tree.literal.start, tree.literal.end)
        if name in names and is_its_own and program.function_at(offset) in (None, home):
            cause = msg(
                "The program changes “{name}” here, and abgui runs no code. Write the whole tree out in one place."
            )
            changed = name or program.text[tree.literal.start : tree.literal.end]
            raise ParseError(offset, program.with_advice(cause.fill(name=excerpt(changed, 20))))


def _gives_values_by_number(program: Program, found: _Found) -> bool:
    """Whether a literal is like `{3: 7, 4: 8}`, beside which the numbers in a list are nodes and not values."""
    is_by_number = is_dictionary(found.group) and all(map(str.isdigit, found.group.keys.values()))
    return is_by_number and not program.function_at(found.literal.start)


def _dictionaries_beside(tree: _Found, tops: list[_Found]) -> dict[str, _Found]:
    """Find the other dictionaries about a table's nodes: one of "values", and perhaps one of "players"."""
    lists = [item for item in tree.group.items if isinstance(item, Group)]
    names = {text_of(item, 0) for group in lists for item in group.items if not isinstance(item, Group)}
    names |= set(tree.group.keys.values())
    beside: dict[str, _Found] = {}
    for other in tops:
        if other is not tree and is_dictionary(other.group) and names.intersection(other.group.keys.values()):
            holds_players = all(isinstance(item, Word) and kind_of(item.text) for item in other.group.items)
            if beside.setdefault("players" if holds_players else "values", other) is not other:
                cause = msg("This is a third dictionary for the same nodes. Keep only their children and their values.")
                raise ParseError(other.literal.start, cause)
    return beside


def _check_dimensions(tree: _Found, parsed: ParsedTree) -> None:
    """Take the shape from a C array's dimensions. Too few values are refused, since C would add zeros."""
    dimensions = tree.literal.dimensions
    leaves = sum(not isinstance(item, Group) for group in groups_in(tree.group) for item in group.items)
    if dimensions and prod(dimensions) != leaves:
        cause = msg("This array has room for {room} values, but {count} are written.")
        raise ParseError(tree.literal.start, cause.fill(room=prod(dimensions), count=leaves))
    if len(dimensions) > 1:
        parsed.directives.branching = list(dimensions)


def _read_directives(program: Program, tree: Literal, directives: Directives) -> None:
    """Follow the program's settings and comments. A comment in another function is only about that function."""
    for statement, offset in program.statements:
        if (setting := SETTING.match(statement)) and setting["title"]:
            directives.add_line(statement, offset)
        elif not directives.follow(statement, offset) and _may_say_who_starts(statement):
            directives.doubt(DoubtKind.FIRST_PLAYER, offset)
    comments = []
    for comment, offset in program.comments:
        if program.function_at(offset) in (None, program.function_at(tree.start)):
            lines_away = program.text.count("\n", offset, tree.start) + program.text.count("\n", tree.end, offset)
            comments.append(Comment(comment, offset, is_near=lines_away - comment.count("\n") <= 1))
    directives.add_comments(comments, program.text, range(tree.start, tree.end))
    if found := _FROM_THE_END.search(program.text):
        directives.doubt(DoubtKind.ORDER, found.start())


def _may_say_who_starts(statement: str) -> bool:
    """Whether a statement may be about who starts, as `turn = "MIN"` is and `MAX = 1000` is not."""
    name, _, value = statement.partition(" = ")
    is_a_flag = value.lower() in ("true", "false") and (speaks_of_a_player(name) or _A_TURN.search(plain_words(name)))
    names_a_player = _spelt(value) and _A_TURN.search(plain_words(name))
    return bool(is_a_flag or names_a_player or _WHO_IS_FIRST.match(plain_words(statement)))


def _read_who_starts(program: Program, variable: str, parsed: ParsedTree) -> None:
    """Take who starts from the call that starts the search. A directive wins, since a program may well try both."""
    directives = parsed.directives
    roots = parentless(parsed.nodes) if parsed.root is None else [parsed.root]
    names = {node.name for node in parsed.nodes.values()}
    branches = names - {parsed.nodes[root].name for root in roots}
    parts = {word for loop in _LOOP.finditer(program.text) for word in re.findall(r"\w++", loop[loop.lastindex or 0])}
    on_the_root: dict[Player | None, int] = {}
    on_a_branch: dict[Player | None, int] = {}  # Who plays there does not say who plays at the root.
    for call in program.calls:
        if "expecti" in plain_words(call.function):
            directives.doubt(DoubtKind.CHANCE, call.offset)
        texts = [argument.text for argument in call.arguments]
        is_on_a_branch = any(
            text in parts or _A_BRANCH.search(text) or (text[0] in "\"'" and text[1:-1] in branches) for text in texts
        )
        if is_on_a_branch and variable not in texts:
            on_a_branch |= dict.fromkeys([None] if _players_in(call) else [], call.offset)
        else:
            on_the_root |= dict.fromkeys(_players_in(call), call.offset)
    said = on_the_root or on_a_branch
    if not said and (offset := _where_min_may_start(program)) is not None:
        said = {None: offset}
    if said and not directives.first:
        player, place = list(said.items())[-1]
        if player is None or len(said) > 1:
            directives.doubt(DoubtKind.FIRST_PLAYER, place)
        else:
            directives.starts(player, place)


def _where_min_may_start(program: Program) -> int | None:
    """Find a sign that MIN starts, in a search that takes no argument for the player."""
    for found in _MIN_ON_THE_OUTSIDE.finditer(program.text):
        if found["of_maxima"] or not program.function_at(found.end()):
            return found.start()
    at_even_depths = _MIN_AT_EVEN_DEPTHS.search(program.text)
    return at_even_depths.start() if at_even_depths else None


def _players_in(call: FunctionCall) -> list[Player | None]:
    """The players that a call gives the turn to. None in the list stands for something that may mean either."""
    function = plain_words(call.function)
    if BUILT_IN.fullmatch(call.function):
        return [None] if function == "min" and any(" for " in argument.text for argument in call.arguments) else []
    if found := _STARTS_AS.search(function):
        return [PLAYERS[found[1] or found[2]]]
    if named := [player for argument in call.arguments if (player := _player_named(argument))]:
        return [*named]
    is_unclear = speaks_of_a_player(function) or any(map(_may_give_the_turn, call.arguments))
    return [None] if is_unclear else []


def _player_named(argument: Argument) -> Player | None:
    parameter, text = argument
    # A bare MIN is more often the lowest value, and `Player.MIN` never is.
    spelt = _spelt(text)
    is_plainly_a_player = text[0] in "\"'" or "imi" in text or _A_TURN.search(plain_words(f"{parameter} {text}"))
    if isinstance(spelt, Player) and is_plainly_a_player:
        return spelt
    return player_by_flag(parameter, text)


def _spelt(value: str) -> Kind | None:
    return kind_of(re.split(r"\.|::", value.strip("\"'"))[-1])


def _may_give_the_turn(argument: Argument) -> bool:
    parameter, text = plain_words(argument.parameter), argument.text.lower()
    if text == "true":
        return re.search(r"\b(?:min|opp|advers|human)", parameter) is not None
    return text == "false" or (_A_TURN.search(parameter) is not None and text != "1")


def _read_the_shape(program: Program, directives: Directives) -> None:
    """Take a row's shape from a search that stops at `depth == 3`, counts down from 3, or takes a log in base 2."""
    depths = {int(found[1]) for found in _DEPTH_TEST.finditer(program.text)} or {
        int(argument.text)
        for call in program.calls
        for argument in call.arguments
        if _A_DEPTH.search(plain_words(argument.parameter)) and re.fullmatch("[2-9]|[1-9][0-9]", argument.text)
    }
    if len(depths) == 1:
        directives.height = directives.height or depths.pop()
    if _LOG_2.search(program.text):
        directives.branching = directives.branching or [2]
