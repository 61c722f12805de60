"""Marks a whole tree filled in by a student, carrying each mistake forward as a teacher does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from abgui.analysis.departures import Departure, search_with, setting_that_allows
from abgui.exercises.marking.diagnosis import OwnFigures, as_meant, extra_cut, missed_cut, wrong_value, wrong_window_end
from abgui.exercises.marking.mistakes import Diagnosis, MistakeKind, diagnosis_of_kind
from abgui.exercises.marking.negamax import with_unsigned_leaves
from abgui.exercises.marking.other_courses import OtherCourse, other_courses
from abgui.exercises.marking.rule import ValueAnswer, in_order, is_as_good, right_value_answers
from abgui.exercises.marking.tree_answer import Consequence, Marks, Mistake, NodePart, TreeAnswer
from abgui.explain.terms import LETTERS, name, statement, window_end
from abgui.search import Relation, Trace, Visit, Window
from abgui.search.outcomes import NO_OUTCOME_YET
from abgui.search.solving import solve_if_possible
from abgui.search.steps import last_backup
from abgui.support.message import Message, formula, joined, msg
from abgui.tree import CHANCE, NodePath, Player, Tree, Value
from abgui.tree.edits import set_player, set_probabilities
from abgui.tree.probabilities import shares_of
from abgui.tree.tree import is_within
from abgui.tree.values import is_finite

_NO_WORDS = Diagnosis(formula(""))


def mark_tree(trace: Trace, tree_answer: TreeAnswer) -> Marks:
    """Mark each answer, then look at them together: one misunderstanding may explain all that is wrong.

    The answers, and the marks' numbers, are from MAX's side.
    """
    # Where two conventions allow an answer, the one that the rest of the tree follows is named.
    can_be_set = not tree_answer.is_from_a_sheet  # whether the student can choose other conventions
    courses = sorted(other_courses(trace, can_be_set), key=lambda course: _unexplained(course.trace, tree_answer).wrong)
    marks = _mark_each_answer(trace, tree_answer, courses)
    if not marks.mistakes or all(mistake.diagnosis.is_convention for mistake in marks.mistakes):
        return marks
    for diagnosis in _one_cause(trace, tree_answer, marks, can_be_set):
        first, *others = marks.mistakes
        following = [*marks.consequences, *(Consequence(other.path, other.part) for other in others)]
        return replace(
            marks, mistakes=[first._replace(diagnosis=diagnosis)], consequences=following, has_one_cause=True
        )
    in_this_course = _mark_each_answer(trace, tree_answer)
    if kind := _common_kind(in_this_course):
        return replace(in_this_course, common_kind=kind)
    return marks


def mark_without_words(trace: Trace, tree_answer: TreeAnswer) -> Marks:
    """Only which answers are mistakes, and which follow from them. It is several times quicker, for a whole class."""
    marks = _unexplained(trace, tree_answer)
    return replace(marks, has_one_cause=bool(marks.mistakes) and any(_one_cause(trace, tree_answer, marks, False)))


def _one_cause(trace: Trace, tree_answer: TreeAnswer, marks: Marks, can_be_set: bool) -> Iterator[Diagnosis]:
    """Each misunderstanding under which the whole tree is right."""
    if trace.tree.settings.is_negamax and marks.wrong > 1:
        if _is_all_right(trace, tree_answer.from_the_other_side(trace.tree)):
            said = msg("Your numbers are all from MAX’s side. In negamax, those of a MIN node have the other sign.")
            yield diagnosis_of_kind(said, MistakeKind.SIGN_FORGOTTEN)
        theirs = solve_if_possible(with_unsigned_leaves(trace.tree))
        if theirs and _is_all_right(theirs, tree_answer):
            said = msg("You forgot the sign at the leaves. Where MIN would move next, a leaf returns its opposite.")
            yield diagnosis_of_kind(said, MistakeKind.SIGN_FORGOTTEN)
    for theirs, diagnosis in _misreadings(trace, marks, can_be_set):
        if _is_all_right(theirs, tree_answer):
            yield diagnosis


def _unexplained(trace: Trace, tree_answer: TreeAnswer) -> Marks:
    return _Marker(trace, tree_answer, explains=False).marked()


def _is_all_right(trace: Trace, tree_answer: TreeAnswer) -> bool:
    """True if this search gives every answer. Most searches fail on one of the first values."""
    values = _as_meant(trace, tree_answer).values.items()
    if not all((visit := trace.visit_at(path, trace.last)) and is_right(visit, answer) for path, answer in values):
        return False
    return _unexplained(trace, tree_answer).wrong == 0


def _mark_each_answer(trace: Trace, tree_answer: TreeAnswer, courses: Sequence[OtherCourse] = ()) -> Marks:
    """Mark each value, α, β and cut. An answer that is right in one of the other `courses` is told so."""
    return _Marker(trace, tree_answer, courses).marked()


def _as_meant(trace: Trace, tree_answer: TreeAnswer) -> TreeAnswer:
    """A copy with exact numbers for rounded ones, and with every branch that a cut skips marked as cut."""
    exact = replace(tree_answer.copy(), cuts=tree_answer.skipped(trace.tree))
    if not trace.tree.has_chance:
        return exact
    for path, answer in tree_answer.values.items():
        if visit := trace.visit_at(path, trace.last):
            exact.values[path] = _value_as_meant(trace, visit, answer)
    for (path, player), written in tree_answer.ends.items():
        if visit := trace.visit_at(path, trace.last):
            exact.ends[path, player] = as_meant(trace, written, _last_end(visit, player))
    return exact


def _value_as_meant(trace: Trace, visit: Visit, answer: ValueAnswer) -> ValueAnswer:
    for right in right_value_answers(visit, bare_number_will_do=True):
        if is_as_good(in_order(answer), right, may_be_rounded=trace.tree.has_chance):
            return right
    ends = [bound.value for bound in visit.known]
    return tuple(Relation(sign, as_meant(trace, value, *ends)) for sign, value in answer)


def _last_end(visit: Visit, player: Player) -> Value:
    return visit.window_at(visit.end).end(player)


def is_right(visit: Visit, answer: ValueAnswer) -> bool:
    """True if this is right for a node of a whole tree, where the bare number that the search returns will do."""
    return in_order(answer) in right_value_answers(visit, bare_number_will_do=True)


class _Marker:
    """Walks the student's tree. What is wrong, but follows from their own figures, is no new mistake.

    The one search cannot make this walk, which obeys the student's cuts and numbers. It only lends its rules.
    """

    def __init__(
        self, trace: Trace, tree_answer: TreeAnswer, courses: Sequence[OtherCourse] = (), *, explains: bool = True
    ) -> None:
        self._trace = trace
        self._courses = courses
        self._explains = explains
        self._answers = _as_meant(trace, tree_answer)
        self._rules = trace.recording.rules
        self._told: set[MistakeKind | None] = set()  # the other conventions that have been named
        self.marks = Marks()

    def marked(self) -> Marks:
        self.follow((), self._trace.root.received)
        return self.marks

    def follow(self, path: NodePath, received: Window) -> Value:
        """Marks a subtree, and gives the number that the student took from it."""
        self.marks.received[path] = received
        self.marks.taken[path] = self._follow(path, received)
        return self.marks.taken[path]

    def _follow(self, path: NodePath, received: Window) -> Value:
        node, player = self._trace.tree[path], self._trace.tree.player(path)
        if node.score is not None:
            return node.score
        visit = self._trace.visit_at(path, self._trace.last)
        if player is CHANCE:
            return self._follow_chance(path, visit, received)
        inherited = received.end(player.other)
        is_inherited_written = (path, player.other) in self._answers.ends
        if is_inherited_written:  # One that is missing is found so only on leaving the node.
            self._mark_end(visit, player.other, follows=[inherited])
        written = self._answers.ends.get((path, player.other), inherited)
        window = received.with_end(player.other, written)

        best = player.worst
        kept = window  # as it was before the last child searched
        stopped = has_wrong_cut = False
        children = self._children(path)
        for rank, child in enumerate(children):
            has_wrong_cut |= self._mark_edge(visit, children, rank, stopped=stopped, has_wrong_cut=has_wrong_cut)
            if self._gives_nothing(child):
                continue
            best = player.better(best, self.follow(child, window))
            kept, window = window, window.with_end(player, player.better(window.end(player), best))
            stopped = self._rules.stops(player, best, window.end(player.other))

        stopped_with = kept.end(player) if stopped and self._rules.settings.tests_first else None
        value = self._mark_value(path, visit, best, OwnFigures(received, stopped_with))
        own_ends = [kept.end(player)] if self._rules.settings.tests_first else []
        if stopped_with is None or has_wrong_cut or value != best:
            # It may follow from their children, from the value that they wrote, or from that as it is returned.
            own_ends += [window.end(player), player.better(received.end(player), value)]
            if self._rules.settings.clamps:
                own_ends.append(inherited)
        self._mark_end(visit, player, follows=own_ends)
        if not is_inherited_written:
            self._mark_end(visit, player.other, follows=[])
        own_end = self._answers.ends.get((path, player))
        if self._is_not_asked(path) and own_end is not None and own_end not in own_ends and is_finite(own_end):
            return own_end  # It is all that tells what they made of this node.
        return value

    def _is_not_asked(self, path: NodePath) -> bool:
        return self._answers.is_from_a_sheet and path not in self._answers.values

    def _first_written_under(self, top: NodePath) -> NodePath | None:
        written = {*self._answers.values, *(path for path, _ in self._answers.ends)}
        return min((path for path in written if is_within(path, top)), default=None)

    def _follow_chance(self, path: NodePath, visit: Visit | None, received: Window) -> Value:
        tree, settings = self._trace.tree, self._rules.settings
        for player in Player:
            self._mark_end(visit, player, follows=[received.end(player)])
            received = received.with_end(player, self._answers.ends.get((path, player), received.end(player)))

        shares, outcome = shares_of(tree[path]), NO_OUTCOME_YET
        total: Value = 0
        carried: Value = 0
        stopped = has_wrong_cut = False
        children = self._children(path)
        for rank, child in enumerate(children):
            has_wrong_cut |= self._mark_edge(visit, children, rank, stopped=stopped, has_wrong_cut=has_wrong_cut)
            outcome = outcome.followed_by(total, shares.of(tree[child]))
            if self._gives_nothing(child):
                continue
            window = self._rules.window_for(outcome, received)
            value = self.follow(child, window)
            if is_finite(value):  # Otherwise a mistake has been marked there, and nothing follows from it.
                rival = self._rules.refuted_by(value, window)
                stopped, total = rival is not None, outcome.total(value)
                carried = outcome.average(value, settings.best_possible(rival)) if rival else total
        answer = self._answers.values.get(path)
        # After a wrong cut, no one number would follow. Practice lets any pass, but points must not.
        if has_wrong_cut and answer and not self._answers.is_from_a_sheet:
            carried = answer[-1].value
        return self._mark_value(path, visit, carried, OwnFigures(received))

    def _gives_nothing(self, child: NodePath) -> bool:
        """Whether the student has cut this child off, or can take no number from it since all its leaves are empty."""
        node = self._trace.tree[child]
        return child in self._answers.cuts or (node.empty == node.leaves and child not in self._answers.values)

    def _children(self, path: NodePath) -> list[NodePath]:
        return [(*path, index) for index in self._rules.in_order(range(len(self._trace.tree[path].children)))]

    def _mark_edge(
        self, visit: Visit | None, children: list[NodePath], rank: int, *, stopped: bool, has_wrong_cut: bool
    ) -> bool:
        """Mark the edge to one child, and return True if it is wrongly cut or wrongly left.

        `stopped` is whether the student's own figures call for a cut.
        """
        if stopped and not self._answers.has_cuts and self._first_written_under(children[rank]) is None:
            self._answers.cuts.add(children[rank])
        is_marked = children[rank] in self._answers.cuts
        is_wrong = visit is not None and is_marked != (rank >= visit.searched)
        if visit and not has_wrong_cut:  # A cut is one answer, however many edges it has.
            if is_wrong:
                self._mark_wrong_cut(visit, children, rank, follows=is_marked == stopped)
            elif rank == visit.searched:
                self.marks.right += 1
        if is_marked:
            self._mark_under_cut(children[rank])
        return is_wrong

    def _mistake(self, path: NodePath, part: NodePart, diagnosis: Diagnosis, *more: Message) -> None:
        words = joined(" ", [diagnosis.words, *more])
        self.marks.mistakes.append(Mistake(path, part, diagnosis._replace(words=words)))

    def _wrong_answer(
        self, path: NodePath, part: NodePart, diagnosis: Diagnosis, is_right_at: Callable[[Visit], bool], *more: Message
    ) -> None:
        """Record a mistake. If another course would take the answer, say that instead, and only the first time."""
        for course in self._courses:
            visit = course.trace.visit_at(path[:-1] if part is NodePart.CUT else path, course.trace.last)
            if visit and is_right_at(visit) and (part is NodePart.CUT or self._has_the_cuts_of(course, path)):
                if course.diagnosis.kind in self._told:
                    self._consequence(path, part)
                else:
                    self._told.add(course.diagnosis.kind)
                    kinds = course.diagnosis.possible_kinds | diagnosis.possible_kinds
                    self._mistake(path, part, course.diagnosis._replace(possible_kinds=kinds), *more)
                return
        self._mistake(path, part, diagnosis, *more)

    def _has_the_cuts_of(self, course: OtherCourse, top: NodePath) -> bool:
        """True if that course skips all that the student cut under `top`. If not, its number there is a coincidence."""
        paths = (path for path in self._answers.cuts if is_within(path, top))
        return not any(course.trace.visit_at(path, course.trace.last) for path in paths)

    def _consequence(self, path: NodePath, part: NodePart) -> None:
        self.marks.consequences.append(Consequence(path, part))

    def _plain(self, path: NodePath, sentence: Message, kind: MistakeKind | None = None) -> Diagnosis:
        words = sentence.fill(node=name(self._trace, path))
        return diagnosis_of_kind(words, kind) if kind else Diagnosis(words)

    def _mark_wrong_cut(self, visit: Visit, children: list[NodePath], rank: int, *, follows: bool) -> None:
        """Record that the child of this rank is cut and should not be, or the other way round."""
        child = children[rank]
        is_marked = child in self._answers.cuts
        if follows:
            self._consequence(child, NodePart.CUT)
            return
        if not self._explains:
            self._mistake(child, NodePart.CUT, _NO_WORDS)
            return
        if is_marked:
            diagnosis = extra_cut(self._trace, visit, children[rank:], can_be_shown=not self._answers.is_from_a_sheet)
        else:
            diagnosis = missed_cut(self._trace, last_backup(visit))
        has_come_this_far = visit.path in self._answers.values or self._answers.is_from_a_sheet
        if not (is_marked or has_come_this_far):
            self._mistake(child, NodePart.CUT, Diagnosis(diagnosis.words))
            return
        self._wrong_answer(child, NodePart.CUT, diagnosis, lambda theirs: is_marked == (rank >= theirs.searched))

    def _mark_under_cut(self, top: NodePath) -> None:
        first = self._first_written_under(top)
        if first is None:
            return
        if self._trace.visit_at(top, self._trace.last):
            self._consequence(first, NodePart.VALUE)
        else:
            said = msg("{node} is skipped, so nothing is known of it: leave it empty.")
            self._mistake(first, NodePart.VALUE, self._plain(first, said, MistakeKind.UNREAD_LEAF))

    def _mark_value(self, path: NodePath, visit: Visit | None, carried: Value, theirs: OwnFigures) -> Value:
        """Mark a node's value, and return the number that the student went on with.

        `carried` and `theirs` are what the student's own figures lead to.
        """
        answer, trace, received = self._answers.values.get(path), self._trace, theirs.received
        if self._is_not_asked(path):
            return carried
        if visit is None:
            if answer:
                self._consequence(path, NodePart.VALUE)
            return answer[-1].value if answer else carried
        if answer and is_right(visit, answer):
            if self._explains and visit.known.exact is None:
                self.marks.remarks.append(self._both_are_right(visit))
            self.marks.right += 1
            return visit.value
        solution = msg("The answer is {known}.", known=statement(trace, visit, visit.known))
        if not answer:
            self._mistake(path, NodePart.VALUE, self._plain(path, msg("{node} is not filled in.")), solution)
            return carried

        number = next((relation.value for relation in answer if relation.value != visit.value), visit.value)
        is_off_course = carried != visit.value or received != visit.received
        if self.marks.mistakes and is_off_course and number in (carried, self._rules.returned(carried, received)):
            self._consequence(path, NodePart.VALUE)
            return number
        if not self._explains:
            diagnosis = _NO_WORDS
        elif number == visit.value:
            diagnosis = self._plain(
                path, msg("{node} has the right number, but not the right symbol (=, ≥ or ≤)."), MistakeKind.WRONG_SIGN
            )
        else:
            diagnosis = wrong_value(trace, last_backup(visit), number, theirs)
        self._wrong_answer(path, NodePart.VALUE, diagnosis, lambda other: is_right(other, answer), solution)
        return number

    def _both_are_right(self, visit: Visit) -> Message:
        return msg(
            "At {node}, both {known} and the bare {returned} are right: the first is what we know of its value, "
            "and the second only the number that the search returns.",
            node=name(self._trace, visit),
            known=statement(self._trace, visit, visit.known),
            returned=visit.side.value(visit.returned),
        )

    def _mark_end(self, visit: Visit | None, player: Player, *, follows: list[Value]) -> None:
        """Marks α or β. `follows` has the numbers that the student's earlier figures lead to."""
        if visit is None or player not in self._trace.notation.ends_written:
            return
        path, part = visit.path, player.pick(NodePart.ALPHA, NodePart.BETA)
        written, truth = self._answers.ends.get((path, player)), _last_end(visit, player)
        if written == truth:
            self.marks.right += 1
            return
        if written is None and self._answers.is_from_a_sheet:
            return
        solution = msg("The answer is {known}.", known=window_end(visit.side.end(player), visit.side.value(truth)))
        if written is None:
            said = msg("{node} has no {letter}.", letter=LETTERS[visit.side.end(player)])
            self._mistake(path, part, self._plain(path, said), solution)
        elif self.marks.mistakes and written in follows:
            self._consequence(path, part)
        else:
            diagnosis = (
                wrong_window_end(self._trace, last_backup(visit), player, written) if self._explains else _NO_WORDS
            )
            self._wrong_answer(path, part, diagnosis, lambda theirs: _last_end(theirs, player) == written, solution)


def _misreadings(trace: Trace, marks: Marks, can_be_set: bool) -> Iterator[tuple[Trace, Diagnosis]]:
    """Searches that a student may have made in the place of this one, each with what to tell them.

    A lone mistake is better explained where it is made, unless all that follows it is a different search.
    """
    tree, first = trace.whole, marks.mistakes[0].diagnosis
    if marks.wrong > 1 and (theirs := search_with(Departure.ROOT, tree)):
        yield theirs, diagnosis_of_kind(_swapped(trace), MistakeKind.SWAPPED)
    if len(marks.mistakes) > 1:
        if marks.mistakes[0].part is NodePart.CUT and (theirs := search_with(Departure.ALGORITHM, tree)):
            yield theirs, _other_algorithm(trace, theirs, first, can_be_set)
        if theirs := search_with(Departure.PARENT_ONLY, tree):
            said = msg("You used only the parent’s bound at each node. But a bound holds all the way down.")
            kinds = frozenset([MistakeKind.DEEP_CUT_MISSED, MistakeKind.NOT_HANDED_DOWN])
            yield theirs, Diagnosis(joined(" ", [said, first.words]), MistakeKind.DEEP_CUT_MISSED, kinds)
        for misread, said, kind in _misreadings_of_chance(trace.tree):
            if theirs := solve_if_possible(misread):
                yield theirs, diagnosis_of_kind(said, kind)
    if marks.wrong > 1 and (theirs := search_with(Departure.ORDER, tree)):
        if tree.settings.way > 0:
            said = msg("Your paper is right for a search from right to left. Here it goes from left to right.")
        else:
            said = msg("Your paper is right for a search from left to right. Here it goes from right to left.")
        setting = [setting_that_allows(theirs.tree.settings, tree.settings)] if can_be_set else []
        yield theirs, diagnosis_of_kind(joined(" ", [said, *setting]), MistakeKind.READING_ORDER)


def _swapped(trace: Trace) -> Message:
    said = msg("Your whole paper is right with MAX and MIN swapped. MAX takes the largest value, and MIN the smallest.")
    if trace.tree.settings.is_negamax:
        return msg("You took the smallest number at every node. In negamax every node takes the largest.")
    if trace.root.kind is CHANCE:
        return said
    return joined(" ", [said, msg("{player} plays at {node}.", player=trace.root.kind.name, node=name(trace, ()))])


def _other_algorithm(trace: Trace, theirs: Trace, first: Diagnosis, can_be_set: bool) -> Diagnosis:
    if trace.tree.settings.prunes:
        said = msg("You made no cut: your values are those of plain minimax, which reads every leaf.")
        return Diagnosis(
            joined(" ", [said, first.words]), MistakeKind.CUT_MISSED, first.possible_kinds | {MistakeKind.CUT_MISSED}
        )
    said = msg("Your paper is right for alpha-beta. But plain minimax never cuts.")
    setting = [setting_that_allows(theirs.tree.settings, trace.tree.settings)] if can_be_set else []
    return Diagnosis(joined(" ", [said, *setting]))


def _misreadings_of_chance(tree: Tree) -> Iterator[tuple[Tree, Message, MistakeKind]]:
    paths = [path for path, node in tree.root.walk() if node.children and tree.player(path) is CHANCE]
    if not paths:
        return
    for player in Player:
        said = msg("You let {player} choose at every chance node. But nobody chooses there: it is an average.")
        chosen = tree
        for path in paths:
            chosen = set_player(chosen, [path], player)
        yield chosen, said.fill(player=player.name), MistakeKind.NOT_AVERAGED
    evenly = tree
    for path in paths:
        evenly = set_probabilities(evenly, (*path, 0), [None] * len(tree[path].children))
    said = msg("You took the plain mean at every chance node. Multiply each outcome by its probability, then add.")
    yield evenly, said, MistakeKind.WEIGHTS_FORGOTTEN


def _common_kind(marks: Marks) -> MistakeKind | None:
    """The kind that would explain all of several mistakes. Where many would, one that some mistake is sure to be."""
    diagnoses = [mistake.diagnosis for mistake in marks.mistakes]
    if len(diagnoses) == 1:
        return None
    common = frozenset.intersection(*(diagnosis.possible_kinds for diagnosis in diagnoses))
    if len(common) == 1:
        return next(iter(common))
    return next((diagnosis.kind for diagnosis in diagnoses if diagnosis.kind in common), None)
