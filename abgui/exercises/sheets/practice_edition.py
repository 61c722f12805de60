"""An exam made fit to publish for practice: the same questions, on none of its own trees."""

from dataclasses import replace

from abgui.exercises.questions.asked import Ask
from abgui.exercises.sheets.sheet import Exercise, Sheet
from abgui.exercises.sheets.variants import why_not_varied, with_fresh_trees
from abgui.exercises.sheets.versions import exercise_place, placed
from abgui.formats.tree_writer import write_tree
from abgui.support.message import Message, Refusal, msg, msg_n


def practice_edition(sheet: Sheet) -> Sheet:
    """An exercise gets the same trees wherever it stands, so that students' answers outlast a new export."""
    avoided = [tree for exercise in sheet.exercises for tree in exercise.variants]
    fresh: dict[int, Exercise] = {}
    for number, exercise in sorted(enumerate(sheet.exercises, 1), key=lambda pair: _sorting_key(pair[1])):
        if _can_be_renewed(exercise):
            questions = tuple(asked for asked in exercise.questions if asked.ask is not Ask.TEXT)
            with placed(exercise_place(number, 0)):
                fresh[number] = with_fresh_trees(replace(exercise, questions=questions), sheet.seed, avoided)
            avoided += fresh[number].variants
    if not fresh:
        raise Refusal(msg("No exercise of this sheet can have fresh trees."))
    return replace(sheet, exercises=tuple(fresh[number] for number in sorted(fresh)))


def _sorting_key(exercise: Exercise) -> list[bytes]:
    return list(map(write_tree, exercise.variants))


def _can_be_renewed(exercise: Exercise) -> bool:
    """The statement of an exercise that has only one tree may speak of its numbers."""
    return why_not_varied(exercise) is None and (exercise.is_varied or not exercise.statement.strip())


def left_out_of_practice(sheet: Sheet) -> list[Message]:
    said = []
    if numbers := [number for number, each in enumerate(sheet.exercises, 1) if not _can_be_renewed(each)]:
        said.append(
            msg_n(
                "Exercise {numbers} is left out, since its tree cannot be replaced.",
                "Exercises {numbers} are left out, since their trees cannot be replaced.",
                len(numbers),
                numbers=numbers,
            )
        )
    if any(asked.ask is Ask.TEXT for exercise in sheet.exercises for asked in exercise.questions):
        said.append(msg("Your own questions are left out, since they would be those of the exam."))
    return said
