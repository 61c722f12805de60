"""An exam made fit to publish for practice: the same questions, on none of its own trees."""

from dataclasses import replace

from abgui.exercises.questions.asked import Ask
from abgui.exercises.sheets.sheet import Exercise, Sheet
from abgui.exercises.sheets.variants import why_not_varied, with_fresh_trees
from abgui.exercises.sheets.versions import exercise_place, placed
from abgui.support.message import Message, Refusal, msg, msg_n


def practice_edition(sheet: Sheet) -> Sheet:
    """The same sheet always gives the same trees, so that students' answers outlast a new export."""
    edition = replace(sheet, exercises=())
    exam_trees = [tree for exercise in sheet.exercises for tree in exercise.variants]
    for number, exercise in enumerate(sheet.exercises, 1):
        if _can_be_renewed(exercise):
            questions = tuple(asked for asked in exercise.questions if asked.ask is not Ask.TEXT)
            with placed(exercise_place(number, 0)):
                fresh = with_fresh_trees(replace(exercise, questions=questions), sheet.seed, edition, exam_trees)
            edition = edition.with_exercise(fresh)
    if not edition.exercises:
        raise Refusal(msg("No exercise of this sheet can have fresh trees."))
    return edition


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
