"""The names under which a browser keeps answers. `resources/web/storage.js` uses them.

Each comes from what is asked, and never from where it stands, so answers outlast a new order, wording or language.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from abgui.exercises.questions.question import QuestionKind
from abgui.exercises.sheets.fingerprints import digest, question_fingerprint, tree_fingerprint
from abgui.exercises.sheets.sheet import Exercise, Sheet, letter_of
from abgui.explain.conventions import conventions_line
from abgui.explain.description import description
from abgui.explain.language import Language
from abgui.export.sheets.printed import QuestionGroup
from abgui.tree import Tree

_SEEDS_TOLD_APART = 997  # Few enough that the page gives no seed away.


def _content(exercise: Exercise) -> str:
    return digest(sorted(map(question_fingerprint, exercise.questions)), exercise.title, exercise.statement)


def _told_apart(names: Sequence[str], details: Sequence[str]) -> list[str]:
    """Number equal names in the order of their details, which stays when they are moved."""
    ordered = sorted(range(len(names)), key=details.__getitem__)
    return [
        f"{name}.{[other for other in ordered if names[other] == name].index(index)}"
        for index, name in enumerate(names)
    ]


def signs_of(sheet: Sheet) -> dict[str, str]:
    """Three signs of a sheet, which has no lasting name. The script knows it by two, or by one and its address."""
    exercises = sorted(tree_fingerprint(each.model) + _content(each) for each in sheet.exercises)
    return {
        "title": digest(sheet.title.strip()) if sheet.title.strip() else "",
        "content": digest(exercises),
        "seed": str(sheet.seed % _SEEDS_TOLD_APART) if sheet.seed else "",
    }


def exercise_names(sheet: Sheet) -> list[str]:
    return _told_apart([tree_fingerprint(each.model) for each in sheet.exercises], list(map(_content, sheet.exercises)))


def variant_name(exercise_name: str, tree: Tree) -> str:
    """A variant's name, which ends in its exercise's number among those that have the same model."""
    return f"{tree_fingerprint(tree)}.{exercise_name.rpartition('.')[2]}"


def question_names(exercise: Exercise) -> dict[str, str]:
    """Each question's name, by its letter. The teacher's own question may be reworded, and keep its answer."""
    texts = [spec.text if spec.kind is QuestionKind.TEXT else "" for spec in exercise.questions]
    names = _told_apart(list(map(question_fingerprint, exercise.questions)), texts)
    return {letter_of(index): name for index, name in enumerate(names)}


def search_name(group: QuestionGroup) -> str:
    """The name for what is written on a group's tree."""
    return tree_fingerprint(replace(group.tree, settings=group.tree.settings.for_its_numbers()))


def name_in_version_1(number: int, groups: Mapping[QuestionGroup, Sequence[str]], say: Language) -> str:
    """The name under which pages of abgui 0.1 kept a variant's answers. If its words change, keep the old here.

    Each group comes with its tree in words.
    """
    facts = [str(number)]
    for group, lines in groups.items():
        in_full = description(group.tree, group.unknown, every_estimate=True) if group.tree.game else lines
        facts += map(say, [conventions_line(group.tree), *in_full])
        facts += [printed.letter + printed.question.spec.kind for printed in group.questions]
    return digest(*facts)
