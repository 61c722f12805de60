"""A whole tree as a student has filled it in."""

from dataclasses import dataclass, field

from abgui.exercises.marking.rule import Claim
from abgui.tree.players import Player
from abgui.tree.tree import NodePath, Tree
from abgui.tree.values import Value


@dataclass
class Paper:
    """α and β are those that a node ends with. A cut is marked by the path of the first child that it skips."""

    claims: dict[NodePath, Claim] = field(default_factory=dict)
    ends: dict[tuple[NodePath, Player], Value] = field(default_factory=dict)
    cuts: set[NodePath] = field(default_factory=set)

    def copy(self) -> "Paper":
        return Paper(dict(self.claims), dict(self.ends), set(self.cuts))

    def with_branch_toggled(self, tree: Tree, path: NodePath) -> "Paper":
        """A node has one cut, at the first branch that it skips. To cross out the later ones changes nothing."""
        paper = self.copy()
        if path in self.cuts:
            paper.cuts.remove(path)
        elif path not in self.skipped(tree):
            paper.cuts = {path, *(cut for cut in self.cuts if cut[:-1] != path[:-1])}
        return paper

    def skipped(self, tree: Tree) -> set[NodePath]:
        """A cut leaves its node, so it skips the later children too, marked or not."""
        skipped = set()
        for *parent, index in self.cuts:
            indexes = range(len(tree[tuple(parent)].children))[:: tree.settings.way]
            skipped |= {(*parent, later) for later in indexes[indexes.index(index) :]}
        return skipped
