"""Trees for tests: from nested lists, and at random."""

import random
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from pathlib import Path

from abgui.formats.tree_reader import read_tree
from abgui.tree.edits import set_score
from abgui.tree.players import Player
from abgui.tree.settings import CHOICES, Algorithm, Settings, parse_settings
from abgui.tree.tree import Node, Tree
from abgui.tree.values import INF

DATA = Path(__file__).parent.parent / "data"
LESSON = DATA / "version-1" / "lesson.abtree"
# A test of wording takes the first seeds, and the later ones that are the first to bring out some rare sentence.
WORDING_SEEDS = [*range(70), 157]
ODD_VALUES = [-INF, -3, Decimal("-0.5"), 0, Fraction(1, 3), Decimal("0.5"), Fraction(1, 2), 2, 1000, INF]


def lesson():
    return read_tree(LESSON.read_bytes())


def node_of(nested):
    return Node(tuple(map(node_of, nested))) if isinstance(nested, list) else Node(value=nested)


def tree_of(nested, root="max", **settings):
    return Tree(node_of(nested), (Player(root),), Settings(**parse_settings(settings)))


def nested(node):
    return [nested(child) for child in node.children] if node.children else node.value


def regular(shape, seed=0, values=range(100)):
    rng = random.Random(seed)

    def grow(rest):
        return [grow(rest[1:]) for _ in range(rest[0])] if rest else rng.choice(values)

    return grow(shape)


def random_tree(seed, labels=("",), depth=5):
    """Any shape, level pattern and settings, with few enough values that ties are common."""
    rng = random.Random(seed)
    values = rng.choice([range(3), range(6), range(-20, 20), ODD_VALUES])
    odd_players = rng.random() < 0.25

    def grow(left):
        own = {
            "name": rng.choice(labels),
            "move": rng.choice(labels),
            "player": rng.choice([None, None, *Player]) if odd_players else None,
        }
        if not left or rng.random() < (0.02 if left == depth else 0.25):
            return Node(value=rng.choice(values), **own)
        return Node(tuple(grow(left - 1) for _ in range(rng.choice([1, 2, 2, 2, 3]))), **own)

    chosen = {key: rng.choice(list(choices)[:2]) for key, choices in CHOICES.items()}
    if rng.random() < 0.7:
        chosen["algorithm"] = "alphabeta"
    if chosen["cut"] == "gt":
        chosen["returns"] = "soft"
    known = rng.choice([None, None, (values[0], values[-1]), (values[0], INF), (-INF, values[-1])])
    levels = tuple(rng.choice(list(Player)) for _ in range(rng.choice([1, 1, 1, 4])))
    return Tree(grow(depth), levels, Settings(range=known, **parse_settings(chosen)))


def in_negamax(tree):
    """The same tree with players who take turns, as negamax needs. Random trees come in the other two notations."""

    def plain(node):
        return node.copy_with(player=None, children=tuple(map(plain, node.children)))

    settings = replace(tree.settings, **parse_settings({"notation": "negamax"}))
    return replace(tree, root=plain(tree.root), levels=tree.levels[:1], settings=settings)


def with_a_window(tree, seed):
    """The tree under alpha-beta, from a first window whose ends are often the values of leaves."""
    rng, settings = random.Random(seed), tree.settings
    numbers = {node.score for _, node in tree.root.walk() if node.score is not None} | {-INF, -1, 1, 2, INF}
    windows = [pair for pair in combinations(sorted(numbers), 2) if pair[0] < settings.high and pair[1] > settings.low]
    window = rng.choice([pair for pair in windows if pair != (-INF, INF)])
    return replace(tree, settings=replace(settings, algorithm=Algorithm.ALPHABETA, window=window))


def emptied(tree, paths):
    for path in paths:
        tree = set_score(tree, path, None)
    return tree


def random_position(seed, labels=("",), boards=("",), depth=4):
    """The same with estimates: on some leaves, on every inner node, and mostly with a depth limit."""
    rng, tree = random.Random(-seed - 1), random_tree(seed, labels, depth)
    numbers = [node.value for _, node in tree.root.walk() if not node.children]
    share = rng.choice([0, 0.3, 1])

    def estimated(node):
        own = {"name": node.name, "move": node.move, "player": node.player, "board": rng.choice(boards)}
        if node.children:
            return Node(tuple(map(estimated, node.children)), estimate=rng.choice(numbers), **own)
        return Node(estimate=node.value, **own) if rng.random() < share else Node(value=node.value, **own)

    return Tree(estimated(tree.root), tree.levels, replace(tree.settings, depth=rng.choice([None, 1, 2, 2, 3, 9])))


def as_searched(tree):
    """The plain tree that a depth limit and estimates come to, worked out apart from the product."""

    def plain(node, depth):
        own = {"name": node.name, "move": node.move, "player": node.player}
        if node.children and depth != tree.settings.depth:
            return Node(tuple(plain(child, depth + 1) for child in node.children), **own)
        return Node(value=node.estimate if node.value is None else node.value, **own)

    return Tree(plain(tree.root, 0), tree.levels, replace(tree.settings, depth=None))


def steps_and_leaves_read(trace):
    """Each step of a trace, with the paths of the leaves that have been read by then."""
    starts = {leaf.path: leaf.start for leaf in trace.leaves_read}
    for step in trace.steps:
        yield step, {path for path, start in starts.items() if start <= step.number}
