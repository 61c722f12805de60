"""The words for a tree of payoffs: each step of max^n, its table, and what is known of a node."""

from abgui.explain.conventions import rules_of_payoffs
from abgui.explain.language import Mark
from abgui.explain.terms import in_a_formula, mention, move_into, player_name, tuple_of
from abgui.explain.walkthrough import MinimaxWalkthrough, StepTable, Walkthrough
from abgui.search.payoffs import PayoffStep, PayoffTrace
from abgui.search.solving import solve
from abgui.support.message import Count, Message, Refusal, formula, joined, msg
from abgui.tree import CHANCE, Names, NodePath, Seat, Tree
from abgui.tree.probabilities import probability_at
from abgui.tree.values import Payoffs

_THEIR_NUMBER = [
    msg("the first number"),
    msg("the second number"),
    msg("the third number"),
    msg("the fourth number"),
    msg("the fifth number"),
    msg("the sixth number"),
]


class PayoffWalkthrough(Walkthrough):
    payoffs: PayoffTrace

    def __init__(self, trace: PayoffTrace) -> None:
        self.payoffs, self._tree, self.last = trace, trace.tree, trace.last

    @property
    def names(self) -> Names:
        return self.payoffs.names

    @property
    def best_line(self) -> NodePath:
        return self.payoffs.best_line

    def _step(self, number: int) -> PayoffStep:
        if 0 < number < self.last:
            return self.payoffs.step(number)
        return PayoffStep((), leaves_read=self._tree.root.leaves if number else 0)

    def place(self, number: int) -> NodePath:
        return self._step(number).path

    def child(self, number: int) -> NodePath | None:
        return self._step(number).child

    def leaves_read(self, number: int) -> int:
        return self._step(number).leaves_read

    def _name(self, path: NodePath) -> Mark:
        return mention(self._tree, self.names, path)

    def _player(self, seat: Seat) -> Mark:
        return Mark(player_name(self._tree, seat), seat)

    def statement(self, path: NodePath, payoffs: Payoffs, seat: Seat | None = None) -> Message:
        return formula(
            "{node} = {payoffs}", node=in_a_formula(self._tree, self.names, path), payoffs=tuple_of(payoffs, seat)
        )

    def title(self, number: int) -> Message:
        if number == 0:
            return msg("Before we start")
        if number == self.last:
            return msg("Result: {known}", known=self.statement((), self.payoffs.result))
        path, child, count, _ = self._step(number)
        if child is None:
            return msg("Read {known}", known=self.statement(path, self.payoffs.payoffs(path)))
        payoffs, kept = self.payoffs.so_far(path, count)
        if count == len(self._tree[path].children):
            return self.statement(path, payoffs)
        if kept is None:
            return msg("{node}: sum so far {total}", node=self._name(path), total=tuple_of(payoffs))
        return msg("{node}: {child} is best so far", node=self._name(path), child=self._name((*path, kept)))

    def paragraphs(self, number: int) -> list[Message]:
        step = self._step(number)
        if number in (0, self.last):
            parts = self._result() if number else self._opening()
        elif step.child is None:
            parts = [self._reading(step.path)]
        elif isinstance(seat := self._tree.turn(step.path), Seat):
            parts = [self._choosing(step, step.child, seat), self._going_on(step, seat)]
        else:
            parts = [self._averaging(step, step.child), self._going_on(step, None)]
        return [joined(" ", sentences) for sentences in parts if sentences]

    def _opening(self) -> list[list[Message]]:
        aim = msg("We want the payoffs of {root}.", root=self._name(()))
        no_cut = msg(
            "Nothing is cut: what one player gains, another need not lose. "
            "So a leaf that has not been read could suit them all, and change the result."
        )
        if self.payoffs.is_zero_sum and self._tree.root.children:
            no_cut = msg(
                "Here the two numbers are always opposite, so this is minimax, with {first} as MAX. "
                "But this search does not count on that, so it cuts nothing.",
                first=self._player(Seat.FIRST),
            )
        order = [msg("We read from right to left.")] if self._tree.settings.way < 0 else []
        who, *rules = rules_of_payoffs(self._tree)
        return [[aim, who], [*rules, *order], [no_cut]]

    def _reading(self, leaf: NodePath) -> list[Message]:
        payoffs, turn = self.payoffs.payoffs(leaf), self._tree.turn(leaf[:-1])
        seat = turn if leaf and isinstance(turn, Seat) else None
        said = [msg("We read the leaf {leaf}: it gives {payoffs}.", payoffs=tuple_of(payoffs, seat))]
        if seat:
            looks = msg("{player}, who chooses at {node}, looks at {which}: {own}.", own=Mark(payoffs[seat - 1], seat))
            said.append(looks.fill(player=self._player(seat), which=_THEIR_NUMBER[seat - 1]))
        elif leaf:
            said.append(msg("Nobody chooses at {node}, so every number counts."))
        return [sentence.fill(leaf=self._name(leaf), node=self._name(leaf[:-1])) for sentence in said]

    def _choosing(self, step: PayoffStep, child: NodePath, seat: Seat) -> list[Message]:
        brought = self.payoffs.payoffs(child)
        fields: dict[str, object] = {
            "node": self._name(step.path),
            "player": self._player(seat),
            "which": _THEIR_NUMBER[seat - 1],
            "child": self._name(child),
            "payoffs": tuple_of(brought, seat),
        }
        said = [msg("{player} chooses at {node}, by {which}."), msg("{child} gives {payoffs}.")]
        if step.searched > 1:
            before, kept = self.payoffs.so_far(step.path, step.searched - 1)
            assert kept is not None
            own, theirs = brought[seat - 1], before[seat - 1]
            fields |= {"own": Mark(own, seat), "before": Mark(theirs, seat), "kept": self._name((*step.path, kept))}
            if own > theirs:
                said.append(msg("{own} is more than the {before} from {kept}, so {player} takes {child}."))
            elif own < theirs:
                said.append(msg("{own} is less than the {before} from {kept}, so {player} keeps {kept}."))
            else:
                said.append(msg("{own} equals the {before} from {kept}. On a tie, {player} keeps the first: {kept}."))
                said += self._what_a_tie_changes(before, brought)
        elif len(self._tree[step.path].children) > 1:
            said.append(msg("It is the first child, so it is the best so far."))
        return [sentence.fill(**fields) for sentence in said]

    def _what_a_tie_changes(self, kept: Payoffs, other: Payoffs) -> list[Message]:
        changes = [
            msg("{player} would get {other} here instead of {kept}", player=self._player(seat), other=new, kept=old)
            for seat, old, new in zip(Seat, kept, other, strict=False)
            if old != new
        ]
        return [msg("That rule matters: with {child}, {changes}.", changes=changes)] if changes else []

    def _averaging(self, step: PayoffStep, child: NodePath) -> list[Message]:
        said = [
            msg("Nobody chooses at {node}, so each player’s number is averaged.", node=self._name(step.path)),
            msg(
                "{child} gives {payoffs}, with probability {probability}.",
                child=self._name(child),
                payoffs=tuple_of(self.payoffs.payoffs(child)),
                probability=Mark(probability_at(self._tree, child), CHANCE),
            ),
        ]
        if step.searched < len(self._tree[step.path].children):
            sums = tuple_of(self.payoffs.so_far(step.path, step.searched)[0])
            said.append(msg("The weighted sums so far are {sums}.", sums=sums))
        return said

    def _going_on(self, step: PayoffStep, seat: Seat | None) -> list[Message]:
        if later := self.payoffs.children(step.path)[step.searched :]:
            return [msg("We go on with {next}.", next=move_into(self._tree, self.names, later[0]))]
        known = self.statement(step.path, self.payoffs.payoffs(step.path), seat)
        return [msg("No child is left, so {known}.", known=known)]

    def _result(self) -> list[list[Message]]:
        trace, tree = self.payoffs, self._tree
        shares = [
            msg("{payoff} for {player}", payoff=Mark(payoff, seat), player=self._player(seat))
            for seat, payoff in zip(Seat, trace.result, strict=False)
        ]
        said = [[msg("The root {root} gives {shares}.", root=self._name(()), shares=shares)], list[Message]()]
        if line := trace.best_line:
            nodes = joined("–", [self._name(line[:depth]) for depth in range(len(line) + 1)])
            said[1].append(msg("The best line is {line}.", line=nodes))
            said[1].append(msg("It supposes that each player cares only for their own number."))
        if tree[line].children:
            said[1].append(msg("These are averages over many games, and no promise for a single one."))
        if (other := trace.result_with_the_last_kept) != trace.result:
            tie = msg("A tie decides it: if players kept the last of their best moves, the root would give {payoffs}.")
            said.append([tie.fill(payoffs=tuple_of(other))])
        if trace.is_zero_sum and tree.root.children:
            same = msg("Minimax, with {first} as MAX, finds the same {value}.", first=self._player(Seat.FIRST))
            said.append([same.fill(value=trace.result[0])])
        if tree.root.leaves > 2:
            said.append([msg("We read all {count} leaves.", count=Count(tree.root.leaves))])
        return said

    def table(self) -> StepTable:
        headings: list[object] = [msg("Step"), msg("Node"), msg("Player"), msg("Child read"), msg("So far")]
        rows: list[list[object]] = []
        for number in range(1, self.last):
            path, child, count, _ = self._step(number)
            if child:
                turn = self._tree.turn(path)
                seat = turn if isinstance(turn, Seat) else None
                brought = self.statement(child, self.payoffs.payoffs(child), seat)
                so_far = tuple_of(self.payoffs.so_far(path, count)[0], seat)
                rows.append([number, self._name(path), player_name(self._tree, turn), brought, so_far])
        return StepTable(headings, rows)


def payoff_progress(trace: PayoffTrace, number: int, path: NodePath) -> Message:
    """How far the search has got with a node, for someone who points at it."""
    if number < trace.start(path):
        return msg("The search has not come here yet.")
    if not trace.tree[path].children:
        return msg("It was read at step {number}.", number=trace.start(path))
    if not (count := trace.searched_by(path, number)):
        return msg("The search is under it.")
    payoffs, kept = trace.so_far(path, count)
    is_done = count == len(trace.tree[path].children)
    if kept is None:
        said = msg("Its averages are {sums}.") if is_done else msg("The weighted sums so far are {sums}.")
        return said.fill(sums=tuple_of(payoffs))
    said = msg("It gives {payoffs}, from {child}.") if is_done else msg("So far it has {payoffs}, from {child}.")
    return said.fill(payoffs=tuple_of(payoffs), child=mention(trace.tree, trace.names, (*path, kept)))


def walkthrough_of(tree: Tree) -> Walkthrough:
    """Search any tree to its result, or refuse it."""
    return PayoffWalkthrough(PayoffTrace(tree)) if tree.players else MinimaxWalkthrough(solve(tree))


def walkthrough_if_possible(tree: Tree) -> Walkthrough | None:
    try:
        return walkthrough_of(tree)
    except Refusal:
        return None
