"""A worksheet is a sheet of one exercise, whose variants are trees that were made elsewhere."""

from collections.abc import Sequence
from pathlib import Path

from abgui.exercises.questions.asked import Ask, Asked
from abgui.exercises.sheets.sheet import Exercise, KeyDetail, Sheet
from abgui.export.sheets.outputs import write_handout
from abgui.support.message import Message
from abgui.tree.tree import Tree


def write_worksheet(
    trees: Sequence[Tree],
    files: Sequence[Path],
    pages_path: Path,
    key_path: Path,
    language: str,
    *,
    title: str = "",
    instructions: str = "",
    explain: bool = False,
    paper: str = "a4",
) -> list[Message]:
    """`files` has the source of each tree. A tree's own title and notes are left off: they may give the answer away."""
    asks = [Ask.VALUE, Ask.BEST_LINE]
    if any(tree.settings.prunes for tree in trees):
        asks.append(Ask.SKIPPED)
    exercise = Exercise(tuple(trees), tuple(Asked(ask, points=0) for ask in asks), statement=instructions)
    detail = KeyDetail.EXPLANATIONS if explain else KeyDetail.TREES
    sheet = Sheet((exercise,), title, language=language, paper=paper, key=detail)
    return write_handout(sheet, pages_path, key_path, sources=files, files=files)
