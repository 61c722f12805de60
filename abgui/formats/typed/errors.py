"""The refusals that more than one syntax can raise."""

from abgui.support.limits import MAX_LEVELS, MAX_NODES, too_deep, too_many_nodes
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.tree import Value
from abgui.tree.boards import checked_board
from abgui.tree.probabilities import parse_probability

CLOSING = {"[": "]", "(": ")", "{": "}"}
# Syntaxes that are recognised only to be refused by name.
EDGES, QTREE = msg("a set of edges"), msg("a LaTeX qtree")
OTHER_TABLE = msg("a table with a heading for each column")

SECOND_TREE = msg("A second tree starts here. Keep only one, or give them a common root.")
CHILDLESS = msg("This node has neither children nor a value.")
VALUE_AND_CHILDREN = msg("This node has both a value and children. Only a leaf can have a value.")
BOTH_PLAYERS = msg("This node is marked both MAX and MIN.")


class ParseError(Exception):
    """A refusal, with the offset in the text that it is about."""

    def __init__(self, offset: int, cause: Message) -> None:
        self.offset = offset
        self.cause = cause


def check_depth(depth: int, offset: int) -> None:
    if depth > MAX_LEVELS:
        raise ParseError(offset, too_deep().message)


def check_count(nodes: int, offset: int) -> None:
    if nodes > MAX_NODES:
        raise ParseError(offset, too_many_nodes().message)


def unexpected(text: str, offset: int) -> ParseError:
    found = text[offset : offset + 50].partition("\n")[0].strip()
    if not found:
        return ParseError(offset, msg("The text ends too soon: a closing bracket or brace is missing."))
    if found.startswith("/*"):
        return ParseError(offset, msg("This comment is never closed, or is too long."))
    if found[0] in "\"'“‘«":
        return ParseError(offset, msg("This quotation mark is out of place, or is never closed."))
    return ParseError(offset, msg("“{found}” is not expected here.", found=excerpt(found, 20)))


def never_closed(text: str, offset: int) -> ParseError:
    cause = msg("This “{bracket}” is never closed: a “{missing}” is missing.")
    return ParseError(offset, cause.fill(bracket=text[offset], missing=CLOSING[text[offset]]))


def not_a_value(word: str, offset: int) -> ParseError:
    return ParseError(offset, msg("“{text}” is not a value. Examples: 3, -2.5, 1/3, +inf.", text=excerpt(word)))


def one_value_or_two(word: str, offset: int) -> ParseError:
    cause = msg("“{text}” could be one value or two. For one, use a decimal point; for two, a semicolon.")
    return ParseError(offset, cause.fill(text=excerpt(word)))


def not_read(syntax: Message, offset: int) -> ParseError:
    cause = msg(
        "This looks like {form}, which abgui does not read. "
        "Write the tree as a nested list, such as [[3, 5], [2, 9]], or as an outline with a line for each node."
    )
    return ParseError(offset, cause.fill(form=syntax))


def valueless(name: str, offset: int) -> ParseError:
    if not name:
        return ParseError(offset, CHILDLESS)
    cause = msg("“{name}” has neither children nor a value. Write ? for a value that is not filled in yet.")
    return ParseError(offset, cause.fill(name=excerpt(name)))


def board_at(board: str, offset: int) -> str:
    try:
        return checked_board(board)
    except Refusal as refusal:
        raise ParseError(offset, refusal.message) from None


def probability_in(text: str, offset: int) -> Value | None:
    try:
        return parse_probability(text) if text else None
    except Refusal as refusal:
        raise ParseError(offset, refusal.message) from None


def not_a_player(word: str, offset: int) -> ParseError:
    return ParseError(offset, msg("“{text}” is not a player. Write MAX, MIN or CHANCE.", text=excerpt(word)))


def unknown_key(key: str, allowed: list[str], offset: int) -> ParseError:
    cause = msg("The key “{key}” is unknown. The keys allowed here are {keys}.")
    return ParseError(offset, cause.fill(key=excerpt(key), keys=allowed))


def numbered(key: str, offset: int) -> ParseError:
    cause = msg("“{name}” cannot name a node in a table, where it would also be a value. Start the name with a letter.")
    return ParseError(offset, cause.fill(name=excerpt(key)))


def name_or_value(word: str, offset: int) -> ParseError:
    cause = msg("“{text}” could be a name or a value. Put names in quotes, and start them with a letter.")
    return ParseError(offset, cause.fill(text=excerpt(word)))
