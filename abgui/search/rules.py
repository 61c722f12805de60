"""The questions that the search asks of a tree's conventions."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar, assert_never

from abgui.search.outcomes import Outcome
from abgui.tree import CHANCE, INF, MAX, MIN, Kind, Node, Player, Settings, Tree, Value

T = TypeVar("T")


class Window(NamedTuple):
    alpha: Value = -INF
    beta: Value = INF

    def end(self, player: Player) -> Value:
        """α is MAX's end, and β is MIN's."""
        return player.pick(self.alpha, self.beta)

    def with_end(self, player: Player, value: Value) -> "Window":
        return player.pick(Window(value, self.beta), Window(self.alpha, value))


def first_window(settings: Settings) -> Window:
    """The window that the root receives."""
    return Window(*settings.window) if settings.window and settings.prunes else Window()


class Rules:
    def __init__(self, tree: Tree) -> None:
        self.settings = settings = tree.settings
        self._levels = [tree.level(depth) for depth in range(tree.root.height + 1)]
        # Worked out once, since they are asked for at every node.
        self._way = settings.way
        self._prunes = settings.prunes
        self._ties_cut = settings.ties_cut
        self._clamps = settings.prunes and settings.clamps
        self.updates_first = not settings.tests_first
        self.first_window = first_window(settings)

    def kind_of(self, node: Node, depth: int) -> Kind:
        return node.player or self._levels[depth]  # type: ignore[return-value]  # No tree of payoffs comes here.

    def player_of(self, node: Node, depth: int) -> Player:
        """The player at a node, for work that has refused trees with chance."""
        kind = self.kind_of(node, depth)
        assert kind is not CHANCE
        return kind

    def in_order(self, children: Sequence[T]) -> Sequence[T]:
        return children[:: self._way]

    def crossed(self, alpha: Value, beta: Value) -> bool:
        return alpha >= beta if self._ties_cut else alpha > beta

    def stops(self, player: Player, best: Value, other_end: Value) -> bool:
        """Whether a node stops. `other_end` is β for MAX, α for MIN. Testing α ≥ β after the update is the same."""
        if not self._prunes:
            return False
        if self.settings.range and best == self.settings.best_possible(player):
            return True
        if player is MAX:
            return self.crossed(best, other_end)
        if player is MIN:
            return self.crossed(other_end, best)
        assert_never(player)

    def window_for(self, outcome: Outcome, received: Window) -> Window:
        """The window of an outcome: outside it, the chance node is settled, whatever the later ones are worth."""
        if not self._prunes:
            return Window()
        return Window(
            outcome.needed(received.alpha, self.settings.high), outcome.needed(received.beta, self.settings.low)
        )

    def refuted_by(self, value: Value, window: Window) -> Player | None:
        """The player whose end of its window an outcome has reached, so that its chance node stops."""
        if self.crossed(window.alpha, value):
            return MAX
        if self.crossed(value, window.beta):
            return MIN
        return None

    def returned(self, best: Value, received: Window) -> Value:
        if self._clamps:
            return min(max(best, received.alpha), received.beta)
        return best
