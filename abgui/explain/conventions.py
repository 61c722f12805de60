"""The settings in words: what each is called and what each choice means."""

from typing import NamedTuple

from abgui.explain.language import joined
from abgui.explain.terms import CUT_RULES
from abgui.support.message import Message, msg
from abgui.tree.settings import Settings
from abgui.tree.values import INF


class Choice(NamedTuple):
    label: Message
    meaning: Message


SETTING_NAMES = {
    "algorithm": msg("Algorithm"),
    "notation": msg("Notation"),
    "cut": msg("Cut when"),
    "order": msg("Reading order"),
    "returns": msg("Returned value"),
}

CHOICE_WORDS = {
    "alphabeta": Choice(msg("Alpha-beta"), msg("Skips the branches that cannot change the result.")),
    "minimax": Choice(msg("Minimax"), msg("Reads every leaf and never cuts.")),
    "bounds": Choice(msg("Bounds"), msg("A MAX node has its own α ≥ v, and a MIN node its own β ≤ v.")),
    "window": Choice(msg("Window"), msg("The pair (α, β) is handed down, and each descent is a step.")),
    "ge": Choice(Message(CUT_RULES["ge"]), msg("A tie is enough to cut, as at MIT.")),
    "gt": Choice(Message(CUT_RULES["gt"]), msg("A tie does not cut, as at Berkeley.")),
    "ltr": Choice(msg("Left to right"), msg("The leftmost child is searched first.")),
    "rtl": Choice(msg("Right to left"), msg("The rightmost child is searched first.")),
    "soft": Choice(msg("Fail-soft"), msg("In window notation, a node returns the best number that it saw.")),
    "hard": Choice(msg("Fail-hard"), msg("In window notation, a node’s result is clamped to its window.")),
}


def conventions_line(settings: Settings) -> Message:
    """Every setting that has an effect, in one line."""
    if settings.prunes:
        parts = [CHOICE_WORDS[settings.notation].label, msg("cut when {rule}", rule=CUT_RULES[settings.cut])]
    else:
        parts = [CHOICE_WORDS["minimax"].label]
    parts.append(msg("left to right") if settings.order == "ltr" else msg("right to left"))
    if settings.shows_window:
        parts.append(msg("fail-soft") if settings.returns == "soft" else msg("fail-hard"))
    if settings.range:
        if settings.high == INF and settings.low != -INF:
            known = msg("values ≥ {low}")
        elif settings.low == -INF and settings.high != INF:
            known = msg("values ≤ {high}")
        else:
            known = msg("values from {low} to {high}")
        parts.append(known.fill(low=settings.low, high=settings.high))
    return joined(" · ", parts)


def conventions_in_full(settings: Settings) -> list[Message]:
    """Every setting that has an effect, stated exactly, for a handout."""
    sentences = [
        msg("Children are read from left to right.")
        if settings.order == "ltr"
        else msg("Children are read from right to left.")
    ]
    if not settings.prunes:
        return [msg("The search is plain minimax, with no cut."), *sentences]
    if settings.shows_window:
        sentences.append(msg("Each node receives the window (α, β) of its parent; the root starts with (−∞, +∞)."))
        sentences.append(
            msg("A node returns the best number that it saw (fail-soft).")
            if settings.returns == "soft"
            else msg("A node’s result is clamped to the window that it received (fail-hard).")
        )
    else:
        sentences.append(msg("A MAX node has its own lower bound α, and a MIN node its own upper bound β."))
        sentences.append(
            msg("A node’s bound is compared with those of all its ancestors where the other player plays.")
        )
    sentences.append(
        msg("We cut as soon as α ≥ β, so a tie cuts.")
        if settings.cut == "ge"
        else msg("We cut only when α > β, so a tie does not cut.")
    )
    if settings.low != -INF:
        sentences.append(msg("No value is below {low}, so MIN stops on reaching it.", low=settings.low))
    if settings.high != INF:
        sentences.append(msg("No value is above {high}, so MAX stops on reaching it.", high=settings.high))
    if settings.range and settings.cut == "gt" and (settings.low == -INF or settings.high == INF):
        sentences.append(msg("A player also stops on reaching an infinite value in their favour."))
    return sentences


def legend(settings: Settings) -> Message:
    marks = [msg("Filled: exact value · hollow: unknown or only a bound · dashed: skipped")]
    return joined(" · ", [*marks, msg("↑: number returned")] if settings.shows_window else marks)
