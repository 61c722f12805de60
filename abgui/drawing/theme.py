"""Colours. Nothing is told by colour alone: players differ in shape, and states in fill and dashes."""

from dataclasses import dataclass

from abgui.core.tree import Player


@dataclass(frozen=True)
class Theme:
    paper: str
    chrome: str  # bars around the canvas
    border: str
    ink: str
    muted: str  # secondary text
    edge: str
    faded: str  # outlines of skipped nodes
    max: str
    min: str
    max_band: str
    min_band: str
    leaf: str  # a leaf that has been read
    cut: str
    cut_wash: str
    best: str
    halo: str  # around the current node
    halo_wash: str
    wedge: str
    selection: str

    def of(self, player: Player | None) -> str:
        return self.ink if player is None else self.max if player is Player.MAX else self.min

    def band(self, player: Player) -> str:
        return self.max_band if player is Player.MAX else self.min_band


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
    max_band="#f2f7fd",
    min_band="#fff8f0",
    leaf="#3b4757",
    cut="#bd1f57",
    cut_wash="#fdeef3",
    best="#08775a",
    halo="#ffd43b",
    halo_wash="#fff3bf",
    wedge="#c5cdd8",
    selection="#d9e9fb",
)
