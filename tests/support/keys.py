"""Random trees, and the tests' own searches on them, for checking keys against."""

from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product

from tests.support import chance, textbook
from tests.support.trees import as_searched, random_position, random_tree


def by_path(tree):
    """Each node is called by its path, so that no test relies on the product's letters."""

    def named(node, path):
        children = tuple(named(child, (*path, index)) for index, child in enumerate(node.children))
        return node.copy_with(name=name_of(path), children=children)

    return replace(tree, root=named(tree.root, ()))


def name_of(path):
    return "n" + "".join(map(str, path))


def number(text):
    return float(text) if "inf" in text else Fraction(text)


def leaves_of(tree):
    return [path for path, node in tree.root.walk() if not node.children]


def trees(seeds=range(150)):
    """Each with the plain tree that is searched."""
    for seed in seeds:
        for tree in (random_tree(seed, depth=4), random_position(seed), chance.random_chance_tree(seed)):
            if tree.root.children:
                tree = by_path(tree)
                yield tree, tree if tree.has_chance else as_searched(tree)


def search(tree):
    return chance.star1(tree) if tree.has_chance else textbook.alpha_beta(tree)


def orders(node):
    for children in product(*map(orders, node.children)):
        for order in permutations(children):
            yield node.copy_with(children=order)
