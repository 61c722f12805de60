"""Whether the result of a search would stand, whatever its estimates turned out to be worth."""

from functools import cache

from abgui.search.trace import Trace
from abgui.tree.players import Player
from abgui.tree.tree import Node, report_at


def rests_on_estimates(trace: Trace) -> bool:
    root, rules, value = trace.tree.root, trace.recording.rules, trace.root.value

    @cache
    def can_get_it(player: Player, node: Node, depth: int) -> bool:
        """Even if every estimate turns out as badly as it can."""
        report_at(node)
        if not node.children:
            worst = rules.settings.best_possible(player.other)
            return not player.prefers(value, worst if node.value is None else node.value)
        answers = (can_get_it(player, child, depth + 1) for child in node.children)
        return any(answers) if rules.kind_of(node, depth) is player else all(answers)

    return root.horizon is not None and not all(can_get_it(player, root, 0) for player in Player)
