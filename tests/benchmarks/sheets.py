"""An exam of 120 variants of a 24-leaf tree, with its PDF and key: as a sheet, and as the first release made it."""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import mean

from tests.benchmarks.timing import best_of
from tests.benchmarks.versions import PROJECT, first_release
from tests.support.sheets import HARD

SEEDS = (1, 2, 7)  # The first release's time varies fivefold between them.


def run(version, *arguments):
    subprocess.run([sys.executable, "-m", "abgui", *map(str, arguments)], cwd=version, capture_output=True, check=True)


def as_a_sheet(out, seed):
    options = ["--variants", 120, "--seed", seed, "--force"]
    run(PROJECT, "sheet", "make", out / "model.txt", *options, "--out", out / "exam.absheet")
    run(PROJECT, "sheet", "export", out / "exam.absheet", out / "exam.pdf", "--key", out / "key.pdf")


def as_a_worksheet(released, out, seed):
    run(released, "generate", "--preset", "hard", "--count", 120, "--seed", seed, "--force", "--out", out)
    run(released, "worksheet", *sorted(out.glob("*.abtree")), "--out", out / "exam.pdf", "--key", out / "key.pdf")


def rows():
    with first_release() as released, tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        (out / "model.txt").write_text(json.dumps(HARD))
        times = [
            best_of(partial(as_a_sheet, out, seed), partial(as_a_worksheet, released, out, seed), rounds=1)
            for seed in SEEDS
        ]
    ours, theirs = zip(*times, strict=True)
    what = "120 variants of 24 leaves, with their PDF and key (slowest seed)"
    yield what, max(ours), "the first release's `generate` and `worksheet` (mean of the seeds)", mean(theirs), 0.5
    yield "the same", max(ours), "the first release (fastest seed)", min(theirs), 0.5
