"""The names under which a browser keeps answers. `resources/web/storage.js` uses them.

Each comes from what is asked, and never from where it stands, so answers outlast a new order, wording or language.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import Exercise, Sheet, letter_of
from abgui.explain.conventions import conventions_line
from abgui.explain.description import description
from abgui.explain.language import Language
from abgui.export.sheets.printed import QuestionGroup
from abgui.formats.tree_writer import write_tree
from abgui.tree import Tree
from abgui.tree.settings import NotationName

_SEEDS_TOLD_APART = 997  # Few enough that the page gives no seed away.


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(list(facts)).encode()).hexdigest()[:20]


def _tree_name(tree: Tree) -> str:
    return _digest(write_tree(replace(tree, title="", notes="")))


def _what_is_asked(spec: QuestionSpec) -> str:
    settings = sorted((key, str(value)) for key, value in spec.settings.items())
    return _digest(spec.kind.value, settings, spec.leaf, spec.skipped, *(["received"] if spec.received else []))


def _content(exercise: Exercise) -> str:
    return _digest(sorted(map(_what_is_asked, exercise.questions)), exercise.title, exercise.statement)


def _told_apart(names: Sequence[str], details: Sequence[str]) -> list[str]:
    """Number equal names in the order of their details, which stays when they are moved."""
    ordered = sorted(range(len(names)), key=details.__getitem__)
    return [
        f"{name}.{[other for other in ordered if names[other] == name].index(index)}"
        for index, name in enumerate(names)
    ]


def signs_of(sheet: Sheet) -> dict[str, str]:
    """Three signs of a sheet, which has no lasting name. The script knows it by two, or by one and its address."""
    exercises = sorted(_tree_name(each.model) + _content(each) for each in sheet.exercises)
    return {
        "title": _digest(sheet.title.strip()) if sheet.title.strip() else "",
        "content": _digest(exercises),
        "seed": str(sheet.seed % _SEEDS_TOLD_APART) if sheet.seed else "",
    }


def exercise_names(sheet: Sheet) -> list[str]:
    return _told_apart([_tree_name(each.model) for each in sheet.exercises], list(map(_content, sheet.exercises)))


def variant_name(exercise_name: str, tree: Tree) -> str:
    """A variant's name, which ends in its exercise's number among those that have the same model."""
    return f"{_tree_name(tree)}.{exercise_name.rpartition('.')[2]}"


def question_names(exercise: Exercise) -> dict[str, str]:
    """Each question's name, by its letter. The teacher's own question may be reworded, and keep its answer."""
    texts = [spec.text if spec.kind is QuestionKind.TEXT else "" for spec in exercise.questions]
    names = _told_apart(list(map(_what_is_asked, exercise.questions)), texts)
    return {letter_of(index): name for index, name in enumerate(names)}


def search_name(group: QuestionGroup) -> str:
    """The name for what is written on a group's tree."""
    return _tree_name(replace(group.tree, settings=replace(group.tree.settings, notation=NotationName.WINDOW)))


def name_in_version_1(number: int, groups: Mapping[QuestionGroup, Sequence[str]], say: Language) -> str:
    """The name under which pages of abgui 0.1 kept a variant's answers. If its words change, keep the old here.

    Each group comes with its tree in words.
    """
    facts = [str(number)]
    for group, lines in groups.items():
        in_full = description(group.tree, group.unknown, every_estimate=True) if group.tree.game else lines
        facts += map(say, [conventions_line(group.tree), *in_full])
        facts += [printed.letter + printed.question.spec.kind for printed in group.questions]
    return _digest(*facts)
