"""Marks the payoffs that a student has written on a tree, carrying each mistake forward."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from abgui.exercises.marking.mistakes import Diagnosis
from abgui.exercises.marking.rule import is_as_good
from abgui.explain.terms import mention, player_name, tuple_of
from abgui.search.payoffs import PayoffTrace, weighted_sums
from abgui.support.message import Message, joined, msg
from abgui.tree import NodePath, Seat
from abgui.tree.values import Payoffs, is_finite


@dataclass
class PayoffMarks:
    right: int = 0
    mistakes: dict[NodePath, Diagnosis] = field(default_factory=dict)  # in search order
    following: list[NodePath] = field(default_factory=list)  # wrong only because of a mistake under them
    taken: dict[NodePath, Payoffs] = field(default_factory=dict)  # what the student went on with, at every node

    @property
    def score(self) -> Message:
        said = msg("Score: {right} / {total}.")
        if self.following:
            said = msg("Score: {right} / {total}, or {carried} / {total} with mistakes carried forward.")
        carried = self.right + len(self.following)
        return said.fill(right=self.right, carried=carried, total=carried + len(self.mistakes))


def mark_payoffs(trace: PayoffTrace, written: Mapping[NodePath, Payoffs], *, asks_for_all: bool = True) -> PayoffMarks:
    """Unless it `asks_for_all`, a node that is left out is taken to follow from its children."""
    marks, tree = PayoffMarks(), trace.tree

    def follow(path: NodePath) -> Payoffs:
        if not tree[path].children:
            return tree[path].payoffs
        brought = {child[-1]: marks.taken.setdefault(child, follow(child)) for child in trace.children(path)}
        right, given, theirs = trace.payoffs(path), written.get(path), _taken_from(trace, path, brought)
        if given is None and not asks_for_all:
            return theirs
        if is_as_good(given, right, may_be_rounded=tree.has_chance):
            marks.right += 1
            return right
        if is_as_good(given, theirs, may_be_rounded=tree.has_chance):
            marks.following.append(path)
            return theirs
        why = _why_wrong(trace, path, given, brought).fill(node=mention(tree, trace.names, path))
        marks.mistakes[path] = Diagnosis(joined(" ", [why, msg("The answer is {known}.", known=tuple_of(right))]))
        return given if given and all(map(is_finite, given)) else theirs

    marks.taken[()] = follow(())
    return marks


def line_by(trace: PayoffTrace, taken: Mapping[NodePath, Payoffs]) -> NodePath:
    """The best line by the payoffs that the student went on with."""
    line: NodePath = ()
    while trace.tree[line].children and isinstance(seat := trace.tree.turn(line), Seat):
        own = {child: taken[child][seat - 1] for child in trace.children(line)}
        line = next((child for child in own if taken[child] == taken[line]), max(own, key=own.__getitem__))
    return line


def _taken_from(trace: PayoffTrace, path: NodePath, brought: dict[int, Payoffs]) -> Payoffs:
    seat = trace.tree.turn(path)
    if isinstance(seat, Seat):
        return max(brought.values(), key=lambda payoffs: payoffs[seat - 1])
    return weighted_sums(trace.tree[path], brought)


def _why_wrong(trace: PayoffTrace, path: NodePath, given: Payoffs | None, brought: dict[int, Payoffs]) -> Message:
    tree, seat, offered = trace.tree, trace.tree.turn(path), list(brought.values())
    if given is None:
        return msg("{node} is not filled in.")
    if not isinstance(seat, Seat):
        return msg("Nobody chooses at {node}: for each player, multiply each outcome by its probability, then add.")
    own = [payoffs[seat - 1] for payoffs in offered]
    # The numbers by which the child that they took is the one best.
    by = [
        other
        for other, payoff in zip(Seat, given, strict=False)
        if [payoffs for payoffs in offered if payoffs[other - 1] >= payoff] == [given]
    ]
    if given not in offered and given == tuple(map(max, zip(*offered, strict=True))):
        said = msg("You mixed the children’s largest numbers. But {player} chooses one child, which comes up whole.")
    elif given not in offered:
        said = msg("That is none of its children. {player} chooses one of them, and all of its numbers come up.")
    elif given[seat - 1] == max(own):
        said = msg("That is as good for {player}, but on a tie a player keeps the first child that is read.")
    elif len(by) == 1:
        said = msg(
            "That is the best child for {other}, but {player} chooses at {node}.", other=player_name(tree, by[0])
        )
    else:
        said = msg("{player} chooses at {node}, and takes the child where their own number is largest.")
    return said.fill(player=player_name(tree, seat))
