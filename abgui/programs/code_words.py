"""The words for what a check of a student's program has found, and the step at which to show it."""

from itertools import compress

from abgui.analysis.program_check import deciding_step
from abgui.explain.steps import step_text
from abgui.explain.terms import name
from abgui.formats.writing import nested_lists
from abgui.programs.check_code import CodeReport, Departing, Fault, Finding
from abgui.programs.known_bugs import BUG_WORDS
from abgui.search import Step, Trace
from abgui.search.solving import TrueValues
from abgui.support.message import Count, Message, joined, msg, msg_n
from abgui.support.text import on_one_line
from abgui.tree import NodePath

_VERDICTS = {
    Fault.VALUE: msg("Your program returns a wrong value."),
    Fault.MOVE: msg("Your program does not return a best move."),
    Fault.LEAVES: msg("Your program’s answers are right, but it reads leaves that it could skip."),
    Fault.CRASH: msg("Your program does not get to an answer."),
    Fault.TIMEOUT: msg("Your program does not finish."),
}


def code_verdict(report: CodeReport) -> Message:
    return _VERDICTS[report.finding.fault] if report.finding else msg("Your program is right on every tree tried.")


def _in_common(trace: Trace, finding: Finding) -> int | None:
    """How many leaves the program reads as the search does, before it differs. None if it is not known to differ."""
    right = [leaf.path for leaf in trace.leaves_read]
    if not finding.leaves or list(finding.leaves) == right:
        return None
    pairs = enumerate(zip(finding.leaves, right, strict=False))
    return next((rank for rank, (theirs, ours) in pairs if theirs != ours), min(len(right), len(finding.leaves)))


def departing_step(trace: Trace, finding: Finding) -> Step:
    """The step at which the program leaves the search. With the same leaves, only its result is known to differ."""
    if finding.needless is not None and (cut := trace.skipping_cut(finding.needless, trace.last)):
        return cut
    rank = _in_common(trace, finding)
    if rank is None:
        return trace.steps[0 if finding.failure else trace.last]
    return deciding_step(trace, rank, list(finding.leaves[rank : rank + 1]))


def nodes_to_flag(trace: Trace, finding: Finding) -> tuple[NodePath | None, NodePath | None]:
    """The search's move or leaf, and the program's in its place."""
    if finding.fault is Fault.MOVE:
        return trace.best_line[:1], None if finding.move_index is None else (finding.move_index,)
    rank = _in_common(trace, finding)
    if finding.needless or rank is None:
        return None, finding.needless
    ours = trace.leaves_read[rank].path if rank < len(trace.leaves_read) else None
    return ours, finding.leaves[rank] if rank < len(finding.leaves) else None


def about_a_finding(trace: Trace, finding: Finding) -> list[Message]:
    """What the program did on the tree that it fails on, and what is right, a paragraph for each point."""
    if finding.failure:
        return [finding.failure.in_words]
    said = [joined(" ", _about_the_answer(trace, finding))] if finding.fault is not Fault.LEAVES else []
    if finding.stops_at is not None:
        early = msg("It stops too soon: it evaluates {node}, which is not a leaf, and gets 0 for it.")
        said.append(early.fill(node=name(trace, finding.stops_at)))
    if finding.bug:
        known = msg("One known bug gives exactly what your program gave, on every tree tried. {bug}")
        said.append(known.fill(bug=BUG_WORDS[finding.bug]))
    if reading := _about_the_reading(trace, finding):
        said.append(joined(" ", reading))
    return said


def _about_the_answer(trace: Trace, finding: Finding) -> list[Message]:
    root, values = trace.root, TrueValues(trace.tree)
    worth = [values.of(child, 1) for child in trace.tree.root.children]
    best = [_move(trace, (index,)) for index, value in enumerate(worth) if value == root.value]
    if finding.fault is Fault.VALUE:
        said = [
            msg(
                "It returns {given}, but the root is worth {value}.",
                given=on_one_line(finding.value or ""),
                value=root.value,
            )
        ]
    elif finding.move_index is not None:
        chosen = msg("It chooses {move}, which is worth {worth}.", worth=worth[finding.move_index])
        said = [chosen.fill(move=_move(trace, (finding.move_index,)))]
    elif finding.move == "None" and finding.value is None:
        said = [msg("It returns None. Check that it ends with a return, and that what it returns has been set.")]
    elif finding.move:
        said = [
            msg("It returns {given} as its move, which is not a move of the root.", given=on_one_line(finding.move))
        ]
    else:
        said = [msg("On this tree it returns no move.")]
    if finding.fault is Fault.MOVE:
        right = msg_n(
            "The best move is {moves}, worth {value}.", "The best moves are {moves}, worth {value}.", len(best)
        )
        said.append(right.fill(moves=best, value=root.value))
    if finding.returning_line:
        said.append(msg("Your program returns its answer at line {line}.", line=finding.returning_line))
    return said


def _move(trace: Trace, path: NodePath) -> object:
    label = trace.tree[path].move
    return joined(" ", [name(trace, path), label]) if label else name(trace, path)


def _about_the_reading(trace: Trace, finding: Finding) -> list[Message]:
    rank = finding.leaves.index(finding.needless) if finding.needless else _in_common(trace, finding)
    if rank is None:
        return [msg("It reads the same leaves as the search.")] if finding.leaves else []
    theirs = finding.leaves[rank] if rank < len(finding.leaves) else None
    lines = finding.lines[rank] if finding.lines else Departing()
    if theirs is not None and not trace.visit_at(theirs, trace.last):
        said = [msg("It reads {leaf}, which the search skips.", leaf=name(trace, theirs))]
        return said + ([msg("It reads it at line {line}.", line=lines.reading_line)] if lines.reading_line else [])
    rank = min(rank, len(trace.leaves_read) - 1)
    ours = trace.leaves_read[rank].path
    if ours in finding.leaves:
        return [msg("It reads the leaves in another order than the search.")]
    said = [msg("It never reads {leaf}, which the search does.", leaf=name(trace, ours))]
    since = trace.leaves_read[rank - 1].start if rank else 0
    is_its_own_cut = not any(since < cut.number <= trace.leaves_read[rank].start for cut in trace.cuts)
    if lines.leaving_line and is_its_own_cut:
        said.append(msg("Just before, it leaves its loop at line {line}.", line=lines.leaving_line))
    return said


def the_step_in_words(trace: Trace, step: Step) -> Message:
    return msg("The search, at step {number}: {text}", number=step.number, text=step_text(trace, step))


def where_it_fails(finding: Finding) -> list[Message]:
    if not (tree := finding.tree_at_fault):
        return []
    where = msg("The smallest tree that it fails on, where {player} starts: {tree}")
    said = [where.fill(player=tree.first_player.name, tree=nested_lists(tree.root))]
    return said + ([msg("That is the position {board}.", board=tree.root.board)] if tree.root.board else [])


def what_was_tried(report: CodeReport) -> list[Message]:
    """For a program that has passed."""
    counts = {"trees": Count(report.trees), "leaves": Count(report.most_leaves)}
    tried = msg(
        "It was run on {trees} trees of up to {leaves} leaves, with ties, negative values, odd and even depths, "
        "and positions that are reached twice."
    )
    if report.is_its_own_game:
        tried = msg("It was run on {trees} positions of its own game, with up to {leaves} ways to play on.")
    elif report.is_cut_short:
        tried = msg("It is slow, so it was run on only the {trees} smallest trees, of up to {leaves} leaves.")
    things = (msg("its value"), msg("its move"), msg("the leaves that it reads"))
    checked = compress(things, (report.gives_a_value, report.gives_a_move, report.leaves_are_checked))
    said = [tried.fill(**counts), msg("abgui checked {things}.", things=list(checked))]
    if report.own_depth:
        said.append(msg("It always stops at depth {depth}, so it was given no deeper tree.", depth=report.own_depth))
    if report.is_plain_minimax:
        said.append(msg("It was checked as plain minimax, which need not cut."))
    elif not report.leaves_are_checked:
        said.append(msg("Whether it cuts was not checked."))
    trusted = msg("Your own game and your estimate were not tested, nor a depth limit above the leaves.")
    if report.is_its_own_game:
        trusted = msg("Its rules were taken on trust: a mistake in winner or utility would not show here.")
    return [joined(" ", said), trusted]


def about_printing(report: CodeReport) -> list[Message]:
    line = report.printing_line
    said = msg("Your program prints, at line {line}. That is not shown: only what it returns counts.", line=line)
    return [said] if line else []
