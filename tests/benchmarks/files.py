"""Whether opening and saving grow in proportion to the tree, in time and in memory."""

import tracemalloc
from functools import partial

from abgui.export.suffixes import SUFFIXES
from abgui.formats.reading import read_any
from abgui.formats.writing import write_as
from tests.benchmarks.timing import best_of
from tests.support.trees import regular, tree_of


def peak_kibibytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1024


def rows():
    trees = [tree_of(regular([top, 10, 10, 10])) for top in (200, 20)]
    beside = f"{trees[1].root.size:,} nodes"
    for suffix in SUFFIXES["tree"]:
        saving = [partial(write_as, tree, suffix) for tree in trees]
        opening = [partial(read_any, save().data) for save in saving]
        for verb, jobs in (("open", opening), ("save", saving)):
            what = f"{verb} `{suffix}`, {trees[0].root.size:,} nodes"
            # Ten of the small job, so that both are as exposed to a busy spell on the machine.
            large, ten_small = best_of(jobs[0], lambda small=jobs[1]: all(small() for _ in range(10)), rounds=3)
            yield what, large, beside, ten_small / 10, 12
            yield f"{what}, memory", peak_kibibytes(jobs[0]), beside, peak_kibibytes(jobs[1]), 12, "KiB"
