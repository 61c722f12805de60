"""A newcomer finds their way by name."""

import ast
import re
from collections import Counter
from pathlib import Path

import abgui

SOURCES = sorted(Path(abgui.__file__).parent.rglob("*.py"))
ROOT = Path(__file__).parent.parent


def test_no_two_public_classes_have_one_name():
    statements = (each for path in SOURCES for each in ast.parse(path.read_text(encoding="utf-8")).body)
    names = Counter(each.name for each in statements if isinstance(each, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_every_file_that_the_architecture_names_exists():
    named = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8"))
    files = [path.as_posix() for folder in ("abgui", "tests", "packaging") for path in (ROOT / folder).rglob("*.py")]
    assert len(named) > 30
    assert [name for name in named if not any(file.endswith("/" + name) for file in files)] == []
