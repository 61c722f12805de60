"""The limits that hold at every way in, so that whatever is saved opens again."""

from abgui.support.message import Count, Refusal, msg

MAX_LEVELS = 100
MAX_NODES = 2_000_000
MAX_BYTES = 256 * 2**20
MAX_DIGITS = 100
MAX_DIGITS_WORKED_OUT = 1000  # in an average
MAX_BOARD = 1000  # characters


def too_deep() -> Refusal:
    return Refusal(msg("A tree can have at most {limit} levels.", limit=MAX_LEVELS))


def too_many_nodes() -> Refusal:
    return Refusal(msg("A tree can have at most {limit} nodes.", limit=Count(MAX_NODES)))


def too_many_bytes() -> Refusal:
    return Refusal(msg("A tree file can hold at most {limit} MiB.", limit=MAX_BYTES // 2**20))


def too_many_digits() -> Refusal:
    return Refusal(msg("A number can have at most {limit} digits when written out.", limit=MAX_DIGITS))


def check_size(height: int, size: int) -> None:
    if height > MAX_LEVELS:
        raise too_deep()
    if size > MAX_NODES:
        raise too_many_nodes()
