"""Things to say, kept apart from the language that they will be said in."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache


class Count(int):
    """A number of things. Unlike a leaf's value, it is written with its thousands grouped."""


@dataclass(frozen=True, slots=True)
class Message:
    """An English template and what goes in its placeholders: text, numbers, other messages or lists of those."""

    template: str
    fields: Mapping[str, object] = field(default_factory=dict)
    plural: str | None = None
    is_formula: bool = False  # It is never translated, even if a message has the same template.

    def fill(self, **fields: object) -> "Message":
        return Message(self.template, {**fields, **self.fields}, self.plural, self.is_formula)


def msg(template: str, /, **fields: object) -> Message:
    """A message to translate. The template must be a literal, so that the catalogue can be checked against it."""
    return Message(template, fields)


def msg_n(singular: str, plural: str, count: int, /, **fields: object) -> Message:
    """A message whose wording depends on `count`, which is also one of its placeholders."""
    return Message(singular, {"count": Count(count), **fields}, plural)


def formula(template: str, /, **fields: object) -> Message:
    """Symbols that read the same in every language, around fields that may not."""
    return Message(template, fields, is_formula=True)


def some_of(items: Sequence[object], total: int) -> list[object]:
    """The first few of `total` things, ending in a count of those left out."""
    rest = total - len(items)
    return [*items, msg_n("{count} other", "{count} others", rest)] if rest else list(items)


def excerpt(text: str, length: int = 40) -> str:
    """A user's text, short enough to quote in a message."""
    return text if len(text) <= length else text[: length - 1] + "…"


class Refusal(Exception):
    """Input that cannot be used, with the cause in words meant for the user."""

    def __init__(self, message: Message) -> None:
        super().__init__(message.template)
        self.message = message


def joined(separator: str, parts: Iterable[object]) -> Message:
    """One message of several parts, with this text between them."""
    listed = list(parts)
    template, names = _joining(separator, len(listed))
    return Message(template, dict(zip(names, listed, strict=True)))


@lru_cache(maxsize=256)
def _joining(separator: str, count: int) -> tuple[str, list[str]]:
    names = [f"part{index}" for index in range(count)]
    return separator.join(f"{{{name}}}" for name in names), names
