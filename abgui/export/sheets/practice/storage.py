"""The names under which a browser keeps answers. `resources/web/storage.js` uses them.

Each comes from what is asked, and never from where it stands, so answers outlast a new order, wording or language.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import Exercise, Sheet, letter_of
from abgui.exercises.sheets.variant import QuestionGroup
from abgui.explain.conventions import conventions_line
from abgui.explain.description import description
from abgui.explain.language import Language
from abgui.formats.tree_writer import write_tree
from abgui.tree.settings import NotationName
from abgui.tree.tree import Tree

_SEEDS_TOLD_APART = 997  # Few enough that the page gives no seed away.


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(list(facts)).encode()).hexdigest()[:20]


def _tree_name(tree: Tree) -> str:
    return _digest(write_tree(replace(tree, title="", notes="")))


def _what_is_asked(spec: QuestionSpec) -> str:
    settings = sorted((key, str(value)) for key, value in spec.settings.items())
    return _digest(spec.ask.value, settings, spec.leaf, spec.skipped)


def _content(exercise: Exercise) -> str:
    return _digest(sorted(map(_what_is_asked, exercise.questions)), exercise.title, exercise.statement)


def _told_apart(names: Sequence[str], details: Sequence[str]) -> list[str]:
    """Equal names are numbered in the order of their details, which stays when they are moved."""
    ordered = sorted(range(len(names)), key=details.__getitem__)
    return [
        f"{name}.{[other for other in ordered if names[other] == name].index(index)}"
        for index, name in enumerate(names)
    ]


def signs_of(sheet: Sheet) -> dict[str, str]:
    """A sheet has no name that lasts, so the script knows it again by two of these, or one and the page's address."""
    exercises = sorted(_tree_name(each.model) + _content(each) for each in sheet.exercises)
    return {
        "title": _digest(sheet.title.strip()) if sheet.title.strip() else "",
        "content": _digest(exercises),
        "seed": str(sheet.seed % _SEEDS_TOLD_APART) if sheet.seed else "",
    }


def exercise_names(sheet: Sheet) -> list[str]:
    return _told_apart([_tree_name(each.model) for each in sheet.exercises], list(map(_content, sheet.exercises)))


def variant_name(exercise_name: str, tree: Tree) -> str:
    """It ends in its exercise's number among those that have the same model."""
    return f"{_tree_name(tree)}.{exercise_name.rpartition('.')[2]}"


def question_names(exercise: Exercise) -> dict[str, str]:
    """By letter. The teacher's own question may be reworded, and keep its answer."""
    texts = [spec.text if spec.ask is QuestionKind.TEXT else "" for spec in exercise.questions]
    names = _told_apart(list(map(_what_is_asked, exercise.questions)), texts)
    return {letter_of(index): name for index, name in enumerate(names)}


def search_name(search: QuestionGroup) -> str:
    """For what is written on its tree."""
    return _tree_name(replace(search.tree, settings=replace(search.tree.settings, notation=NotationName.WINDOW)))


def name_in_version_1(number: int, searches: Mapping[QuestionGroup, Sequence[str]], say: Language) -> str:
    """Pages of abgui 0.1 kept a variant's answers under this. If these words change, keep their old form here.

    Each search comes with its tree in words.
    """
    facts = [str(number)]
    for search, lines in searches.items():
        in_full = description(search.tree, search.version.unknown, every_estimate=True) if search.tree.game else lines
        facts += map(say, [conventions_line(search.tree), *in_full])
        facts += [letter_of(index) + posed.spec.ask for index, posed in search.questions.items()]
    return _digest(*facts)
