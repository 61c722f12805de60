"""What the page says of its own. Where a sentence has a placeholder, the script fills it in."""

from abgui.exercises.marking.typed_answers import ANOTHER_NAME, NOT_A_NUMBER, NOT_A_VALUE_OR_BOUND, NOT_INTERVALS
from abgui.exercises.questions.question import AnswerKind, Question
from abgui.explain.description import IN_WORDS
from abgui.support.message import Message, msg
from abgui.tree.players import Player

IN_THE_MARKUP = {
    "needs_script": msg("This page needs JavaScript. Open it in a web browser, and not in a preview."),
    "too_old": msg("This browser is too old for this page. Update it, or try another."),
    "not_kept": msg("This browser does not let the page keep your answers, so they will be lost if you leave it."),
    "variant": msg("Variant"),
    "another": msg("Another Variant"),
    "how_to_cut": msg("Tap a branch to cut it, and again to restore it."),
    "by_keyboard": msg("With the keyboard, Tab goes to each branch and node, and Space cuts."),
    "how_to_fill": msg("Tap a node to write its value."),
    "how_to_bound": msg("Tap a node to write its value, or a bound such as >=50 or <=20."),
    "in_words": IN_WORDS,
    "rough": msg("Note down α and β"),
    "node": msg("Node"),
    "answer": msg("Answer"),
    "any_x": msg("any x"),
    "no_x": msg("no x"),
    "no_cut": msg("There is no cut"),
    "rings": msg("On the tree, a red ring is a wrong cut, and a dashed ring a missed one."),
    "check": msg("Check My Answers"),
    "again": msg("Start Again"),
    "solution": msg("The solution, step by step"),
    "symbols": msg("Symbols"),
}

IN_THE_SCRIPT = {
    "right": msg("Right."),
    "partly": msg("Partly right."),
    "wrong": msg("Not right."),
    "empty": msg("Not answered."),
    "unmarked": msg("This page cannot mark it: compare with the answer."),
    "allRight": msg("Everything is right."),
    "allMarkedRight": msg("All that this page can mark is right."),
    "points": msg("Points: {earned} / {out_of}"),
    "rightAnswers": msg("Right answers: {right} / {out_of}"),
    "total": msg("Total for the sheet: {earned} / {out_of}"),
    "firstMistake": msg("First mistake, at step {number}."),
    "roughWork": msg("Your rough work, which is not marked, leaves the search at step {number}."),
    "youWrote": msg("You wrote “{text}”."),
    "leftEmpty": msg("The box “{text}” is empty."),
    "clear": msg("Erase your answers to this exercise?"),
    "answer": msg("Your answer: {answer}"),
    "anotherName": ANOTHER_NAME,
    AnswerKind.NUMBER: NOT_A_NUMBER,
    Player.MAX: NOT_A_NUMBER,
    Player.MIN: NOT_A_NUMBER,
    AnswerKind.VALUE_OR_BOUND: NOT_A_VALUE_OR_BOUND,
    AnswerKind.INTERVALS: NOT_INTERVALS,
}


def how_to_answer(posed: Question) -> list[Message]:
    hints = {
        AnswerKind.VALUE_OR_BOUND: [msg("Write them in the nodes of the tree.")],
        AnswerKind.LEAF_SET: [msg("Cut the branches on the tree.")],
        AnswerKind.LEAF_ORDER: [msg("Tap the leaves in order. Tap one again to take it out.")],
        AnswerKind.INTERVALS: [msg("Write, for example, x <= 30 or 20 < x <= 40. x need not be a whole number.")],
    }.get(posed.answer_kind, [])
    if posed.answer_kind is AnswerKind.LEAF_ORDER and posed.tree.limit:
        hints = [msg("Tap the nodes in order. Tap one again to take it out.")]
    if posed.answer_kind is AnswerKind.NUMBER and posed.grid:
        hints.append(msg("Type inf for ∞."))
    if posed.may_be_rounded and posed.answer_kind in (
        AnswerKind.NUMBER,
        AnswerKind.VALUE_OR_BOUND,
        AnswerKind.INTERVALS,
    ):
        hints.append(msg("Give a fraction as it is, or rounded to two decimals."))
    return hints
