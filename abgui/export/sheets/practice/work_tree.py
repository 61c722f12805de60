"""The tree that the student works on: its picture, a field in each inner node, and branches to cut."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from abgui.drawing.layout import CUT_MARK_LANE
from abgui.drawing.nodes import player_shape
from abgui.drawing.payoffs import SHAPE_SIZE
from abgui.drawing.shapes import Box, Line, Point, Shape, Stroke
from abgui.drawing.theme import LIGHT
from abgui.exercises.questions.question import QuestionKind, Shown
from abgui.exercises.sheets.variant import BlankTree
from abgui.explain.language import Language
from abgui.explain.terms import kind_name, player_name
from abgui.export.sheets.printed import QuestionGroup, blank_plan, require_boards
from abgui.export.svg import element, frame_attributes, xml_text
from abgui.support.message import Message, msg
from abgui.tree import CHANCE, NodePath, Tree
from abgui.tree.navigation import first_columns
from abgui.tree.tree import dotted

_DOWN_A_BARE_BRANCH = 0.7  # where it is cut: low, since siblings are further apart there


class NodeField(NamedTuple):
    path: NodePath
    name: str
    label: Message
    at: Point  # of the edge that faces its node's letter. It grows the other way, so as never to hide that.
    look: str


class Branch(NamedTuple):
    path: NodePath
    name: str
    tick_box: str  # as markup
    line: Line
    at: Point  # of its mark
    under: range  # the leaves, by their rank from the left
    skips: range  # those and the leaves of its later siblings: a cut leaves the node


def field_name(kind: str, path: NodePath) -> str:
    return f"{kind}-{dotted(path)}"


class WorkTree:
    def __init__(self, group: QuestionGroup, blank: BlankTree, say: Language, *, squares: bool) -> None:
        self._plan = blank_plan(blank, say, squares, None)
        require_boards(self._plan, group.questions)
        scene = self._plan.scene
        self._say = say
        self._place_of = cache(self._plan.place_of)
        self._tree, self.names = group.tree.searched, scene.names
        self.width, self.height = self._plan.view.width, self._plan.view.height
        self.leaves = scene.laid_out.root.leaves
        self.start = f"{0 if group.tree.settings.way > 0 else self.width:.0f} 0"  # where a zoomed view opens
        self._leaves_under = _leaves_under(self._tree)
        can_cut = group.tree.settings.prunes or QuestionKind.SKIPPED in group.question_kinds
        controls = (
            self._in_search_order(()) if group.shows is Shown.VALUES else ()
        )  # With no values, there is no search.
        self.controls = [each for each in controls if can_cut or isinstance(each, NodeField)]
        self.branches = [each for each in self.controls if isinstance(each, Branch)]

    def _in_search_order(self, path: NodePath) -> Iterator[NodeField | Branch]:
        """The fields and branches under a node, in the order that the keyboard goes through them."""
        children = range(len(self._tree[path].children))
        for index in children[:: self._tree.settings.way]:
            yield self._branch((*path, index))
            yield from self._in_search_order((*path, index))
        if children:
            yield self._field(path)

    def _field(self, path: NodePath) -> NodeField:
        place, kind = self._place_of(path), self._tree.player(path)
        if self._tree.players:
            label = msg("Payoffs of {node} ({player})", player=player_name(self._tree, self._tree.turn(path)))
            at = place.x, place.body.top + SHAPE_SIZE * place.scale
            return NodeField(path, field_name("value", path), label.fill(node=self.names.spoken(path)), at, "payoffs")
        if place.shows_board:
            y = place.body.bottom - 3
        elif kind is CHANCE:
            y = place.y - 7 * place.scale
        else:
            y = place.y + kind.pick(-3, 3) * place.scale
        label = msg("Value of {node} ({player})", node=self.names.spoken(path), player=kind_name(kind))
        look = f"{kind} on-a-board" if place.shows_board else kind
        return NodeField(path, field_name("value", path), label, (place.x, y), look)

    def _branch(self, path: NodePath) -> Branch:
        tree, above, below = self._tree, self._place_of(path[:-1]), self._place_of(path)
        line = Line((above.x, above.body.bottom), (below.x, below.body.top), Stroke(LIGHT.paper, 4, dashed=True))
        y = above.body.bottom + _DOWN_A_BARE_BRANCH * (below.body.top - above.body.bottom)
        if tree[path].move or tree.player(path[:-1]) is CHANCE:  # Its label is there.
            y = self._plan.layout.lane(above, CUT_MARK_LANE - 4)
        under, siblings = self._leaves_under[path], self._leaves_under[path[:-1]]
        skips = range(under.start, siblings.stop) if tree.settings.way > 0 else range(siblings.start, under.stop)
        name, at = field_name("cut", path), line.at_height(y)
        parent, node = (self._say(self.names.spoken(each)) for each in (path[:-1], path))
        return Branch(path, name, _tick_box(name, at, parent, node, self._say), line, at, under, skips)

    @property
    def svg(self) -> str:
        """The picture, and over it each branch's veil, which fades it when skipped, and its mark for when it is cut."""
        parts = [*map(element, self._plan.drawn().shapes)]
        for branch in self.branches:
            parts.append(_group("veil", branch.name, branch.line, self._veil(branch.path)))
        parts += [_mark(branch.name, branch.line, branch.at) for branch in self.branches]
        return f'<svg aria-hidden="true" {frame_attributes(self.width, self.height)}>{"".join(parts)}</svg>'

    def _veil(self, path: NodePath) -> Shape:
        place, rim = self._place_of(path), Stroke(LIGHT.paper, 4)
        if place.shows_board or not self._plan.scene.tree[path].children:
            return Box(place.body, 6, LIGHT.paper, rim)
        return player_shape(place.body, self._tree.player(path), self._plan.scene.squares, LIGHT.paper, rim)


def _leaves_under(tree: Tree) -> dict[NodePath, range]:
    """The leaves under each node, by their ranks from the left."""
    found: dict[NodePath, range] = {(): range(tree.root.leaves)}
    for path, node in tree.root.walk(lambda node: node.children):
        for index, (start, end) in enumerate(pairwise(first_columns(node))):
            found[*path, index] = found[path][start:end]
    return found


# The variants of an exercise have the same branches, so the markup of each is remembered.
@lru_cache(maxsize=4096)
def _tick_box(name: str, at: Point, parent: str, node: str, say: Language) -> str:
    label = xml_text(say(msg("Cut the branch from {parent} to {node}", parent=parent, node=node)))
    place = f"--x: {round(at[0], 1)}; --y: {round(at[1], 1)}"
    return f'<input class="branch" type="checkbox" name="{name}" style="{place}" aria-label="{label}">'


@lru_cache(maxsize=4096)
def _mark(name: str, line: Line, at: Point) -> str:
    return _group("mark", name, *line.crossed_at(at[1], 1.25, LIGHT.cut))


def _group(kind: str, name: str, *shapes: Shape) -> str:
    return f'<g class="{kind}" data-of="{name}">{"".join(map(element, shapes))}</g>'
