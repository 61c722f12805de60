"""Moodle's embedded answers, or cloze fields, and text that must not be taken for one.

The rules are those of `qtype_multianswer_extract_question`, in Moodle's question/type/multianswer/questiontype.php.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from abgui.explain.language import Span
from abgui.export.svg import xml_text

# In a question's text, these could start a field, a link to a file, or a formula.
_SPECIAL_IN_TEXT = re.compile(r"[{}@$\\\[]")
_SPECIAL_IN_AN_OPTION = re.compile(r"""[{}@$\\\[~#=%&<>"']""")


class ClozeField(NamedTuple):
    type: str
    alternatives: list[str]

    def written(self, weight: int) -> str:
        return f"{{{weight}:{self.type}:{'~'.join(self.alternatives)}}}"


def moodle_span(span: Span) -> str:
    text = _SPECIAL_IN_TEXT.sub(lambda found: f"&#{ord(found[0])};", xml_text(span.text))
    return f"<b>{text}</b>" if span.mark else text


def choice(options: Iterable[tuple[str, bool]]) -> ClozeField:
    """A drop-down list. Each option is plain text, and whether it is right."""
    return ClozeField("MULTICHOICE", [("=" if is_right else "") + _option(text) for text, is_right in options])


def _option(text: str) -> str:
    """Escape an option. Moodle decodes it once, drops the backslash before a #, and shows the rest as HTML."""
    one_line = " ".join(text.split()) or "“ ”"  # It drops an empty one.
    return xml_text(_SPECIAL_IN_AN_OPTION.sub(lambda found: f"&\\#{ord(found[0])};", one_line))


def typed(spellings: Iterable[str], width: int) -> ClozeField:
    """A box to type in. Moodle makes it as wide as its longest alternative, so a wide wrong one hides that hint."""
    return ClozeField("SHORTANSWER", [*("=" + xml_text(spelling) for spelling in spellings), "9" * width])
