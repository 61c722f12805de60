"""A whole tree as a student has filled it in."""

import re
from dataclasses import dataclass, field

from abgui.search.bounds import Relation, Sign
from abgui.tree.players import Player
from abgui.tree.tree import NodePath, Tree
from abgui.tree.values import Value, parse_value

Claim = tuple[Relation, ...]  # What is written in a node: `5`, `= 3`, `≥ 5`, or `≥ 2 ≤ 4`.

_SIGNS = {
    **dict.fromkeys(("≥", "⩾", ">=", "=>", ">"), Sign.AT_LEAST),
    **dict.fromkeys(("≤", "⩽", "<=", "=<", "<"), Sign.AT_MOST),
    "=": Sign.EQUAL,
}
_TURNED = {Sign.AT_LEAST: Sign.AT_MOST, Sign.AT_MOST: Sign.AT_LEAST, Sign.EQUAL: Sign.EQUAL}


def parse_answer(text: str) -> Value:
    """An estimate may be written as it is drawn, and ∞ as it looks."""
    return parse_value(re.sub(r"(?i)(?<![a-z])oo$", "∞", text.strip().lstrip("~≈")))


def parse_claim(text: str) -> Claim:
    """It may name what it speaks of, as the app does: `α ≥ 1`, or `2 ≤ C ≤ 4`."""
    parts = re.split(r"(>=|<=|=>|=<|[≥≤⩾⩽<>=])", text)
    before = []
    if len(parts) >= 3 and parts[0].strip() and _is_a_name(parts[2]):
        before = [Relation(_TURNED[_SIGNS[parts[1]]], parse_answer(parts[0]))]
        parts = parts[2:]
    subject, *rest = parts
    if not (before or rest) or (subject.strip() and not _is_a_name(subject)):
        return (Relation(Sign.NONE, parse_answer(text)),)
    signs, numbers = rest[::2], rest[1::2]
    return (
        *before,
        *(Relation(_SIGNS[sign], parse_answer(number)) for sign, number in zip(signs, numbers, strict=True)),
    )


def _is_a_name(text: str) -> bool:
    name = text.strip()
    return name[:1].isalpha() and not re.fullmatch(r"(?i)oo|inf(ini|inity)?", name)


def parse_end(text: str) -> Relation:
    """α, β or a sum: one number, with a sign or without."""
    first, *others = parse_claim(text)
    return Relation(Sign.NONE, parse_answer(text)) if others else first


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
