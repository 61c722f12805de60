"""Whether work that could grow with the square of a tree stays in proportion to it."""

from functools import partial

from abgui.analysis.what_if import case_sentences, cases
from abgui.tree import bulk_edits, edits
from tests.benchmarks.timing import best_of
from tests.support.trees import tree_of


def what_if(tree):
    return case_sentences(tree, (0,), cases(tree, (0,)))


def on_every_leaf(edit):
    return lambda tree: edit(tree, [(index,) for index in range(tree.root.leaves)])


JOBS = {
    "what-if": (what_if, 20_000),
    "delete": (on_every_leaf(edits.delete), 50_000),
    "clear": (on_every_leaf(partial(bulk_edits.change_leaves, value_for=lambda _: None)), 50_000),
    "duplicate": (
        on_every_leaf(lambda tree, paths: (edits.duplicate(tree, paths), edits.duplicated_paths(paths))),
        50_000,
    ),
}


def rows():
    for name, (job, leaves) in JOBS.items():
        large, small = (partial(job, tree_of(list(range(count)))) for count in (leaves, leaves // 10))
        ours, ten_small = best_of(large, lambda small=small: all(small() for _ in range(10)), rounds=3)
        yield f"{name}, {leaves:,} leaves under one node", ours, f"{leaves // 10:,} leaves", ten_small / 10, 12
