"""What a wrong answer shows under negamax. The answers come from MAX's side, and are spoken of from the node's."""

from dataclasses import replace

from abgui.exercises.marking.mistakes import Diagnosis, MistakeKind, diagnosis_of_kind
from abgui.explain.notations.negamax import HANDING_DOWN
from abgui.explain.terms import LETTERS, name
from abgui.search import Backup, Step, Trace, Visit
from abgui.search.sides import side_on_level
from abgui.support.message import Message, msg
from abgui.tree import Node, Player, Tree, Value
from abgui.tree.values import negated


def _one_of(trace: Trace, visit: Visit, guesses: list[tuple[MistakeKind, Message]], rule: Message) -> Diagnosis:
    """The one guess that explains the answer. With several or none, only the `rule` can be told for sure."""
    kinds = frozenset(kind for kind, _ in guesses)
    fields = {"node": name(trace, visit), "player": visit.side.player.name, "handing": HANDING_DOWN}
    if len(kinds) == 1:
        return diagnosis_of_kind(guesses[0][1].fill(**fields), guesses[0][0])
    return Diagnosis(rule.fill(**fields), possible_kinds=kinds)


def _misread_children(step: Backup, written: Value, floor: Value) -> list[tuple[MistakeKind, Message]]:
    """The ways of taking the children's numbers that give what was `written`, starting from a `floor`."""
    visit = step.visit
    seen = [visit.side.value(visit.child_ranked(rank).returned) for rank in range(step.child.rank + 1)]
    guesses = []
    if written == max(floor, *map(negated, seen)):
        said = msg("You took the children’s numbers as they are. Change the sign of each, then take the largest.")
        guesses.append((MistakeKind.SIGN_FORGOTTEN, said))
    if written == negated(max(seen)):
        said = msg("That is the opposite of the right number. At {node}, numbers are from the side of {player}.")
        guesses.append((MistakeKind.SIGN_FORGOTTEN, said))
    if written == max(floor, min(seen)) and min(seen) != max(seen):
        said = msg("You took the smallest number. In negamax every node takes the largest, whoever plays.")
        guesses.append((MistakeKind.SWAPPED, said))
    return guesses


def wrong_negamax_value(trace: Trace, step: Backup, given: Value) -> Diagnosis:
    rule = msg("At {node}, change the sign of what each child searched so far has returned, and take the largest.")
    guesses = _misread_children(step, step.visit.side.value(given), Player.MAX.worst)
    return _one_of(trace, step.visit, guesses, rule)


def wrong_negamax_end(trace: Trace, step: Step, player: Player, given: Value) -> Diagnosis:
    visit, side = step.visit, step.visit.side
    end, written, guesses = side.end(player), side.value(given), []
    has_moved = isinstance(step, Backup) and end is Player.MAX
    floor = side.value(step.best) if isinstance(step, Backup) and has_moved else Player.MAX.worst
    if visit.parent:
        theirs = visit.parent.side.window(visit.received)
        if written in (max(floor, theirs.end(end)), max(floor, negated(theirs.end(end)))):
            said = msg("That comes from the parent’s own {letter}, but the ends change places. {handing}")
            guesses.append((MistakeKind.WINDOW_NOT_SWAPPED, said.fill(letter=LETTERS[end])))
        if written == max(floor, theirs.end(end.other)):
            said = msg("The ends have changed places, but not their signs. {handing}")
            guesses.append((MistakeKind.SIGN_FORGOTTEN, said))
    rule = msg("At {node}, β stays as it was received. {handing}") if isinstance(step, Backup) else HANDING_DOWN
    if isinstance(step, Backup) and has_moved:
        guesses += _misread_children(step, written, side.window(visit.received).alpha)
        rule = msg(
            "At {node}, α starts as it was received, and rises only when a child gives more, with its sign changed."
        )
        if step.stops and trace.tree.settings.tests_first:
            rule = msg("In this course the test comes first, so {node} stops before {letter} is updated.", letter="α")
    return _one_of(trace, visit, guesses, rule)


def with_unsigned_leaves(tree: Tree) -> Tree:
    """The tree that negamax in effect searches if every leaf returns its value as it is written."""

    def misread(node: Node, depth: int) -> Node:
        if node.score is not None:
            return node.scored(side_on_level(tree, depth).value(node.score))
        return node.copy_with(children=tuple(misread(child, depth + 1) for child in node.children))

    return replace(tree, root=misread(tree.root, 0), settings=replace(tree.settings, range=None))
