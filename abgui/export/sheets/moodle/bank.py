"""The bank: a category for each exercise, and in it a question with embedded answers for each variant."""

import base64
import hashlib
import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from abgui.exercises.questions.question import AnswerKind, points_in_words
from abgui.exercises.sheets.sheet import letter_of
from abgui.exercises.sheets.sheet_file import write_sheet
from abgui.exercises.sheets.variant import exercise_place, paragraphs
from abgui.explain.language import joined
from abgui.export.request import Output
from abgui.export.sheets.moodle.marks import Weights
from abgui.export.sheets.moodle.texts import MoodleText, MoodleTexts
from abgui.export.sheets.wording import Part, SheetText
from abgui.export.svg import for_xml
from abgui.support.message import Message, Refusal, excerpt, formula, msg
from abgui.support.progress import one_step

_LONGEST_NAME = 120
# Moodle strips from a name whatever could be a tag.
_LOOKALIKES = str.maketrans("<>", "＜＞")


def question_bank(wording: SheetText) -> Output:
    return _Bank(wording).output()


class _Bank:
    def __init__(self, wording: SheetText) -> None:
        self._wording = wording
        self._marks = Weights(wording)
        self._texts = MoodleTexts(wording, self._marks)
        self._done, self._total = 0, sum(len(part.versions) for part in wording.parts)
        # Moodle adds to a category of the same name, and a quiz would then draw the questions of another sheet too.
        with one_step(self._done, self._total):
            self._edition = hashlib.sha256(write_sheet(wording.sheet)).hexdigest()[:6]
        self._quiz = Element("quiz")
        self._notices: list[Message] = []
        self._marks_to_set: list[Message] = []

    def output(self) -> Output:
        wording = self._wording
        if not any(part.exercise.questions for part in wording.parts):
            raise Refusal(msg("The sheet has no question yet."))
        if instructions := paragraphs(wording.sheet.instructions):
            self._category()
            self._question("description", msg("Instructions"), self._texts.plain(instructions))
        for part in wording.parts:
            self._exercise(part)
        if wording.sheet.points:
            said = msg("In the quiz, draw one random question from each category, and set its mark: {marks}.")
            self._notices.append(said.fill(marks=joined(" · ", self._marks_to_set)))
        if wording.sheet.points and self._marks.scale > 1:
            said = msg(
                "Moodle marks each box in whole numbers, so these marks are {scale} times the sheet’s points. "
                "Set the quiz’s maximum grade to {points}."
            )
            self._notices.append(said.fill(scale=self._marks.scale, points=wording.sheet.points))
        indent(self._quiz)
        return Output(tostring(self._quiz, "utf-8", xml_declaration=True) + b"\n", notices=self._notices)

    def _exercise(self, part: Part) -> None:
        wording, name = self._wording, msg("Exercise {number}", number=part.number)
        questions = part.versions[0].posed
        if not questions:
            self._notices.append(msg("Exercise {number} has no question, so it is left out.", number=part.number))
        if marked := [posed for posed in questions if posed.answer_kind is not AnswerKind.TEXT]:
            title = " ".join(part.exercise.title.split())
            self._category(joined(" · ", [name, title]) if title else name)
            for variant in range(len(part.versions)):
                with one_step(self._done, self._total), wording.naming(part.number, variant):
                    self._variant(part, variant, name)
                self._done += 1
            self._note_mark(name, sum(map(self._marks.of, marked)))
        for index, posed in enumerate(questions):
            if posed.answer_kind is AnswerKind.TEXT:
                with wording.naming(part.number, 0):
                    self._essay(part, index)

    def _note_mark(self, name: Message, points: int) -> None:
        self._marks_to_set.append(formula("{name} ({points})", name=name, points=points_in_words(points)))

    def _variant(self, part: Part, variant: int, name: Message) -> None:
        if part.exercise.is_varied:
            name = msg("Exercise {number}, variant {variant}", number=part.number, variant=variant + 1)
        question = self._question("cloze", name, self._texts.question(part, variant))
        _add(question, "generalfeedback", self._texts.solution(part, variant))

    def _essay(self, part: Part, index: int) -> None:
        """It has a category of its own, so as not to be drawn in the place of a variant."""
        spec, marks = part.exercise.questions[index], self._marks.of(part.versions[0].posed[index])
        name = msg("{exercise}, question {letter}", exercise=exercise_place(part.number, 0), letter=letter_of(index))
        self._category(name)
        self._note_mark(name, marks)
        question = self._question("essay", name, self._texts.essay(part, index))
        for tag in ("generalfeedback", "graderinfo"):
            _add(question, tag, self._texts.plain(paragraphs(spec.answer)))
        SubElement(question, "defaultgrade").text = str(marks)
        SubElement(question, "responsefieldlines").text = "5"
        said = [msg("{name}: Moodle cannot mark it, so it is an essay question, for you to mark.", name=name)]
        if part.exercise.is_varied:
            said.append(msg("It shows the tree of variant 1."))
        self._notices.append(joined(" ", said))

    def _category(self, *names: object) -> None:
        """Within a name, a slash is doubled. The spaces keep one at its end from joining the next."""
        top = f"{self._name(self._wording.title)} ({self._edition})"
        path = [name.replace("/", "//") for name in (top, *map(self._name, names))]
        path = [re.sub("^/", " /", re.sub("/$", "/ ", name)) for name in path]
        category = SubElement(SubElement(self._quiz, "question", type="category"), "category")
        SubElement(category, "text").text = "/".join(["$course$", "top", *path])

    def _question(self, kind: str, name: Message, text: MoodleText) -> Element:
        question = SubElement(self._quiz, "question", type=kind)
        SubElement(SubElement(question, "name"), "text").text = self._name(name)
        _add(question, "questiontext", text)
        return question

    def _name(self, words: object) -> str:
        return excerpt(for_xml(self._wording.say(words)), _LONGEST_NAME).translate(_LOOKALIKES)


def _add(question: Element, tag: str, text: MoodleText) -> None:
    element = SubElement(question, tag, format="html")
    SubElement(element, "text").text = text.markup
    for picture in text.pictures:
        file = SubElement(element, "file", name=picture.name, path="/", encoding="base64")
        file.text = base64.b64encode(picture.data).decode()
