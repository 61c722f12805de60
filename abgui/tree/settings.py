"""The conventions of the search. They belong to the tree, since courses differ."""

from dataclasses import dataclass

from abgui.support.message import Refusal, msg
from abgui.tree.values import INF, Value

# The default comes first.
CHOICES = {
    "algorithm": ("alphabeta", "minimax"),
    "notation": ("bounds", "window"),
    "cut": ("ge", "gt"),
    "order": ("ltr", "rtl"),
    "returns": ("soft", "hard"),
}


@dataclass(frozen=True)
class Settings:
    algorithm: str = "alphabeta"
    notation: str = "bounds"
    cut: str = "ge"
    order: str = "ltr"
    returns: str = "soft"
    range: tuple[Value, Value] | None = None

    def __post_init__(self) -> None:
        if self.returns == "hard" and self.cut == "gt":
            raise Refusal(
                msg("Fail-hard returns (hard) cannot go with cutting only when α > β (gt): that is another algorithm.")
            )
        if self.low > self.high:
            raise Refusal(msg("The range starts at {low}, above its end, {high}.", low=self.low, high=self.high))

    @property
    def low(self) -> Value:
        return self.range[0] if self.range else -INF

    @property
    def high(self) -> Value:
        return self.range[1] if self.range else INF

    @property
    def way(self) -> int:
        """1 when children are read left to right, else −1."""
        return 1 if self.order == "ltr" else -1

    @property
    def prunes(self) -> bool:
        return self.algorithm == "alphabeta"

    @property
    def shows_window(self) -> bool:
        """Minimax has no α or β, so no window to hand down, whatever the notation."""
        return self.prunes and self.notation == "window"

    def allows(self, value: Value) -> bool:
        return self.low <= value <= self.high

    def crossed(self, alpha: Value, beta: Value) -> bool:
        return alpha >= beta if self.cut == "ge" else alpha > beta
