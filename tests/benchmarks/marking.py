"""Marking the files of a large class, beside printing its papers, and beside a small class."""

import json
import random
import tempfile
from functools import partial
from pathlib import Path

from abgui.exercises.grading.answers_file import variant_for
from abgui.exercises.grading.marks import questions_of
from abgui.exercises.sheets.fingerprints import sheet_fingerprint
from abgui.exercises.sheets.make_variants import make_variants
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import write_sheet
from tests.benchmarks.sheets import run
from tests.benchmarks.timing import best_of
from tests.support import textbook
from tests.support.sheets import HARD, exercise
from tests.support.trees import tree_of


def hand_in(sheet, count, folder):
    """Each student has one box in ten wrong, and a third of them miss a skipped leaf."""
    rng, fingerprint = random.Random(1), sheet_fingerprint(sheet)
    folder.mkdir()
    for student in (f"{number:08}" for number in range(count)):
        index = variant_for(student, fingerprint, sheet.variant_count)
        values, move, skipped = questions_of(sheet, index).values()
        right = [values.key.get(blank, ()) for blank in values.blanks]
        boxes = [" ".join(f"{sign}{value + (rng.random() < 0.1)}" for sign, value in each) for each in right]
        read = textbook.alpha_beta(move.tree)[0]
        leaves = [rank for rank, leaf in enumerate(skipped.options, 1) if leaf not in read][rng.random() < 0.33 :]
        answers = {"1a": boxes, "1b": [move.key[None][0] + 1], "1c": leaves}
        header = {"format": "abgui-answers", "version": 1, "sheet": fingerprint, "student": student}
        (folder / f"{student}.json").write_text(json.dumps(header | {"variant": index + 1, "answers": answers}))
    (folder.parent / f"{count}.csv").write_text("Name,Number\n" + "".join(f"S,{each:08}\n" for each in range(count)))


def rows():
    sheet = Sheet((make_variants(exercise(tree_of(HARD), "values", "best-move", "skipped"), 120, 1, Sheet()),))
    with tempfile.TemporaryDirectory() as name:
        out = Path(name)
        (out / "exam.absheet").write_bytes(write_sheet(sheet))
        for count in (500, 5000):
            hand_in(sheet, count, out / str(count))

        def marking(count, *more):
            arguments = [out / "exam.absheet", out / str(count), "--class", out / f"{count}.csv"]
            return partial(run, "sheet", "mark", *arguments, "--out", out / "grades.csv", *more)

        papers, plain, following, large = best_of(
            partial(run, "sheet", "export", out / "exam.absheet", out / "papers.pdf", "--class", out / "500.csv"),
            marking(500),
            marking(500, "--follow-through"),
            marking(5000),
            rounds=3,
        )
    yield "mark 500 handed-in files", plain, "exporting their papers", papers, 1
    yield "the same with follow-through", following, "the same", papers, 1
    yield "mark 5,000", large, "marking 500", plain, 12
