"""Commas, semicolons and spaces, which may separate values or be part of one."""

import re

from abgui.formats.rows import doubtful_space
from abgui.formats.typed.faults import Fault, one_value_or_two, two_separators
from abgui.formats.typed.words import SIGN
from abgui.support.message import excerpt, msg

DECIMAL_COMMA = re.compile(rf"{SIGN}?[0-9]++,[0-9]++")
_DECIMAL_COMMAS = re.compile(rf"\s*+({DECIMAL_COMMA.pattern})(?:,?\s++{DECIMAL_COMMA.pattern})++\s*+")
_THOUSANDS = re.compile(r"(?<![0-9])[0-9]{1,3},0[0-9]++")
_SPACED = re.compile(rf"(?<![0-9])[0-9]++[^\S\n]++(?:{SIGN}[^\S\n]*+)?[0-9]++")
_COMMA_BETWEEN = re.compile(r"[0-9]\s*+,\s++\S")
_SEMICOLON_BETWEEN = re.compile(rf";\s*+{SIGN}?[0-9]")


def check_commas(text: str, start: int, end: int, offset: int = 0) -> None:
    """Refuse a row of values whose commas may not be what separates them: `0,5 1,5`, `1,000`, `1 000, 2`."""
    if text.find(",", start, end) < 0:
        return
    if found := _DECIMAL_COMMAS.fullmatch(text, start, end) or _THOUSANDS.search(text, start, end):
        group = found.lastindex or 0
        raise one_value_or_two(found[group], offset + found.start(group))
    if found := _SPACED.search(text, start, end):
        cause = msg("Commas separate the other values here, but not “{text}”. Add a comma, or remove the space.")
        raise Fault(offset + found.start(), cause.fill(text=excerpt(found[0])))


def check_spaces(text: str, start: int, end: int, offset: int = 0) -> None:
    if doubt := doubtful_space(text, start, end):
        raise Fault(offset + doubt[0], doubt[1])


def check_semicolons(text: str, start: int, end: int, offset: int = 0) -> None:
    """Refuse `3, 5; 2, 9`, which is two rows to some."""
    if (found := _SEMICOLON_BETWEEN.search(text, start, end)) and _COMMA_BETWEEN.search(text, start, end):
        raise two_separators(offset + found.start())
