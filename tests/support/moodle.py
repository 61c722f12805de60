"""Reads a question bank and marks answers by Moodle's rules. It shares no code with the product, or with Moodle.

The rules come from reading Moodle's XML importer, its cloze parser, and its short-answer and multiple-choice
question types.
"""

import base64
import html
import re
from fractions import Fraction
from typing import NamedTuple
from xml.etree import ElementTree

TYPES = "SHORTANSWER|MULTICHOICE"


class Field(NamedTuple):
    weight: int
    type: str
    alternatives: list  # each with the share that it earns

    @property
    def options(self):
        """As a browser shows them."""
        assert not any("<" in text for text, _ in self.alternatives)
        return [html.unescape(text) for text, _ in self.alternatives]

    def share(self, given):
        if self.type == "MULTICHOICE":
            return self.alternatives[self.options.index(given)][1]
        return next((share for text, share in self.alternatives if self._matches(text, given.strip())), 0)

    def _matches(self, text, given):
        return given and re.fullmatch(".*".join(map(re.escape, text.split("*"))), given, re.IGNORECASE)


def field_of(weight, kind, body):
    alternatives = []
    for written in re.split(r"(?<!\\)~", body):
        assert not re.search(r"(?<!\\)#", written), "That would start the alternative's feedback."
        mark, percent, text = re.fullmatch(r"(=|%(-?[0-9]+)%)?(.+)", written, re.DOTALL).groups()
        share = Fraction(1) if mark == "=" else Fraction(int(percent or 0), 100)
        alternatives.append((html.unescape(text).replace(r"\}", "}").replace(r"\#", "#"), share))
        assert share >= 0, "Moodle would show a negative mark."
    assert any(share == 1 for _, share in alternatives)
    assert len(alternatives) >= 2 or not kind.startswith("MULTI")
    return Field(int(weight), kind, alternatives)


class Question(NamedTuple):
    category: list
    type: str
    name: str
    text: str  # with {#} in the place of each field
    fields: list
    feedback: str
    files: dict

    def mark(self, *answers):
        """As a share of the whole."""
        earned = sum(field.weight * field.share(given) for field, given in zip(self.fields, answers, strict=True))
        return Fraction(earned) / sum(field.weight for field in self.fields)


def imported(data):
    questions, category = [], None
    for element in ElementTree.fromstring(data).iter("question"):
        if element.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", element.findtext("category/text"))
            assert names[:2] == ["$course$", "top"]
            assert not any("<" in name or len(name) > 255 for name in names)
            category = [name.replace("//", "/").strip() for name in names[2:]]
            continue
        text, field = element.findtext("questiontext/text"), re.compile(rf"\{{([0-9]*):({TYPES}):(.+?)(?<!\\)\}}", re.S)
        assert not re.search("[{}]", field.sub("", text)), "A brace outside a field could open one."
        fields = [field_of(*found) for found in field.findall(text)]
        assert bool(fields) == (element.get("type") == "cloze")
        files = {}
        for part in (*element.findall("questiontext"), *element.findall("generalfeedback")):
            own = {file.get("name"): base64.b64decode(file.text) for file in part.iter("file")}
            assert sorted(own) == sorted(re.findall(r'@@PLUGINFILE@@/([^"]*)', part.findtext("text") or ""))
            files |= own
        name, feedback = element.findtext("name/text"), element.findtext("generalfeedback/text", "")
        questions.append(Question(category, element.get("type"), name, field.sub("{#}", text), fields, feedback, files))
    return questions


def shown(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))
