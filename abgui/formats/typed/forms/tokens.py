"""A text as a stream of tokens, for the readers that follow a grammar."""

import re

from abgui.formats.typed.faults import Fault, unexpected
from abgui.formats.typed.lines import Page
from abgui.support import progress


class Tokens:
    """The pattern has a named group for each kind of token, and skips whatever lies between them."""

    def __init__(self, pattern: re.Pattern[str], page: Page, start: int) -> None:
        self._page = page
        self._matches = pattern.finditer(page.text, start, page.end)
        self._count = 0
        self.kind = self.text = ""  # of the next token. At the end, both are empty.
        self.offset = start
        self.advance()

    def advance(self) -> str:
        """Gives the text of the token that it leaves."""
        left, match = self.text, next(self._matches, None)
        if match and match.lastgroup:
            self.kind, self.text, self.offset = match.lastgroup, match[match.lastgroup], match.start(match.lastgroup)
        else:
            self.kind, self.text, self.offset = "", "", self._page.end
        if not self._count % 8192:
            progress.report(self.offset, self._page.end)
        self._count += 1
        return left

    def skip(self, *texts: str) -> bool:
        """Go past the next token, if it is one of these."""
        is_there = self.text in texts
        if is_there:
            self.advance()
        return is_there

    def take(self, kind: str) -> str:
        if self.kind != kind:
            raise self.unexpected()
        return self.advance()

    def unexpected(self) -> Fault:
        return unexpected(self._page.text, self.offset)
