"""What one step runs of the code, and the calls that are open after it."""

from collections import defaultdict
from typing import NamedTuple

from abgui.explain.code.listing import CodeLine, Job
from abgui.search import Backup, Closing, Descent, Halt, Opening, Reading, Step, Visit, Window
from abgui.tree import CHANCE, Kind, NodePath, Player


class Ran(NamedTuple):
    """The lines of one function that a step has gone through."""

    jobs: list[Job]
    left_by: Job | None = None  # the test that was met, if any


class StackFrame(NamedTuple):
    path: NodePath
    function: Kind | None
    best: object  # None for a leaf
    window: Window
    returned: object  # None until it has


class Moment(NamedTuple):
    at_work: Kind | None  # whose function the step ends in
    ran: dict[Kind | None, Ran]
    stack: list[StackFrame]  # from the root


def moment_of(step: Step, depth: int | None) -> Moment:
    """Work out the lines that a step runs, and the open calls. `depth` is the first call's, if the code counts it."""
    moment = _in_a_function_for_each_player(step, depth)
    if not step.visit.rules.settings.is_negamax:
        return moment
    jobs = [job for ran in moment.ran.values() for job in ran.jobs]
    last = moment.ran.get(moment.at_work, Ran([]))
    return Moment(None, {None: Ran(jobs, last.left_by)}, moment.stack)


def _in_a_function_for_each_player(step: Step, depth: int | None) -> Moment:
    visit = step.visit
    player = visit.kind if visit.searched else None
    stack = [_frame(each, step.number) for each in reversed([visit, *visit.ancestors()])]
    match step:
        case Backup():
            ran = _after_an_outcome(step) if player is CHANCE else _after_a_child(step)
            return Moment(player, {player: ran}, stack)
        case Reading():
            return Moment(None, _down_to(visit, step.number) | {None: _reading(visit, depth)}, stack)
        case Halt():
            return Moment(None, _down_to(visit, step.number), stack)
        case Opening() | Descent() if player:
            return Moment(player, _down_to(visit, step.number), stack)
    return Moment(player, {}, stack if isinstance(step, Closing) else [])


def _frame(visit: Visit, number: int) -> StackFrame:
    side = visit.side
    return StackFrame(
        visit.path,
        visit.kind if visit.searched else None,
        best=side.value(visit.best_at(number)) if visit.searched else None,
        window=side.window(visit.window_at(number)),
        returned=side.value(visit.returned) if visit.end <= number and not _is_empty(visit) else None,
    )


def _is_empty(visit: Visit) -> bool:
    return not visit.node.children and visit.node.score is None


def _down_to(visit: Visit, number: int) -> dict[Kind | None, Ran]:
    """The lines run on the way down. Where descents are not steps, a reading also enters the new nodes above it."""
    jobs: dict[Kind, list[Job]] = defaultdict(list)
    for each in (visit, *visit.ancestors()):
        if each.start == number and each.parent:
            jobs[each.parent.kind] += [Job.LOOP, Job.WORK_OUT_WINDOW]
        if each.start == number and each.searched:
            jobs[each.kind] += [Job.HEADING, Job.START]
    ran: dict[Kind | None, Ran] = {player: Ran(done) for player, done in jobs.items()}
    if visit.searched:
        call = Job.CALL_CHANCE if visit.kind is CHANCE else visit.kind.pick(Job.CALL_MAX, Job.CALL_MIN)
        ran[None] = Ran([call], left_by=call)
    return ran


def _reading(leaf: Visit, depth: int | None) -> Ran:
    if not leaf.is_estimate:
        job = Job.READ_LEAF
    elif leaf.depth == depth:
        job = Job.AT_THE_LIMIT
    else:
        job = Job.UNEXPLORED
    return Ran([job], left_by=job)


def _after_a_child(step: Backup) -> Ran:
    rules, player = step.visit.rules, step.visit.player
    jobs = [Job.KEEP_BEST]
    if rules.updates_first or not step.stops:
        jobs.append(Job.UPDATE)
    jobs.append(Job.CUT)
    tested = step.window.with_end(player, step.best)
    if step.stops and rules.crossed(tested.alpha, tested.beta):
        return Ran(jobs, left_by=Job.CUT)
    jobs.append(Job.END_OF_RANGE)
    if step.stops:
        return Ran(jobs, left_by=Job.END_OF_RANGE)
    return Ran(jobs if step.left else [*jobs, Job.RETURN])


def _after_an_outcome(step: Backup) -> Ran:
    jobs = [Job.KEEP_BEST, Job.CUT_BELOW]
    if step.stops and step.visit.stopped_by is Player.MAX:
        return Ran(jobs, left_by=Job.CUT_BELOW)
    jobs.append(Job.CUT_ABOVE)
    if step.stops:
        return Ran(jobs, left_by=Job.CUT_ABOVE)
    return Ran(jobs if step.left else [*jobs, Job.RETURN])


def is_lit(line: CodeLine, ran: Ran) -> bool:
    return line.job in ran.jobs and (line.job is ran.left_by or not line.is_under_test)
