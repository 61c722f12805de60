"""An exam of 120 variants of a 24-leaf tree: its practice page and its Moodle bank, beside its PDF and key."""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.timing import best_of
from tests.benchmarks.versions import PROJECT
from tests.support.sheets import HARD


def run(*arguments):
    subprocess.run([sys.executable, "-m", "abgui", *map(str, arguments)], cwd=PROJECT, capture_output=True, check=True)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        (out / "model.txt").write_text(json.dumps(HARD))
        sheet = out / "exam.absheet"
        export = partial(run, "sheet", "export", sheet)
        making, paper, page, bank = best_of(
            partial(run, "sheet", "make", out / "model.txt", "--variants", 120, "--seed", 1, "--out", sheet),
            partial(export, out / "exam.pdf", "--key", out / "key.pdf"),
            partial(export, out / "page.html"),
            partial(export, out / "bank.xml"),
            rounds=4,
        )
        sizes = [(out / name).stat().st_size / 1024 for name in ("bank.xml", "page.html", "exam.pdf")]
    yield "make 120 variants of 24 leaves", making, "exporting their PDF and key", paper, None
    yield "export their practice page", page, "the same", paper, 4
    yield "export their Moodle bank", bank, "the same", paper, 4
    yield "size of that bank", sizes[0], "the PDF", sizes[2], None, "KiB"
    yield "size of that page", sizes[1], "the PDF", sizes[2], None, "KiB"
