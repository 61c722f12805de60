"""Colours. Nothing is told by colour alone: players differ in shape, and states in fill and dashes."""

from functools import cache
from typing import Any, NamedTuple

from abgui.tree import CHANCE, Seat, Turn


class Theme(NamedTuple):
    paper: str
    chrome: str  # bars around the canvas
    border: str
    ink: str
    muted: str  # secondary text
    edge: str
    faded: str  # outlines of skipped nodes
    max: str
    min: str
    chance: str
    max_band: str
    min_band: str
    chance_band: str
    leaf: str  # a leaf that has been read
    cut: str
    cut_wash: str
    best: str
    halo: str  # around the current node
    halo_wash: str
    lit: str  # behind the lines of code that a step runs
    last_move: str  # behind the cells of a board that have just changed
    wedge: str  # a subtree too narrow to draw
    faint: str  # the same, skipped
    selection: str
    third: str  # The first two players of payoffs have the colours of MAX and MIN.
    fourth: str
    fifth: str
    sixth: str
    weight: float = 1  # of lines

    def of(self, kind: Turn | None) -> str:
        if kind is None:
            return self.ink
        if isinstance(kind, Seat):
            return (self.max, self.min, self.third, self.fourth, self.fifth, self.sixth)[kind - 1]
        return self.chance if kind is CHANCE else kind.pick(self.max, self.min)

    def band(self, kind: Turn) -> str:
        if isinstance(kind, Seat):
            return _thinned(self.of(kind), self.paper, 0.055)
        return self.chance_band if kind is CHANCE else kind.pick(self.max_band, self.min_band)


def _thinned(colour: str, paper: str, share: float) -> str:
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(paper[1:]), strict=True)
    return "#" + bytes(round(share * own + (1 - share) * ground) for own, ground in channels).hex()


@cache
def washed_out(theme: Theme) -> Theme:
    """A paler copy of a theme, for what the search does not see."""
    inks = {key: value for key, value in theme._asdict().items() if isinstance(value, str)}
    colours: dict[str, Any] = {key: _thinned(colour, theme.paper, 0.42) for key, colour in inks.items()}
    return theme._replace(**colours)


LIGHT = Theme(
    paper="#ffffff",
    chrome="#f5f6f8",
    border="#d9dee5",
    ink="#1b2430",
    muted="#5c6878",
    edge="#5c6878",
    faded="#9aa5b4",
    max="#0b63b0",
    min="#ad4e00",
    chance="#6b3aa6",
    max_band="#f2f7fd",
    min_band="#fff8f0",
    chance_band="#f6f1fc",
    leaf="#3b4757",
    cut="#bd1f57",
    cut_wash="#fdeef3",
    best="#08775a",
    halo="#ffd43b",
    halo_wash="#fff3bf",
    lit="#fff0b0",
    last_move="#ffeea3",
    wedge="#b4becc",
    faint="#e2e6ec",
    selection="#d9e9fb",
    third="#a3268f",
    fourth="#6b6200",
    fifth="#00707c",
    sixth="#1c7430",
)

DARK = Theme(
    paper="#161b22",
    chrome="#1f252e",
    border="#353e4b",
    ink="#e8edf3",
    muted="#a3aebd",
    edge="#97a3b3",
    faded="#667384",
    max="#6cb6ff",
    min="#f5b04e",
    chance="#cfadff",
    max_band="#182331",
    min_band="#25211c",
    chance_band="#231e31",
    leaf="#cfd8e3",
    cut="#ff8fb3",
    cut_wash="#3a1e2b",
    best="#52d6ad",
    halo="#f7f0c6",
    halo_wash="#3a3620",
    lit="#403b1f",
    last_move="#514a22",
    wedge="#55616f",
    faint="#2b333e",
    selection="#23415f",
    third="#f59be6",
    fourth="#d9cf62",
    fifth="#5fd4e0",
    sixth="#7ed68a",
)

CONTRAST = Theme(
    paper="#ffffff",
    chrome="#ffffff",
    border="#000000",
    ink="#000000",
    muted="#262626",
    edge="#000000",
    faded="#5e5e5e",
    max="#00339c",
    min="#7d3500",
    chance="#561a8f",
    max_band="#eef3ff",
    min_band="#ffffff",
    chance_band="#f6efff",
    leaf="#000000",
    cut="#9b0045",
    cut_wash="#fff5f8",
    best="#005440",
    halo="#ffc400",
    halo_wash="#fff6c9",
    lit="#fff0a0",
    last_move="#ffe680",
    wedge="#8c8c8c",
    faint="#dcdcdc",
    selection="#cfe0ff",
    third="#780066",
    fourth="#4a4400",
    fifth="#004a55",
    sixth="#004d12",
    weight=1.6,
)

THEMES = {"light": LIGHT, "dark": DARK, "contrast": CONTRAST}

# For paper: every mark is dark on white, so that it survives a black-and-white photocopier.
PRINT = Theme(
    paper="#ffffff",
    chrome="#ffffff",
    border="#a8a8a8",
    ink="#111111",
    muted="#333333",
    edge="#333333",
    faded="#6b6b6b",
    max="#0a4f91",
    min="#8a3d00",
    chance="#58298f",
    max_band="#f4f8fd",
    min_band="#ffffff",
    chance_band="#f8f4fc",
    leaf="#2b2b2b",
    cut="#a01648",
    cut_wash="#ffffff",
    best="#04573f",
    halo="#e0a800",
    halo_wash="#ffffff",
    lit="#fff3bf",
    last_move="#ffe68f",
    wedge="#a8a8a8",
    faint="#dddddd",
    selection="#ffffff",
    third="#851d74",
    fourth="#564f00",
    fifth="#005862",
    sixth="#155c25",
    weight=1.15,
)
