"""Other payoffs for one tree, such that no player ever has two best children."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from abgui.exercises.generating.dealing import Answers, Dealer
from abgui.exercises.generating.difficulty import Pattern
from abgui.exercises.generating.refilling import values_spanning
from abgui.exercises.generating.request import SeededRandom
from abgui.exercises.generating.spreading import too_few_variants
from abgui.search.payoffs import MaxN, PayoffTrace
from abgui.support.message import Refusal, msg
from abgui.support.progress import report
from abgui.tree import Node, Seat, Tree, Value
from abgui.tree.values import Payoffs, is_finite, spelt_like

_VALUES_FOR_A_CHILD = 3  # With fewer values on offer, ties would be hard to avoid.
_TRIES = 60


def _payoffs_in(tree: Tree) -> tuple[Payoffs, ...]:
    return tuple(node.payoffs for _, node in tree.root.walk() if node.payoffs)


def answers_on(tree: Tree) -> Answers:
    trace = PayoffTrace(tree)
    return Answers(Pattern((), trace.best_line[:1]), trace.result[0])


class PayoffRefiller:
    """Each player's numbers span what they do in the model. A leaf with an infinite payoff stays."""

    def __init__(self, model: Tree, random: SeededRandom) -> None:
        self._model, self._random = replace(model, title="", notes=""), random
        finite = [payoffs for payoffs in _payoffs_in(model) if all(map(is_finite, payoffs))]
        widest = max(len(node.children) for _, node in model.root.walk())
        self._values = [_widened(own, _VALUES_FOR_A_CHILD * widest) for own in zip(*finite, strict=True)]
        # What one of two players gains, the other may lose. That is then the point of the exercise.
        sums = {sum(Fraction(payoff) for payoff in payoffs) for payoffs in finite}
        self._sum = sums.pop() if len(sums) == 1 and len(model.players) == 2 and len(finite) > 2 else None

    def fresh(self) -> Tree:
        return replace(self._model, root=self._refilled(self._model.root, 0, MaxN(self._model)))

    def _refilled(self, node: Node, depth: int, search: MaxN) -> Node:
        report(0)
        if not node.children:
            return node.copy_with(payoffs=self._drawn()) if all(map(is_finite, node.payoffs)) else node
        children = [self._refilled(child, depth + 1, search) for child in node.children]
        seat = node.player or self._model.turn_on(depth)
        for _ in range(_TRIES * len(children)):
            if not isinstance(seat, Seat):
                return node.copy_with(children=tuple(children))
            own = [search.payoffs_of(child, depth + 1)[seat - 1] for child in children]
            best = [index for index, payoff in enumerate(own) if payoff == max(own)]
            if len(best) == 1:
                return node.copy_with(children=tuple(children))
            index = self._random.pick(best)
            children[index] = self._refilled(node.children[index], depth + 1, search)
        raise Refusal(msg("No other payoffs were found that leave no tie. Use a wider span of finite numbers."))

    def _drawn(self) -> Payoffs:
        payoffs = tuple(map(self._random.pick, self._values))
        if self._sum is None:
            return payoffs
        return payoffs[0], spelt_like(self._sum - Fraction(payoffs[0]), *payoffs)


def _widened(numbers: Sequence[Value], count: int) -> list[Value]:
    """The values that these numbers span, and if they are fewer than `count`, whole numbers above them."""
    denominators = {1, *(Fraction(number).denominator for number in numbers)}  # Halves and thirds give no sixths.
    values = [value for value in values_spanning(numbers) if Fraction(value).denominator in denominators]
    above = int(values[-1] // 1) + 1
    return [*values, *range(above, above + count - len(values))]


def payoff_variants(
    model: Tree, kept: Sequence[Tree], count: int, seed: str, avoided: Iterable[Tree], others: Sequence[list[Answers]]
) -> list[Tree]:
    """The trees that follow those `kept`, up to `count` in all. Their best moves are dealt out as for any exercise."""
    random = SeededRandom(seed)
    refiller, dealer = PayoffRefiller(model, random), Dealer(random, others)
    moves = [(index,) for index in range(len(model.root.children))] if answers_on(model).pattern.best_move else [()]
    taken = set(map(_payoffs_in, (*kept, *avoided)))
    for tree in kept:
        dealer.deal(answers_on(tree))
    made = []
    while (done := len(dealer.dealt)) < count:
        report(done, count)
        costs = dealer.move_costs(moves)
        wanted, found = min(costs, key=costs.__getitem__), {}
        for _ in range(_TRIES):
            if _payoffs_in(tree := refiller.fresh()) not in taken:
                found[answers_on(tree).pattern.best_move] = tree
            if wanted in found:
                break
        if not found:
            raise too_few_variants(done, count)
        made.append(found[min(found, key=costs.__getitem__)])
        taken.add(_payoffs_in(made[-1]))
        dealer.deal(answers_on(made[-1]))
    return made
