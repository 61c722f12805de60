"""How far ahead the open tree is searched: its depth limit, growing it, and playing on from a node."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from abgui.gui.document.document import CONTINUING, Document
from abgui.gui.document.editor import Editor
from abgui.gui.document.playback import Playback
from abgui.search import Closing
from abgui.support.message import msg
from abgui.tree import Tree, edits

if TYPE_CHECKING:
    from abgui.analysis.playing import Round

_CHANGE_OF_DEPTH = msg("Change the Depth")  # Its identity marks these steps in the history.


def has_depth(tree: Tree) -> bool:
    return tree.root.height > 0 and (tree.root.estimates > 0 or tree.settings.depth is not None)


def looks_ahead(document: Document) -> bool:
    """Whether a tree has a depth to change or a game to play on. Otherwise those controls stay out of sight."""
    return has_depth(document.tree) or (document.game is not None and document.tree.root.value is None)


@dataclass(eq=False, repr=False)
class Lookahead:
    document: Document
    editor: Editor
    playback: Playback
    rounds: dict[Tree, "Round"] = field(default_factory=dict)  # of a game against the search, by the tree on show

    def __post_init__(self) -> None:
        self.document.replaced.connect(self.rounds.clear)

    @property
    def can_play(self) -> bool:
        game, root = self.document.game, self.document.tree.root
        return game is not None and bool(root.children) and game.position_at(root) is not None

    @property
    def depth(self) -> int:
        return self.document.tree.depth_in_force

    def set_depth(self, depth: int) -> None:
        """At the bottom of the tree there is no limit. Changes that follow each other are one undo step."""

        limit = depth if depth < self.document.tree.root.height else None
        amend = self.document.history.last_is(_CHANGE_OF_DEPTH)
        self.editor.apply(_CHANGE_OF_DEPTH, lambda tree: edits.change_settings(tree, depth=limit), amend=amend)

    def show_pass(self, depth: int) -> None:
        self.set_depth(depth)
        self.playback.go_to(self.playback.last)

    @property
    def can_grow(self) -> bool:
        tree = self.document.tree
        return self.document.game is not None and (tree.root.horizon is not None or tree.root.empty > 0)

    def grow(self) -> None:
        from abgui.games.expansion import grow

        game, paths = self.document.game, self.document.selection
        has_grown = game and self.editor.apply(msg("Grow by One Move"), lambda tree: grow(tree, paths, game))
        if has_grown and (limit := self.document.tree.limit):
            said = msg("The tree has grown, but the search still stops at depth {depth}. F4 looks one move further.")
            self.editor.host.tell(said.fill(depth=limit))

    @property
    def can_take_back(self) -> bool:
        return self.document.history.last_is(CONTINUING)

    def continue_from_here(self) -> None:
        """Make the selected node the root. At the result with no move selected, take the search's own.

        From the result, the new result shows at once. Otherwise the new search waits at its start.
        """
        from abgui.analysis.playing import move_to_play, why_not_the_best_line
        from abgui.games.expansion import continue_from

        path, playback = self.document.current, self.playback
        was_at_the_result = isinstance(playback.step, Closing)
        trace, game, host = playback.trace, self.document.game, self.editor.host
        if was_at_the_result and trace and not path:
            chosen = host.busy.run(msg("Searching…"), lambda: move_to_play(trace)) if game else trace.best_line[:1]
            if chosen is None:
                return
            path = chosen
            for reason in why_not_the_best_line(trace, path):
                host.tell(reason)
        if not path:
            host.tell(msg("First click the node that the game goes on from."))
        elif self.editor.apply(CONTINUING, lambda tree: continue_from(tree, path, game), [()]):
            playback.go_to(playback.last if was_at_the_result else 0)
