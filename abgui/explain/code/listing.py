"""The search under one set of conventions, as pseudocode or as Python, line by line."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from typing import ClassVar, NamedTuple, assert_never

from abgui.explain.code.languages import CodeLanguage
from abgui.explain.terms import LETTERS, cut_test
from abgui.search.notations import notation_of
from abgui.search.rules import first_window
from abgui.search.sides import side_on_level
from abgui.support.message import Message, formula, joined, msg
from abgui.tree import CHANCE, Kind, Player, Tree, Value
from abgui.tree.values import is_finite, negated, spell


class Job(Enum):
    """What a line does. A step lights lines by their job, so it lights the same in any listing."""

    HEADING = auto()
    READ_LEAF = auto()
    AT_THE_LIMIT = auto()
    UNEXPLORED = auto()  # a leaf with an estimate, above the limit
    CALL_CHANCE = auto()
    CALL_MAX = auto()
    CALL_MIN = auto()
    START = auto()
    LOOP = auto()
    KEEP_BEST = auto()
    UPDATE = auto()
    WORK_OUT_WINDOW = auto()  # of an outcome
    CUT_BELOW = auto()  # at a chance node, by α
    CUT_ABOVE = auto()  # and by β
    CUT = auto()
    END_OF_RANGE = auto()
    RETURN = auto()


class CodeLine(NamedTuple):
    job: Job
    indent: int
    text: object
    is_test: bool = False
    is_under_test: bool = False  # It runs only if the test above it is met.


class Function(NamedTuple):
    player: Kind | None  # None for the one that reads a leaf, or hands a node to its player's function
    name: object
    lines: list[CodeLine]


def listing(tree: Tree, language: CodeLanguage) -> list[Function]:
    match language:
        case CodeLanguage.PSEUDOCODE:
            writer: _Writer = _Pseudocode(tree)
        case CodeLanguage.PYTHON:
            writer = _Python(tree)
        case _:
            assert_never(language)
    if tree.settings.is_negamax:
        return [writer.negamax_function()]
    functions = [writer.value_function(), *map(writer.player_function, Player)]
    return [*functions, writer.chance_function()] if tree.has_chance else functions


def depth_in_code(tree: Tree) -> int | None:
    """The depth that the first call is given, or None if the code does not count the depth."""
    return tree.depth_in_force if tree.reads_estimates else None


def python_value(value: Value, *, is_summed: bool) -> str:
    """Write a value exactly, as no float can. In a sum it is a Fraction, since Python cannot add a Decimal to one."""
    if isinstance(value, Decimal):
        return f'{"Fraction" if is_summed else "Decimal"}("{spell(value)}")'
    if isinstance(value, Fraction):
        return f"Fraction({value.numerator}, {value.denominator})"
    return spell(value)


class _Writer(ABC):
    """The shape of the code, which is the same in every language. A subclass spells it."""

    names: ClassVar[Mapping[Kind | None, object]]
    node: object
    child: object

    is_leaf: object
    leaf_value: object
    is_max: object
    is_chance: object
    probability: object
    depth: str
    negamax: object
    colour: str
    is_over: object
    has_no_child: object
    estimate: object
    loop: object
    loop_backwards: object

    heading: Message  # around {call}
    assignment: Message  # of {value} to {name}
    returning: Message  # {value}
    at_the_last_outcome: Message  # {value}, or else {otherwise}
    by_colour: Message  # {for_max} or {for_min}

    def __init__(self, tree: Tree) -> None:
        self.settings = tree.settings
        self._depth = depth_in_code(tree)
        self._horizon = tree.root.horizon
        self.has_chance = tree.has_chance

    @abstractmethod
    def number(self, value: Value) -> object: ...

    @abstractmethod
    def exit_if(self, job: Job, indent: int, test: object, value: object) -> list[CodeLine]: ...

    def symbols(self, text: str) -> str:
        """Spell a formula of the pseudocode in this language."""
        return text

    def _assign(self, job: Job, indent: int, name: str, value: object) -> CodeLine:
        return CodeLine(job, indent, self.assignment.fill(name=name, value=value))

    def _heading(self, kind: Kind | None) -> CodeLine:
        return CodeLine(Job.HEADING, 0, self.heading.fill(call=self.call(kind, self.node)))

    def _loop(self) -> CodeLine:
        return CodeLine(Job.LOOP, 1, self.loop if self.settings.way > 0 else self.loop_backwards)

    def call(self, player: Kind | None, node: object, *, descends: bool = False, window: str = "α, β") -> Message:
        rest, name = f", {window}" if self.settings.prunes else "", self.names[player]
        if self.settings.is_negamax:
            rest, name = rest + (f", −{self.colour}" if descends else f", {self.colour}"), self.negamax
        if self._depth is not None:
            rest += f", {self.depth} − 1" if descends else f", {self.depth}"
        return formula("{name}({node}{rest})", name=name, node=node, rest=self.symbols(rest))

    def _readings(self, factor: str = "") -> list[CodeLine]:
        value, estimate = (joined("", [self.symbols(factor), each]) for each in (self.leaf_value, self.estimate))
        if self._depth is None:
            return self.exit_if(Job.READ_LEAF, 1, self.is_leaf, value)
        lines = self.exit_if(Job.READ_LEAF, 1, self.is_over, value)
        lines += self.exit_if(Job.AT_THE_LIMIT, 1, self.symbols(f"{self.depth} = 0"), estimate)
        if self._horizon is not None and self._horizon < self._depth:
            lines += self.exit_if(Job.UNEXPLORED, 1, self.has_no_child, estimate)
        return lines

    def value_function(self) -> Function:
        by_chance = self.exit_if(Job.CALL_CHANCE, 1, self.is_chance, self.call(CHANCE, self.node))
        lines = [
            self._heading(None),
            *self._readings(),
            *(by_chance if self.has_chance else []),
            *self.exit_if(Job.CALL_MAX, 1, self.is_max, self.call(Player.MAX, self.node)),
            CodeLine(Job.CALL_MIN, 1, self.returning.fill(value=self.call(Player.MIN, self.node))),
        ]
        return Function(None, self.names[None], lines)

    def player_function(self, player: Player) -> Function:
        search = self.call(None, self.child, descends=True)
        better = formula("{pick}(v, {search})", pick=player.pick("max", "min"), search=search)
        clamps = self.settings.prunes and self.settings.clamps
        lines = [
            self._heading(player),
            self._assign(Job.START, 1, "v", self.number(player.worst)),
            self._loop(),
            self._assign(Job.KEEP_BEST, 2, "v", better),
            *(self._pruning(player) if self.settings.prunes else []),
            CodeLine(Job.RETURN, 1, self.returning.fill(value=self.symbols(LETTERS[player]) if clamps else "v")),
        ]
        return Function(player, self.names[player], lines)

    def negamax_function(self) -> Function:
        """List the one function. Its colour is 1 where MAX moves, and −1 where MIN does."""
        search = self.call(None, self.child, descends=True, window="−β, −α")
        clamps = self.settings.prunes and self.settings.clamps
        lines = [
            self._heading(None),
            *self._readings(f"{self.colour} × "),
            self._assign(Job.START, 1, "v", self.number(Player.MAX.worst)),
            self._loop(),
            self._assign(
                Job.KEEP_BEST, 2, "v", formula("max(v, {minus}{search})", minus=self.symbols("−"), search=search)
            ),
            *(self._pruning(Player.MAX) if self.settings.prunes else []),
            CodeLine(Job.RETURN, 1, self.returning.fill(value=self.symbols("α") if clamps else "v")),
        ]
        return Function(None, self.negamax, lines)

    def _best_for_either_colour(self) -> object:
        low, high = self.settings.low, self.settings.high
        if negated(low) == high:
            return self.number(high)
        return self.by_colour.fill(for_max=self.number(high), for_min=self.number(negated(low)))

    def _pruning(self, player: Player) -> list[CodeLine]:
        settings = self.settings
        own, other = self.symbols(LETTERS[player]), self.symbols(LETTERS[player.other])
        update = self._assign(Job.UPDATE, 2, own, f"{player.pick('max', 'min')}({own}, v)")
        tests = self.exit_if(Job.CUT, 2, self.symbols(cut_test(settings, player)), other if settings.clamps else "v")
        best = settings.best_possible(player)
        ends = [negated(settings.low), settings.high] if settings.is_negamax else [best]
        # Where a tie cuts, the test above has already stopped at ±∞.
        if settings.range and not (settings.ties_cut and ends == [player.other.worst] * len(ends)):
            written = self._best_for_either_colour() if settings.is_negamax else self.number(best)
            reached = formula("v {equals} {best}", equals=self.symbols("="), best=written)
            tests += self.exit_if(Job.END_OF_RANGE, 2, reached, "v")
        return [*tests, update] if settings.tests_first else [update, *tests]

    def chance_function(self) -> Function:
        """List the chance function: s is the sum so far, p a child's probability, and r that of the later ones."""
        prunes = self.settings.prunes
        search = self.call(None, self.child, descends=True, window="a, b")
        start = self._assign(Job.START, 1, "s, r", "0, 1") if prunes else self._assign(Job.START, 1, "s", "0")
        lines = [self._heading(CHANCE), start, self._loop(), self._assign(Job.LOOP, 2, "p", self.probability)]
        if prunes:
            lines.append(self._assign(Job.WORK_OUT_WINDOW, 2, "r", self.symbols("r − p")))
            lines += map(self._end_for_an_outcome, Player)
        lines.append(self._assign(Job.KEEP_BEST, 2, "v", search))
        lines.append(self._assign(Job.KEEP_BEST, 2, "s", self.symbols("s + p × v")))
        if prunes:
            lines += [line for player in Player for line in self._chance_cut(player)]
        lines.append(CodeLine(Job.RETURN, 1, self.returning.fill(value="s")))
        return Function(CHANCE, self.names[CHANCE], lines)

    def _later_outcomes(self, player: Player) -> object | None:
        """The most that the later outcomes can add for this player, or None if there is no limit to that."""
        best = self.settings.best_possible(player)
        if not is_finite(best):
            return None
        template = "r {times} ({best})" if best < 0 else "r {times} {best}"
        return formula(template, times=self.symbols("×"), best=self.number(best))

    def _end_for_an_outcome(self, player: Player) -> CodeLine:
        missing, later = self.symbols(f"{LETTERS[player]} − s"), self._later_outcomes(player)
        if later is None:
            end = self.at_the_last_outcome.fill(value=f"({missing}) / p", otherwise=self.number(player.worst))
        else:
            end = formula("({missing} {minus} {later}) / p", missing=missing, minus=self.symbols("−"), later=later)
        return self._assign(Job.WORK_OUT_WINDOW, 2, player.pick("a", "b"), end)

    def _chance_cut(self, player: Player) -> list[CodeLine]:
        test = player.pick("v ≤ a", "v ≥ b") if self.settings.ties_cut else player.pick("v < a", "v > b")
        later = self._later_outcomes(player)
        average = "s" if later is None else formula("s + {later}", later=later)
        return self.exit_if(player.pick(Job.CUT_BELOW, Job.CUT_ABOVE), 2, self.symbols(test), average)


class _Pseudocode(_Writer):
    names: ClassVar = {None: msg("VALUE"), Player.MAX: "MAX", Player.MIN: "MIN", CHANCE: msg("CHANCE")}
    node = msg("node")
    child = msg("child")
    is_leaf = msg("node is a leaf")
    leaf_value = msg("its value")
    is_max = msg("MAX plays")
    is_chance = msg("chance")
    probability = msg("its probability")
    depth = "d"
    negamax = msg("NEGAMAX")
    colour = "c"
    by_colour = msg("({for_max} if c = 1, else {for_min})")
    is_over = msg("the game is over")
    has_no_child = msg("no child is drawn")
    estimate = msg("its estimate")
    loop = msg("for each child of node")
    loop_backwards = msg("for each child, from the right")
    heading = formula("{call}")
    assignment = formula("{name} ← {value}")
    returning = msg("return {value}")
    at_the_last_outcome = msg("{value} if r = 0, else {otherwise}")

    def number(self, value: Value) -> object:
        return value

    def exit_if(self, job: Job, indent: int, test: object, value: object) -> list[CodeLine]:
        line = msg("if {test}: {action}", test=test, action=self.returning.fill(value=value))
        return [CodeLine(job, indent, line, is_test=True)]


class _Python(_Writer):
    names: ClassVar = {None: "value", Player.MAX: "max_value", Player.MIN: "min_value", CHANCE: "chance_value"}
    node = "node"
    child = "child"
    is_leaf = "not node.children"
    leaf_value = "node.value"
    is_max = 'node.player == "MAX"'
    is_chance = 'node.player == "CHANCE"'
    probability = "child.probability"
    depth = "depth"
    negamax = "negamax"
    colour = "color"
    by_colour = formula("({for_max} if color == 1 else {for_min})")
    is_over = "node.value is not None"
    has_no_child = is_leaf
    estimate = "node.estimate"
    loop = "for child in node.children:"
    loop_backwards = "for child in reversed(node.children):"
    heading = formula("def {call}:")
    assignment = formula("{name} = {value}")
    returning = formula("return {value}")
    at_the_last_outcome = formula("{value} if r == 0 else {otherwise}")
    _SYMBOLS = str.maketrans({"−": "-", "×": "*", "α": "alpha", "β": "beta", "≥": ">=", "≤": "<=", "=": "=="})

    def symbols(self, text: str) -> str:
        return text.translate(self._SYMBOLS)

    def number(self, value: Value) -> object:
        return python_value(value, is_summed=self.has_chance)

    def exit_if(self, job: Job, indent: int, test: object, value: object) -> list[CodeLine]:
        return [
            CodeLine(job, indent, formula("if {test}:", test=test), is_test=True),
            CodeLine(job, indent + 1, self.returning.fill(value=value), is_under_test=True),
        ]


def caveat(tree: Tree) -> list[Message]:
    """Warn the reader if the tree uses the letters α and β otherwise than the code does, or of a first window."""
    said = [msg("Here α and β are handed down."), msg("On the tree, each node has its own.")]
    return [*(said if notation_of(tree.settings).letters_mean_own_bounds else []), *first_call(tree)]


def first_call(tree: Tree) -> list[Message]:
    alpha, beta = side_on_level(tree, 0).window(first_window(tree.settings))
    said = [msg("c (color) is 1 where MAX moves, and −1 where MIN does.")] if tree.settings.is_negamax else []
    if tree.settings.has_first_window:
        said.append(msg("The first call has α = {alpha} and β = {beta}.", alpha=alpha, beta=beta))
    return said
