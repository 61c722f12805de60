"""Short digests of what a sheet asks, which outlast a change of wording, points or language.

Marks files, answers files and browsers store them, so they must never change.
"""

import hashlib
from dataclasses import replace
from functools import lru_cache

from abgui.exercises.questions.question import QuestionSpec
from abgui.exercises.sheets.sheet import Exercise, Sheet
from abgui.formats.tree_writer import write_tree
from abgui.tree import Tree


def digest(*facts: object) -> str:
    return hashlib.sha256(ascii(list(facts)).encode()).hexdigest()[:20]


@lru_cache(maxsize=4000)
def tree_fingerprint(tree: Tree) -> str:
    return digest(write_tree(replace(tree, title="", notes="")))


def question_fingerprint(spec: QuestionSpec) -> str:
    settings = sorted((key, str(value)) for key, value in spec.settings.items())
    return digest(spec.kind.value, settings, spec.leaf, spec.skipped, *(["received"] if spec.received else []))


def variant_fingerprint(exercise: Exercise, variant_index: int, sheet: Sheet) -> str:
    """With no tree, only the sheet's seed tells an exercise from another sheet's."""
    return tree_fingerprint(exercise.tree_for(variant_index)) if exercise.has_a_tree else digest(sheet.seed)


def variant_fingerprints(exercise: Exercise, sheet: Sheet) -> list[str]:
    return [variant_fingerprint(exercise, index, sheet) for index in range(len(exercise.variants))]


def sheet_fingerprint(sheet: Sheet) -> str:
    """It goes to students. The seed is in it, so that values that they do not see cannot be tried against it."""
    asked = [
        (variant_fingerprints(exercise, sheet), list(map(question_fingerprint, exercise.questions)))
        for exercise in sheet.exercises
    ]
    return digest(sheet.seed, asked)
