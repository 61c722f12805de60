"""Says messages in one language. There is no global language: one is always passed in."""

import gettext
import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from string import Formatter
from typing import NamedTuple

from abgui.resources import resource
from abgui.support.message import Count, Message, joined, msg
from abgui.tree import INF, NodePath, Turn, Value
from abgui.tree.values import spell


class Locale(NamedTuple):
    name: str
    decimal_mark: str
    thousands: str


LOCALES = {"en": Locale("English", ".", ","), "fr": Locale("Français", ",", "\N{NARROW NO-BREAK SPACE}")}


@dataclass(frozen=True)
class Mark:
    """A field to make stand out, in a player's colour if it has one, and the node that it speaks of."""

    content: object
    player: Turn | None = None
    path: NodePath | None = None
    is_sum: bool = False  # It ends its sentence, and gets a line of its own where there is room.


class Span(NamedTuple):
    """A run of plain text. It is never markup, so users' text stays text."""

    text: str
    mark: Mark | None = None

    @property
    def is_short_mark(self) -> bool:
        """A name or formula short enough to be kept on one line of a screen."""
        return self.mark is not None and len(self.text) < 20

    @property
    def is_sum(self) -> bool:
        return self.mark is not None and self.mark.is_sum

    @property
    def unbroken(self) -> str:
        if self.is_sum:  # It may break before a sign, but not within a term.
            return re.sub(r" (?=×)|(?<=[×+−=≈≤≥/]) ", "\N{NO-BREAK SPACE}", self.text)
        return self.text.replace(" ", "\N{NO-BREAK SPACE}") if self.is_short_mark else self.text


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._locale = LOCALES[code]
        self.has_decimal_comma = self._locale.decimal_mark == ","
        self._catalogue = gettext.NullTranslations()
        if code != "en":
            with resource("locale", f"{code}.mo").open("rb") as compiled:
                self._catalogue = gettext.GNUTranslations(compiled)

    def __call__(self, content: object) -> str:
        """A message, a value or a list of them as plain text."""
        pieces: list[str | Span] = []
        self._say(content, pieces)
        return "".join([piece if isinstance(piece, str) else piece.text for piece in pieces])

    def spans(self, content: object) -> list[Span]:
        """Plain text that follows on is one span."""
        pieces: list[str | Span] = []
        self._say(content, pieces)
        spans, plain = [], ""
        for piece in pieces:
            if isinstance(piece, str):
                plain += piece
            else:
                spans += [Span(plain), piece] if plain else [piece]
                plain = ""
        return [*spans, Span(plain)]

    def _say(self, content: object, pieces: list[str | Span]) -> None:
        match content:
            case Message():
                for literal, name in _parsed(self._template(content)):
                    if literal:
                        pieces.append(literal)
                    if name:
                        self._say(content.fields[name], pieces)
            case str():
                pieces.append(content)
            case Mark():
                pieces.append(Span(self(content.content), content))
            case Count():
                pieces.append(f"{content:,}".replace(",", self._locale.thousands))
            case int() | float() | Decimal() | Fraction():
                pieces.append(self.number(content))
            case [only]:
                self._say(only, pieces)
            case [*most, last]:
                self._say(msg("{most} and {last}", most=joined(", ", most), last=last), pieces)
            case _:
                raise TypeError(f"cannot say {content!r}")

    def number(self, value: Value) -> str:
        if isinstance(value, int):
            return str(value).replace("-", "−")
        if value in (INF, -INF):
            return "+∞" if value > 0 else "−∞"
        return self.typed(value).replace("-", "−")

    def typed(self, value: Value) -> str:
        """A value as one would type it, for a field that is about to be edited."""
        return "+inf" if value == INF else spell(value).replace(".", self._locale.decimal_mark)

    def _template(self, message: Message) -> str:
        if message.is_formula or not message.template:  # gettext keeps its header under the empty template.
            return message.template
        if message.plural is None:
            return self._catalogue.gettext(message.template)
        count = message.fields["count"]
        assert isinstance(count, int)
        return self._catalogue.ngettext(message.template, message.plural, int(count))


@cache
def _parsed(template: str) -> list[tuple[str, str | None]]:
    return [(literal, name) for literal, name, _, _ in Formatter().parse(template)]


@cache
def language(code: str) -> Language:
    return Language(code)


def first_supported(locale_names: Iterable[str]) -> str:
    return next((name[:2] for name in map(str.lower, locale_names) if name[:2] in LOCALES), "en")


def system_language() -> str:
    """The language that the environment asks for, without Qt's help."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if names := os.environ.get(variable):
            return first_supported(names.split(":"))
    if sys.platform == "win32":
        import locale

        return first_supported([locale.getlocale()[0] or ""])
    return "en"
