"""Runs a student's function on many trees, and judges its value, its move and the leaves that it reads."""

import re
import time
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from math import inf
from pathlib import Path
from typing import NamedTuple

from abgui.programs.calls import Invocation, checked, names_used
from abgui.programs.guest import SECONDS_A_CALL, SECONDS_TO_LOAD, Failure, Guest, GuestFailure, Json
from abgui.programs.known_bugs import STYLES, Bug, CodingStyle, Imitation, imitations_of, true_value
from abgui.programs.trial_trees import (
    Nested,
    height_of,
    leaves_in,
    made_positive,
    node_of,
    smaller_trees,
    subtree,
    trial_trees,
)
from abgui.support.message import Refusal, joined, msg
from abgui.support.progress import one_step
from abgui.tree import Algorithm, CutRule, NodePath, ReadingOrder, Settings, Tree

MOST_SECONDS = 30  # A file that is slow to load is tried on fewer trees.
_MEANT_TO_CUT = re.compile(r"(?i)alpha|beta|prun|élag|elag")
_UNSUITABLE = {
    "unknown-name": msg(
        "The position has no “{text}”. Say what it stands for, with the replacement position.{text}=NAME, where NAME "
        "is children, moves, next_state, push, pop, is_terminal, evaluate or turn. If a function of yours uses it to "
        "score a position, replace that function with evaluate."
    ),
    "unknown-in-game": msg(
        "The game has no “{text}”. It has initial, to_move, actions, result, is_terminal and utility."
    ),
    "unknown-alias": msg("“{text}” is not one of the position’s usual names."),
    "indexed": msg(
        "The position is used as a list or a grid, which it is not. For nested lists, call it with tree. "
        "Otherwise set your game’s functions to ones that use the position, such as moves=lambda p: p.moves()."
    ),
}


class Fault(StrEnum):
    VALUE = "value"
    MOVE = "move"
    LEAVES = "leaves"
    CRASH = "crash"
    TIMEOUT = "timeout"


def fault_of(failure: Failure) -> Fault:
    return Fault.TIMEOUT if failure.kind == "timeout" else Fault.CRASH


class Departing(NamedTuple):
    """Where a program's reading of the leaves first differs from the search's, in its file."""

    reading_line: int | None = None
    leaving_line: int | None = None  # of the loop that it last left, before it read another leaf


class Finding(NamedTuple):
    """The smallest tree that a program fails on, and what it does there."""

    fault: Fault
    tree: Tree | None  # Under the conventions that the program seems to follow. None if its own game breaks down.
    failure: Failure | None = None
    value: str | None = None  # as Python writes them. None for what the call does not give.
    move: str | None = None
    move_index: int | None = None
    leaves: Sequence[NodePath] = ()  # in the order read. Empty if that is not known.
    needless: NodePath | None = None
    stops_at: NodePath | None = None  # an inner node that it evaluates, and never looks under
    bug: Bug | None = None
    returning_line: int | None = None
    lines: Sequence[Departing] = ()  # for each count of leaves read so far

    @property
    def tree_at_fault(self) -> Tree | None:
        """The tree, unless the file broke down before it was given one."""
        return None if self.failure and self.failure.is_loading else self.tree


class CodeReport(NamedTuple):
    finding: Finding | None
    trees: int  # that were tried
    most_leaves: int
    gives_a_value: bool = False
    gives_a_move: bool = False
    leaves_are_checked: bool = False
    is_plain_minimax: bool = False
    is_its_own_game: bool = False
    is_cut_short: bool = False
    own_depth: int | None = None  # at which it always stops. Taller trees were left out.
    printing_line: int | None = None


class _Run(NamedTuple):
    tree: Nested
    things: list[Json]  # what was returned: one thing, or the parts of a pair
    reads: list[tuple[NodePath, tuple[int, ...]]] | None  # each with the lines that read it
    failure: Failure | None = None


class _Meaning(NamedTuple):
    """Which of the things returned is the value, and which the move."""

    value: int | None
    move: int | None
    move_is_an_index: bool = False

    def move_of(self, run: _Run) -> int | None:
        if self.move is None or self.move >= len(run.things):
            return None
        thing, children = run.things[self.move], run.tree
        assert isinstance(children, list)
        if "number" not in thing:
            return thing["move"] if thing["move"] in range(len(children)) else None
        among = list(range(len(children))) if self.move_is_an_index else children  # A leaf is its own number.
        return among.index(thing["number"]) if thing["number"] in among else None

    def value_of(self, run: _Run) -> float | None:
        return run.things[self.value].get("number") if self.value is not None and self.value < len(run.things) else None

    def fault_in(self, run: _Run) -> Fault | None:
        if run.failure:
            return fault_of(run.failure)
        right, move = true_value(run.tree), self.move_of(run)
        if self.value is not None and self.value_of(run) != right:
            return Fault.VALUE
        if self.move is not None and (move is None or true_value(subtree(run.tree, (move,)), False) != right):
            return Fault.MOVE
        return None


def _meaning_of(runs: Sequence[_Run]) -> _Meaning:
    """The meaning under which the most answers are right. A number may be a value or a move's index."""
    answered = [run for run in runs if not run.failure]
    count = max((len(run.things) for run in answered), default=1)
    if count > 2:
        raise Refusal(msg("The call gives more than a value and a move. Keep only those, as with search(…)[:2]."))
    meanings = [_Meaning(0, 1), _Meaning(1, 0), _Meaning(0, 1, True), _Meaning(1, 0, True)]
    if count < 2:
        has_numbers = any("number" in thing for run in answered for thing in run.things)
        meanings = (
            [_Meaning(0, None), _Meaning(None, 0), _Meaning(None, 0, True)] if has_numbers else [_Meaning(None, 0)]
        )

    def fit(meaning: _Meaning) -> int:
        """A value counts for its being a number too, so that a wrong one is not taken for the move."""
        if count < 2:
            return sum(meaning.fault_in(run) is None for run in answered)
        values = [meaning.value_of(run) for run in answered]
        right = sum(value == true_value(run.tree) for value, run in zip(values, answered, strict=True))
        return right + len(values) - values.count(None) + sum(meaning.move_of(run) is not None for run in answered)

    # A lone number is a move only if it could be one on every tree, and is not always the same.
    numbers = [run for run in answered if count < 2 and any("number" in thing for thing in run.things)]
    if len({repr(run.things) for run in numbers}) == 1:
        return meanings[0]
    return max((each for each in meanings if each.value == 0 or None not in map(each.move_of, numbers)), key=fit)


def _evaluated_too_soon(run: _Run) -> list[NodePath]:
    """The inner nodes that a run evaluates without reading anything under them."""
    read = [path for path, _ in run.reads or ()]
    inner = [path for path in read if isinstance(subtree(run.tree, path), list)]
    return [path for path in inner if max(map(len, read)) == len(path)]


def _constant_depth(runs: Sequence[_Run]) -> int | None:
    """The depth limit that is written into a program, if it has one. One that looks at one move only is a bug."""
    stops = [(height_of(run.tree), {len(path) for path in _evaluated_too_soon(run)}) for run in runs if not run.failure]
    depth = min((min(depths) for _, depths in stops if depths), default=0)
    return depth if depth > 1 and all(depths == {depth} for height, depths in stops if height > depth) else None


def _refuse_what_cannot_be_judged(runs: Sequence[_Run], meaning: _Meaning) -> None:
    """Some right programs return a count beside their value, or take the depth off it to win sooner."""
    if meaning.value is None or any(run.failure for run in runs):
        return
    gaps = [
        (meaning.value_of(run), true_value(run.tree), height_of(run.tree)) for run in runs if leaves_in(run.tree) < 4
    ]
    if all(given in (right - height, right + height) for given, right, height in gaps if height < 4):
        said = msg(
            "Its values differ from the trees’ by the depth, as when a sooner win scores more. "
            "That cannot be checked here, so take it out while you check."
        )
        raise Refusal(said)
    others = [run.things[meaning.move] for run in runs if meaning.move is not None and len(run.things) == 2]
    are_moves = sum(meaning.move_of(run) is not None for run in runs) > len(runs) / 2
    if others and not are_moves and all("number" in thing for thing in others):
        said = msg("The call also gives a number that is no move. Keep only the value: end the call with [{index}].")
        raise Refusal(said.fill(index=meaning.value))


def check_code(
    file: Path, invocation: Invocation, python: str | None = None, algorithm: Algorithm | None = None
) -> CodeReport:
    """A program that never cuts is taken for plain minimax, unless its words or the `algorithm` say otherwise."""
    invocation = checked(invocation)
    with Guest("abgui_check.py", file, python) as guest:
        return _Check(guest, invocation, algorithm).report()


class _Check:
    def __init__(self, guest: Guest, invocation: Invocation, algorithm: Algorithm | None) -> None:
        self._guest, self._invocation, self._algorithm = guest, invocation, algorithm
        self._words: set[str] = set()
        self._is_touched = False
        self._printing_line: int | None = None
        self._ask("prepare", **invocation._asdict(), load_seconds=SECONDS_TO_LOAD, seconds=SECONDS_A_CALL)
        self._runs = list(self._run_all())
        self._is_cut_short = len(self._runs) < len(trial_trees())
        self._own_depth = None if "depth" in names_used(invocation) else _constant_depth(self._runs)
        if self._own_depth:
            self._runs = [run for run in self._runs if height_of(run.tree) <= self._own_depth]
        self._meaning = _meaning_of(self._runs)
        _refuse_what_cannot_be_judged(self._runs, self._meaning)

    def _ask(self, do: str, **arguments: object) -> Json:
        is_loaded = self._is_touched or bool(self._words)
        try:
            return self._guest.ask(do, 2 * SECONDS_A_CALL + (0 if is_loaded else SECONDS_TO_LOAD), **arguments)
        except GuestFailure as error:
            failure = error.failure
            if failure.is_the_programs:
                raise
            said = _UNSUITABLE.get(failure.kind, msg("The call cannot be made: {text}"))
            raise Refusal(failure.placed(said.fill(text=failure.text))) from None

    def _run(self, tree: Nested) -> _Run:
        try:
            answer = self._ask("run", tree=tree)
        except GuestFailure as error:
            return _Run(tree, [], None, error.failure)
        self._words.update(answer["words"])
        self._is_touched |= answer["is_touched"]
        self._printing_line = answer["printing_line"]
        reads = answer["reads"] and [(tuple(path), tuple(lines)) for path, lines in answer["reads"]]
        return _Run(tree, answer["things"], reads)

    def _run_all(self) -> Iterator[_Run]:
        trees, deadline = trial_trees(), time.monotonic() + MOST_SECONDS
        for done, tree in enumerate(trees):
            with one_step(done, len(trees)):
                run = self._run(tree)
            yield run
            if run.failure or time.monotonic() > deadline:
                return

    def report(self) -> CodeReport:
        runs, meaning = self._runs, self._meaning
        answers = {repr(run.things) for run in runs}
        if not (self._is_touched or len(answers) > 1 or runs[-1].failure):
            said = msg("The call never looks at the tree, and always gives {result}.", result=_text_of(runs[0]))
            raise Refusal(joined(" ", [said, msg("Check that your function uses what it is given.")]))
        failing = next(filter(meaning.fault_in, runs), None) or next(filter(self._needless_leaf, runs), None)
        return CodeReport(
            self._finding(self._smallest(failing)) if failing else None,
            len(runs),
            max(leaves_in(run.tree) for run in runs),
            gives_a_value=meaning.value is not None,
            gives_a_move=meaning.move is not None,
            leaves_are_checked=any(run.reads for run in runs) and not self._is_plain_minimax,
            is_plain_minimax=self._is_plain_minimax,
            is_cut_short=self._is_cut_short,
            own_depth=self._own_depth,
            printing_line=self._printing_line,
        )

    @cached_property
    def _lines_that_order(self) -> set[tuple[int, ...]]:
        """The lines that evaluate inner nodes too. A program may have some only to choose the order of its moves."""
        reads = ((run.tree, path, lines) for run in self._runs for path, lines in run.reads or ())
        return {lines for tree, path, lines in reads if isinstance(subtree(tree, path), list)}

    def _leaves(self, run: _Run) -> list[NodePath]:
        """The leaves that the search itself has read, each once, in order."""
        reads = [(path, lines) for path, lines in run.reads or () if not isinstance(subtree(run.tree, path), list)]
        own = [path for path, lines in reads if lines not in self._lines_that_order]
        return list(dict.fromkeys(own or [path for path, _ in reads]))

    @cached_property
    def _is_plain_minimax(self) -> bool:
        if self._algorithm:
            return self._algorithm is Algorithm.MINIMAX
        texts = [self._invocation.call, *self._words]
        has_a_window = bool(re.search(r"-\s*inf", texts[0])) or any(map(_MEANT_TO_CUT.search, texts))
        watched = [run for run in self._runs if run.reads]
        return (
            bool(watched) and not has_a_window and all(len(self._leaves(run)) == leaves_in(run.tree) for run in watched)
        )

    def _needless_leaf(self, run: _Run) -> NodePath | None:
        """The first leaf read that no right program would read, if it took the children in this one's order."""
        leaves = self._leaves(run)
        if self._is_plain_minimax or not leaves:
            return None
        ranks: dict[NodePath, int] = {}
        for rank, leaf in reversed(list(enumerate(leaves))):
            ranks |= {leaf[:depth]: rank for depth in range(len(leaf) + 1)}
        needless = leaves
        for style in STYLES:
            if needless and not style.ties_cut:
                allowed = set(Imitation(style, rank=lambda path: ranks.get(path, len(leaves))).run(run.tree).leaves)
                needless = [leaf for leaf in needless if leaf not in allowed]
        return needless[0] if needless else None

    def _fault_in(self, run: _Run) -> Fault | None:
        return self._meaning.fault_in(run) or (Fault.LEAVES if self._needless_leaf(run) else None)

    def _smallest(self, run: _Run) -> _Run:
        """Take branches away for as long as the same fault shows. Every tree of up to 3 leaves has been tried."""
        fault = self._fault_in(run)
        for tree in smaller_trees(run.tree) if leaves_in(run.tree) > 3 else ():
            if self._guest.is_running and self._fault_in(smaller := self._run(tree)) is fault:
                return self._smallest(smaller)
        if self._guest.is_running and self._fault_in(plainer := self._run(made_positive(run.tree))) is fault:
            return plainer
        return run

    def _finding(self, run: _Run) -> Finding:
        fault, meaning = self._fault_in(run), self._meaning
        assert fault
        finding = Finding(fault, Tree(node_of(run.tree), settings=self._settings()), run.failure)
        if run.failure:
            return finding
        texts = [None if at is None else run.things[at]["text"] if at < len(run.things) else "" for at in meaning[:2]]
        finding = finding._replace(
            value=texts[0],
            move=texts[1],
            move_index=meaning.move_of(run),
            leaves=self._leaves(run),
            needless=self._needless_leaf(run) if fault is Fault.LEAVES else None,
            stops_at=next(iter(_evaluated_too_soon(run)), None),
            bug=self._only_bug([run, *reversed(self._runs)]),
        )
        return self._with_its_lines(finding, run)

    def _with_its_lines(self, finding: Finding, run: _Run) -> Finding:
        try:
            answer = self._ask("follow", tree=run.tree)
        except GuestFailure:
            return finding
        paths = [tuple(path) for path, _ in answer["reads"]]
        if [path for path, _ in run.reads or ()] != paths:
            return finding._replace(returning_line=answer["returning_line"])
        firsts = [*(paths.index(leaf) for leaf in finding.leaves), len(paths)]
        lines = []
        for before, at in zip([-1, *firsts], firsts, strict=False):
            left = [line for count, line in answer["exits"] if before < count <= at]
            reading = answer["reads"][at][1] if at < len(paths) else []
            lines.append(Departing(reading[0] if reading else None, left[-1] if left else None))
        return finding._replace(returning_line=answer["returning_line"], lines=lines)

    def _settings(self) -> Settings:
        """The conventions under which the search reads most often as the program does."""
        runs = [run for run in self._runs if leaves_in(run.tree) <= 3 and height_of(run.tree) <= 3]
        small = [(run.tree, leaves) for run in runs if (leaves := self._leaves(run))]
        is_backwards = 2 * sum(leaves[0][0] > 0 for _, leaves in small) > len(small)

        def matches(ties_cut: bool) -> int:
            search = Imitation(CodingStyle(ties_cut, "best"), rank=(lambda path: -path[-1]) if is_backwards else None)
            return sum(search.run(tree).leaves == leaves for tree, leaves in small)

        # A program that cuts too little looks like one that spares ties, but only one of those is a convention.
        spares_ties = matches(False) > matches(True)
        return Settings(
            algorithm=Algorithm.MINIMAX if self._is_plain_minimax else Algorithm.ALPHABETA,
            order=ReadingOrder.RTL if is_backwards else ReadingOrder.LTR,
            cut=CutRule.GT if spares_ties else CutRule.GE,
        )

    def _only_bug(self, runs: Sequence[_Run]) -> Bug | None:
        """The known bug that gives just what the program gave on every tree, if no other does."""
        answered = [run for run in runs if not run.failure]

        def does_as(imitation: Imitation, run: _Run) -> bool:
            value, move, leaves = imitation.run(run.tree)
            is_the_value = self._meaning.value is None or _as_infinite(self._meaning.value_of(run)) == value
            is_the_move = self._meaning.move is None or self._meaning.move_of(run) == move
            return bool(is_the_value and is_the_move and (not run.reads or self._leaves(run) == leaves))

        fitting = [
            bug for bug in Bug if any(all(does_as(each, run) for run in answered) for each in imitations_of(bug))
        ]
        return fitting[0] if len(fitting) == 1 else None


def _as_infinite(number: float | None) -> float | None:
    """Programs write ±∞ as a number that is larger than any leaf."""
    return number * inf if number and abs(number) > 50 else number


def _text_of(run: _Run) -> str:
    texts = [thing["text"] for thing in run.things]
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"
