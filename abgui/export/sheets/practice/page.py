"""The page itself. Each variant is compressed, and the browser unpacks it when the student comes to it."""

import base64
import json
import zlib
from typing import NamedTuple

from abgui.exercises.sheets.variant import paragraphs
from abgui.explain.language import Language
from abgui.export.request import Output
from abgui.export.sheets.practice.storage import signs_of
from abgui.export.sheets.practice.variant import VariantWriter
from abgui.export.sheets.practice.words import IN_THE_MARKUP, IN_THE_SCRIPT
from abgui.export.sheets.wording import SheetText
from abgui.export.templates import Templates
from abgui.support.memory import collector_paused
from abgui.support.message import Message, msg
from abgui.support.progress import one_step

_FOR_THE_SCRIPT = {name: f"{{{name}}}" for name in ("earned", "out_of", "right", "number", "text", "answer")}


class _Exercise(NamedTuple):
    heading: Message | str
    name: str  # in the browser's storage
    variants: list[str]


def practice_page(wording: SheetText) -> Output:
    templates = Templates(".html", wording.say)
    total, done, exercises = sum(len(part.versions) for part in wording.parts), 0, list[_Exercise]()
    with one_step(done, total):
        writer, signs = VariantWriter(wording, templates), signs_of(wording.sheet)
    for part, name in zip(wording.parts, writer.exercise_names, strict=True):
        exercises.append(_Exercise(wording.heading(part), name, []))
        for variant in range(len(part.versions)):
            with one_step(done, total), wording.naming(part.number, variant), collector_paused():
                exercises[-1].variants.append(_packed(writer.written(part, variant)))
            done += 1
    output = templates.output(
        "practice.html",
        title=wording.title,
        instructions=paragraphs(wording.sheet.instructions),
        exercises=exercises,
        words=IN_THE_MARKUP,
        signs=json.dumps(signs),
        script_words=_script_words(wording.say),
    )
    output.notices.append(msg("The page holds its answers, so it is for practice, and not for an exam."))
    return output


def _packed(data: object) -> str:
    return base64.b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode())).decode()


def _script_words(say: Language) -> str:
    return json.dumps(
        {key: say(said.fill(**_FOR_THE_SCRIPT)) for key, said in IN_THE_SCRIPT.items()}, ensure_ascii=False
    )
