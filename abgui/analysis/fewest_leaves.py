"""How few leaves alpha-beta reads when the children of every node are in the best order, under either cut rule."""

from functools import cache

from abgui.analysis.ordering import require_players_only
from abgui.search.rules import Rules, Window
from abgui.search.solving import require_values
from abgui.search.true_values import TrueValues
from abgui.tree.tree import Node, Tree, report_at


def fewest_leaves(tree: Tree) -> int:
    """A node starts with its cheapest refutation or, if it has none, with one of its best children.

    Only the root's value is then ever a bound worth having, so the windows to try are few.
    """
    require_players_only(tree)
    require_values(tree)
    searched = tree.searched
    values, rules = TrueValues(searched), Rules(searched)

    @cache
    def fewest(node: Node, depth: int, window: Window) -> int:
        report_at(node)
        if not node.children:
            return 1
        player, best = rules.player_of(node, depth), values.of(node, depth)
        worth = [values.of(child, depth + 1) for child in node.children]
        as_first = [fewest(child, depth + 1, window) for child in node.children]
        stops = [rules.stops(player, value, window.end(player.other)) for value in worth]
        if any(stops):
            return min(cost for cost, is_enough in zip(as_first, stops, strict=True) if is_enough)
        narrowed = window.with_end(player, player.better(window.end(player), best))
        as_later = [fewest(child, depth + 1, narrowed) for child in node.children]
        extra = [as_first[index] - as_later[index] for index, value in enumerate(worth) if value == best]
        return sum(as_later) + min(extra)

    return fewest(searched.root, 0, Window())
