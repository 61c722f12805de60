import shutil
import subprocess
from dataclasses import replace

import pytest

from abgui.explain.language import language
from abgui.export.kinds import make, write
from abgui.export.request import ExportRequest
from abgui.tree import edits
from tests.support.trees import tree_of

AWKWARD = ["<script>", r"50% & \relax{x}_$#", "a|b*c", "Nœud é α"]


@pytest.fixture
def awkward():
    """Every name, the title and the notes are markup in some language."""
    tree = tree_of([[3, 5], [2, 9]])
    for path, name in zip([(0,), (1,), (0, 0), (1, 1)], AWKWARD, strict=True):
        tree = edits.rename(tree, path, name)
    return replace(tree, title=" ".join(AWKWARD), notes="\n".join([*AWKWARD, '1. -- [x](y) "q" ~^'])), AWKWARD


@pytest.fixture
def export(qapp, tmp_path):
    def exported(kind, tree, suffix, lang="en", **choices):
        path = tmp_path / f"my {kind}{suffix}"
        write(make(kind, ExportRequest(tree, language(lang), **choices), path), path)
        return path

    return exported


@pytest.fixture
def outside():
    """Runs another program, or skips the test if it is not installed."""

    def run(program, *arguments, folder=None):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
        result = subprocess.run([program, *arguments], cwd=folder, capture_output=True, timeout=300)
        said = result.stdout.decode(errors="replace")
        assert result.returncode == 0, said[-1500:]
        return said

    return run


@pytest.fixture
def pdf_text(outside):
    """The words of a PDF, or of a LaTeX file once compiled, without white space: lines break anywhere."""

    def text(path, engine="pdflatex"):
        if path.suffix == ".tex":
            log = outside(engine, "-interaction=nonstopmode", "-halt-on-error", path.name, folder=path.parent)
            assert "Overfull \\hbox" not in log
            assert "Missing character" not in path.with_suffix(".log").read_text(errors="replace")
        return "".join(outside("pdftotext", "-raw", path.with_suffix(".pdf"), "-").split())

    return text
