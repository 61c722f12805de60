"""Other people's text, made fit to show and to compare."""

import re
import unicodedata

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Control characters, and those that turn the text after them round.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


def for_xml(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def printable(text: str) -> str:
    """The text with nothing in it that could steer a terminal or a page. Its line breaks stay."""
    return _UNPRINTABLE.sub(" ", text).strip()


def on_one_line(text: str) -> str:
    return " ".join(printable(text).split())


def plain_words(text: str) -> str:
    """Text as it is compared with a heading or a search: in lower case, with no accents and no punctuation."""
    letters = (each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters)))
