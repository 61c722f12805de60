"""Trees with chance nodes, and expectiminimax and Star1 as the books give them, sharing no code with the search."""

import random
from decimal import Decimal
from fractions import Fraction
from math import inf

from abgui.formats.reading import read_text
from abgui.tree.edits import change_settings
from abgui.tree.players import CHANCE, MAX, MIN
from abgui.tree.settings import CHOICES, Settings, parse_settings
from abgui.tree.tree import Node, Tree
from tests.support.textbook import first_window

# The exercise of Russell and Norvig, whose values go from −2 to 2.
TWO_COINS = "max(chance(0.5: min(2, 2), min(1, 2)), chance(0.5: min(0, 2), min(-1, 0)))"
_PROBABILITIES = {
    1: [[None], [1]],
    2: [[None, None], [Decimal("0.9"), None], [Fraction(1, 6), Fraction(5, 6)], [None, Decimal("0.25")]],
    3: [[None] * 3, [None, Fraction(1, 2), None], [Decimal("0.2"), Decimal("0.3"), Decimal("0.5")]],
}


# The later seeds are each the first to bring out some rare sentence.
WORDING_SEEDS = [*range(62), 79, 83, 152, 297, 335, 345]


def typed(text, **settings):
    return change_settings(read_text(text).tree, **parse_settings(settings))


def random_chance_tree(seed, depth=4):
    """Under any settings that are offered, with few enough values that ties are common."""
    rng = random.Random(seed)
    values = rng.choice([range(3), range(7), range(-9, 10), [-1, Decimal("-0.5"), 0, Fraction(1, 3), Decimal("2.5")]])
    levels = [rng.choice([MAX, MIN, CHANCE]) for _ in range(depth)]
    levels[rng.randrange(2)] = CHANCE
    chosen = {key: rng.choice(list(choices)[:2]) for key, choices in CHOICES.items()} | {"returns": "soft"}
    if rng.random() < 0.7:
        chosen["algorithm"] = "alphabeta"
    low, high = values[0], values[-1]
    known = rng.choice([None, None, (low, high), (low, high), (low, inf), (-inf, high)])

    def grow(level, probability, is_averaged):
        if level == depth or (level > 1 and rng.random() < 0.2):
            is_infinite = not (known or is_averaged) and rng.random() < 0.2
            return Node(value=rng.choice([inf, -inf] if is_infinite else values), probability=probability)
        own = rng.choice([MAX, MIN, CHANCE]) if level > 1 and rng.random() < 0.15 else None
        is_averaged = is_averaged or (own or levels[level]) is CHANCE
        shares = rng.choice(_PROBABILITIES[rng.choice([1, 2, 2, 2, 2, 3])])
        return Node(tuple(grow(level + 1, share, is_averaged) for share in shares), player=own, probability=probability)

    return Tree(grow(0, None, False), tuple(levels), Settings(range=known, **parse_settings(chosen)))


def exact(value):
    return value if value in (inf, -inf) else Fraction(value)


def children_of(tree, path):
    """In reading order, each with its probability."""
    given = [child.probability for child in tree[path].children]
    left = 1 - sum(Fraction(each) for each in given if each)
    pairs = [
        ((*path, index), Fraction(each) if each else Fraction(left, given.count(None)))
        for index, each in enumerate(given)
    ]
    return pairs[::-1] if tree.settings.order == "rtl" else pairs


def expectiminimax(tree, path=(), value_of=None):
    if not tree[path].children:
        return exact(value_of(path) if value_of else tree[path].value)
    weighed = [(p, expectiminimax(tree, child, value_of)) for child, p in children_of(tree, path)]
    if tree.player(path) == "chance":
        return sum(p * value for p, value in weighed)
    return {"max": max, "min": min}[tree.player(path)](value for _, value in weighed)


def interval(tree, path, read):
    """The least and most that a node can be worth. An average is monotonic too, so the extremes decide."""
    ends = tree.settings.range or (-inf, inf)
    return tuple(
        expectiminimax(tree, path, lambda leaf, end=end: tree[leaf].value if leaf in read else end) for end in ends
    )


def star1(tree):
    """The leaves read, and for each inner node the window given, the last window and the number returned."""
    settings, read, calls = tree.settings, [], {}
    low, high = map(exact, settings.range or (-inf, inf))

    def closed(alpha, beta):
        return settings.algorithm == "alphabeta" and (alpha > beta or (alpha == beta and settings.cut == "ge"))

    def average(path, alpha, beta):
        total, rest = 0, 1
        for child, p in children_of(tree, path):
            rest -= p
            most, least = (rest * high, rest * low) if rest else (0, 0)
            a = -inf if most == inf else (alpha - total - most) / p
            b = inf if least == -inf else (beta - total - least) / p
            value = visit(child, a, b)
            total += p * value
            if closed(a, value):
                return total + most
            if closed(value, b):
                return total + least
        return total

    def visit(path, alpha, beta):
        given = alpha, beta
        if not tree[path].children:
            read.append(path)
            return exact(tree[path].value)
        if tree.player(path) == "chance":
            calls[path] = given, given, average(path, alpha, beta)
            return calls[path][2]
        maximising, seen = tree.player(path) == "max", []
        for child, _ in children_of(tree, path):
            seen.append(visit(child, alpha, beta))
            best, kept = max(seen) if maximising else min(seen), (alpha, beta)
            alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
            at_the_end = settings.range and settings.algorithm == "alphabeta" and best == (high if maximising else low)
            if closed(alpha, beta) or at_the_end:
                if settings.test == "before":
                    alpha, beta = kept
                break
        calls[path] = given, (alpha, beta), best
        return best

    visit((), *map(exact, first_window(tree)))
    return read, calls


def best_child(tree, path):
    """The first in reading order that has its parent's value."""
    value = expectiminimax(tree, path)
    return next(child for child, _ in children_of(tree, path) if expectiminimax(tree, child) == value)


def best_strategy(tree, path=()):
    if not tree[path].children:
        return {path}
    following = (
        [child for child, _ in children_of(tree, path)] if tree.player(path) == "chance" else [best_child(tree, path)]
    )
    return {path}.union(*(best_strategy(tree, child) for child in following))
