"""A program to check: by its call or, with none, on its own game."""

from pathlib import Path
from typing import NamedTuple

from abgui.programs.calls import Invocation
from abgui.programs.check_code import CodeReport, check_code
from abgui.tree import Algorithm


class ProgramToCheck(NamedTuple):
    file: Path
    invocation: Invocation
    python: str | None = None
    algorithm: Algorithm | None = None

    def check(self) -> CodeReport:
        if self.invocation.call.strip():
            return check_code(self.file, self.invocation, self.python, self.algorithm)
        from abgui.programs.own_game import check_on_its_own_game  # here, since it loads the games and the readers

        return check_on_its_own_game(self.file, self.python)
