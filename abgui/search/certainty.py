"""Whether the result of a search would stand, whatever its estimates turned out to be worth."""

from fractions import Fraction
from functools import cache

from abgui.search.trace import Trace
from abgui.tree.players import CHANCE, Player
from abgui.tree.probabilities import shares_of
from abgui.tree.tree import Node, report_at
from abgui.tree.values import Value, is_finite


def rests_on_estimates(trace: Trace) -> bool:
    root, rules, value = trace.tree.root, trace.recording.rules, trace.root.value

    @cache
    def worth(node: Node, depth: int, each_estimate: Value) -> Value:
        if not node.children:
            return each_estimate if node.value is None else node.value
        report_at(node)
        kind, values = rules.kind_of(node, depth), [worth(child, depth + 1, each_estimate) for child in node.children]
        if kind is not CHANCE:
            return kind.pick(max(values), min(values))
        if not all(map(is_finite, values)):
            return each_estimate
        probabilities = map(shares_of(node).of, node.children)
        return sum(Fraction(p) * Fraction(each) for p, each in zip(probabilities, values, strict=True))

    @cache
    def can_get_it(player: Player, node: Node, depth: int) -> bool:
        """Even if every estimate turns out as badly as it can."""
        report_at(node)
        worst = rules.settings.best_possible(player.other)
        if not node.children:
            return not player.prefers(value, worst if node.value is None else node.value)
        if rules.kind_of(node, depth) is CHANCE:
            return not player.prefers(value, worth(node, depth, worst))
        answers = (can_get_it(player, child, depth + 1) for child in node.children)
        return any(answers) if rules.kind_of(node, depth) is player else all(answers)

    return root.horizon is not None and not all(can_get_it(player, root, 0) for player in Player)
