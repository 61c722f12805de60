"""Runs the search so that a large tree costs little memory, and little time after an edit.

Of a small subtree in a large tree only the result is kept, and it is searched again when someone looks inside.
A subtree that an edit has left alone, and that receives the same window as before, is not searched again.
The search goes only as far as the first empty leaf that it needs.
"""

from functools import lru_cache, partial

from abgui.search.algorithm import Search
from abgui.search.recorder import Call, Recorder, Update
from abgui.search.rules import Rules, Window
from abgui.support.progress import collector_paused
from abgui.tree import INF, Node, NodePath, Tree, Value

SMALL = 200  # nodes
_SMALL_SUBTREES_KEPT = 300


class Recording:
    def __init__(self, tree: Tree, earlier: "Recording | None" = None, faulty: type[Search] | None = None) -> None:
        """Search the tree. `earlier` is the recording of any other, such as this one before an edit, to save time.

        A `faulty` search is recorded whole, since what it does under a node depends on what lies above.
        """
        self.tree = tree
        self.rules = Rules(tree)
        self._search_again = lru_cache(_SMALL_SUBTREES_KEPT)(partial(_search_again, self.rules))
        recorder = Recorder(tree.settings, keeps_updates=True)
        is_alike = earlier and (earlier.tree.levels, earlier.tree.settings) == (tree.levels, tree.settings)
        earlier_call = earlier.root if earlier and is_alike else None
        if faulty:
            search = faulty(self.rules, recorder)
        elif tree.root.size > SMALL or tree.root.empty:
            search = _SparingSearch(self.rules, recorder, earlier_call, brief_up_to=SMALL)
        elif earlier_call and tree.mentions_chance:  # Exact averages are slow, even in a small tree.
            search = _SparingSearch(self.rules, recorder, earlier_call, brief_up_to=0)
        else:
            search = Search(self.rules, recorder)
        with collector_paused():
            search.value_of(tree.root, 0, *self.rules.first_window)
        self.needed: NodePath | None = search.needed if isinstance(search, _SparingSearch) else None
        self.root: Call | None = recorder.ended_call if tree.root.children else None

    def updates_of(self, call: Call) -> list[Update]:
        return call.updates or self._search_again(call)


def _search_again(rules: Rules, call: Call) -> list[Update]:
    recorder = Recorder(rules.settings, keeps_updates=True)
    Search(rules, recorder).value_of(call.node, call.depth, call.received.alpha, call.received.beta)
    return recorder.ended_call.updates or []


class _SparingSearch(Search):
    def __init__(self, rules: Rules, recorder: Recorder, earlier: Call | None, brief_up_to: int) -> None:
        """Of a subtree of up to `brief_up_to` nodes, only the result is kept."""
        super().__init__(rules, recorder)
        self._earlier = earlier
        self._brief_up_to = brief_up_to
        self._brief = Search(rules, Recorder(rules.settings, keeps_updates=False))
        self.needed: NodePath | None = None  # the empty leaf that it has come to

    def value_of(self, node: Node, depth: int, alpha: Value, beta: Value) -> Value:
        if self.needed is None and node.score is None and not node.children:
            self.needed = tuple(
                self.rules.in_order(range(len(call.node.children)))[call.searched] for call in self.recorder.stack
            )
        if self.needed is not None:  # The open calls must still end. No later step is shown, so any number will do.
            self.recorder.read(0)
            return 0
        if not node.children or node.empty:
            return super().value_of(node, depth, alpha, beta)
        if not self.rules.settings.prunes:  # Minimax ignores the window, so no change in it should count.
            alpha, beta = -INF, INF
        call = self._earlier_call_here()
        if not (call and call.node is node and _is_same_window(call.received, Window(alpha, beta))):
            if node.size > self._brief_up_to:
                return super().value_of(node, depth, alpha, beta)
            self._brief.value_of(node, depth, alpha, beta)
            call = self._brief.recorder.ended_call
        self.recorder.recall(call)
        return call.returned

    def _earlier_call_here(self) -> Call | None:
        call = self._earlier
        for above in self.recorder.stack:
            if not (call and call.updates and above.searched < call.searched):
                return None
            call = call.updates[above.searched].child
        return call


def _is_same_window(one: Window, other: Window) -> bool:
    """Whether two windows are equal and spelt alike: 0.5 is 1/2, but a step quotes the one that it was given."""
    return one == other and type(one.alpha) is type(other.alpha) and type(one.beta) is type(other.beta)
