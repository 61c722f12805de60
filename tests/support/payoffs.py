"""Trees of payoffs for tests, and a max^n that shares no code with abgui's."""

import random
from fractions import Fraction

from abgui.tree import CHANCE, Node, ReadingOrder, Seat, Settings, Tree

NAMES = ("Ann", "Bob", "Eve", "Dan", "Kim", "Leo")
# The figures of MIT's 6.034 lecture notes. Homework 2 of Cornell's CS472 gives the same root.
PUBLISHED = [[[(1, 2, 3), (4, 2, 1)], [(6, 1, 2), (7, 4, -1)]], [[(5, -1, -1), (-1, 5, 2)], [(7, 7, -1), (5, 4, 5)]]]
PUBLISHED_VALUES = [(1, 2, 3), (1, 2, 3), (-1, 5, 2), (1, 2, 3), (6, 1, 2), (-1, 5, 2), (5, 4, 5)]  # level by level


def payoff_tree(nested, players=3, levels=(Seat.FIRST,)):
    def node(each):
        return Node(tuple(map(node, each))) if isinstance(each, list) else Node(payoffs=each)

    return Tree(node(nested), levels, players=NAMES[:players])


def payoffs_of(node):
    return [payoffs_of(child) for child in node.children] if node.children else node.payoffs


def random_payoff_tree(seed):
    """With ties, uneven depths, chance, and nodes whose player is not their level's."""
    rng = random.Random(seed)
    players = rng.randint(2, 6)
    turns = [*list(Seat)[:players], *[CHANCE] * (seed % 2)]

    def node(depth):
        if depth and (depth == 3 or rng.random() < 0.2):
            return Node(payoffs=tuple(rng.randint(-2, 3) for _ in range(players)))
        children = tuple(node(depth + 1) for _ in range(rng.randint(1, 3)))
        return Node(children, player=rng.choice(turns) if rng.random() < 0.2 else None)

    levels = (rng.choice(turns[:players]), *rng.choices(turns, k=rng.randint(0, 2)))
    return Tree(node(0), levels, Settings(order=rng.choice(list(ReadingOrder))), players=NAMES[:players])


def who_plays(tree, path):
    """A number from 1, or "chance"."""
    levels = [*tree.levels]
    while len(levels) <= len(path):
        levels.append([each for each in levels if each != "chance"][-1] % len(tree.players) + 1)
    return tree[path].player or levels[len(path)]


def children_of(tree, path):
    children = [(*path, index) for index in range(len(tree[path].children))]
    return children if tree.settings.order == "ltr" else children[::-1]


def maxn(tree, path=(), keeps_the_last=False):
    """A node's payoffs, and where its best line ends. Outcomes are equally likely."""
    if not tree[path].children:
        return tree[path].payoffs, path
    found = [maxn(tree, child, keeps_the_last) for child in children_of(tree, path)]
    player = who_plays(tree, path)
    if player == "chance":
        return tuple(Fraction(sum(own), len(found)) for own in zip(*(each for each, _ in found), strict=True)), path
    best = found[0]
    for other in found[1:]:
        own, kept = other[0][player - 1], best[0][player - 1]
        if own > kept or (keeps_the_last and own == kept):
            best = other
    return best


def has_a_tie(tree):
    for path, node in tree.root.walk():
        if node.children and (player := who_plays(tree, path)) != "chance":
            own = [maxn(tree, child)[0][player - 1] for child in children_of(tree, path)]
            if own.count(max(own)) > 1:
                return True
    return False
