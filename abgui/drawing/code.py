"""The code with the lines of one step lit, above the calls that are open."""

from collections.abc import Sequence

from abgui.drawing.scene import Scene
from abgui.drawing.shapes import MONOSPACE_WIDTH, Box, Line, Rect, Shape, Stroke, Text
from abgui.explain.code.any_search import listing_of
from abgui.explain.code.languages import CodeLanguage
from abgui.explain.code.listing import CodeLine, Function, Job, depth_in_code
from abgui.explain.code.payoffs import payoff_moment
from abgui.explain.code.running import Moment, Ran, StackFrame, is_lit, moment_of
from abgui.search.steps import is_cut
from abgui.support.message import Message, excerpt, formula, joined, msg, msg_n
from abgui.tree import CHANCE, Player, Tree, Value

_LEADING = 1.42
_SMALLEST_FOR_ALL = 0.85  # If showing every function shrinks the text more, only the one at work is shown.
_MOST_FRAMES = 5
_INDENT = 2  # characters
_MARGIN = 1  # likewise
_FEWEST_COLUMNS = 40
_LONGEST_NAME = 12


def code_picture(scene: Scene, language: CodeLanguage, rect: Rect, size: float) -> list[Shape]:
    """Draw the code and the open calls. The text is at most `size` high, and the same size at every step."""
    return _CodePicture(scene, language, rect, size).shapes


def code_height(tree: Tree, language: CodeLanguage, size: float, *, whole: bool) -> float:
    """The height needed to show every function if `whole`, or else the longest one."""
    return _height_in_ems(tree, listing_of(tree, language), whole=whole) * size


def _rows(functions: list[Function], *, whole: bool) -> float:
    lengths = [len(function.lines) for function in functions]
    return sum(lengths) + (len(lengths) - 1) / 2 if whole else max(lengths)


def _frames(tree: Tree) -> int:
    return min(tree.depth_in_force + 1, _MOST_FRAMES)


def _height_in_ems(tree: Tree, functions: list[Function], *, whole: bool) -> float:
    return (_rows(functions, whole=whole) + _frames(tree) + 1.8) * _LEADING


def _moment_in(scene: Scene) -> Moment:
    if scene.payoffs:
        return payoff_moment(scene.payoffs, scene.number)
    if scene.step:
        return moment_of(scene.step, depth_in_code(scene.tree))
    return Moment(None if scene.tree.players else scene.tree.first_player, {}, [])


def code_in_words(scene: Scene, language: CodeLanguage) -> Message:
    """The lit lines, for a screen reader."""
    ran = _moment_in(scene).ran
    lines = [
        line.text
        for function in listing_of(scene.tree, language)
        for line in function.lines
        if is_lit(line, ran.get(function.player, Ran([])))
    ]
    return joined("\n", lines)


def _best_so_far(frame: StackFrame) -> object:
    """What a call shows in the column v. A chance node has its sum there instead, and says so."""
    if frame.best is None:
        return ""
    return (
        formula("s={total}", total=frame.best)
        if frame.function is CHANCE and isinstance(frame.best, Value)
        else frame.best
    )


class _CodePicture:
    def __init__(self, scene: Scene, language: CodeLanguage, rect: Rect, largest: float) -> None:
        self._scene = scene
        self._theme = scene.theme
        self._rect = rect
        self._moment = _moment_in(scene)
        self._frames = _frames(scene.tree)
        self.shapes: list[Shape] = []

        functions = listing_of(scene.tree, language)
        self._names = {function.player: function.name for function in functions}
        for_all, for_one = (self._fitting_size(functions, largest, whole=whole) for whole in (True, False))
        whole = for_all >= _SMALLEST_FOR_ALL * for_one
        self._size = for_all if whole else for_one
        rows = _rows(functions, whole=whole)
        self._row = self._size * _LEADING
        self._letter = self._size * MONOSPACE_WIDTH

        top = rect.top
        for function in functions:
            if whole or len(functions) == 1 or function.player is self._moment.at_work:
                self._function(function, top)
                top += (len(function.lines) + 0.5) * self._row
        self._stack(rect.top + (rows + 0.3) * self._row)

    def _fitting_size(self, functions: list[Function], largest: float, *, whole: bool) -> float:
        say = self._scene.say
        lines = [line for function in functions for line in function.lines]
        columns = max(_FEWEST_COLUMNS, *(_INDENT * line.indent + len(say(line.text)) for line in lines))
        across = self._rect.width / ((columns + 2 * _MARGIN) * MONOSPACE_WIDTH)
        down = self._rect.height / _height_in_ems(self._scene.tree, functions, whole=whole)
        return max(min(largest, across, down), 1)

    def _write(self, words: object, column: float, top: float, colour: str, *, bold: bool = False) -> None:
        if text := self._scene.say(words):
            left = self._rect.left + (_MARGIN + column) * self._letter
            rect = Rect(left, top, min(left + len(text) * self._letter, self._rect.right), top + self._row)
            self.shapes.append(Text(rect, text, self._size, colour, bold, monospace=True))

    def _function(self, function: Function, top: float) -> None:
        theme = self._theme
        ran = self._moment.ran.get(function.player, Ran([]))
        for line in function.lines:
            lit = is_lit(line, ran)
            taken = lit and line.job is ran.left_by
            if lit:
                self._light(top)
            if taken and is_cut(self._scene.step):
                colour = theme.cut
            elif line.job is Job.HEADING:
                colour = theme.of(function.player)
            else:
                colour = theme.ink
            self._write(line.text, _INDENT * line.indent, top, colour, bold=taken or line.job is Job.HEADING)
            if lit and line.is_test and (function.player or Player.MAX not in self._names):
                self._outcome(msg("yes") if taken else msg("no"), line, top, colour if taken else theme.muted)
            top += self._row

    def _light(self, top: float) -> None:
        """Light a line of code, with a bar at its left that tells so without colour."""
        band = self._rect._replace(top=top, bottom=top + self._row)
        self.shapes.append(Box(band, 0, self._theme.lit))
        self.shapes.append(Box(band._replace(right=band.left + self._size / 4), 0, self._theme.muted))

    def _outcome(self, word: Message, line: CodeLine, top: float, colour: str) -> None:
        """Write the result of a test at the right end of its line, if there is room."""
        say = self._scene.say
        column = self._columns - len(say(word))
        if column > _INDENT * line.indent + len(say(line.text)):
            self._write(word, column, top, colour, bold=True)

    @property
    def _columns(self) -> int:
        return int(self._rect.width / self._letter + 0.01) - 2 * _MARGIN

    def _stack(self, top: float) -> None:
        theme, rect, stack = self._theme, self._rect, self._moment.stack
        if not stack:
            return
        margin = _MARGIN * self._letter
        self.shapes.append(Line((rect.left + margin, top), (rect.right - margin, top), Stroke(theme.border, 1)))
        top += 0.3 * self._row
        letters = ["v", "α", "β"] if self._scene.tree.settings.prunes else ["v"]
        depth = depth_in_code(self._scene.tree)
        self._cells(msg("Calls"), letters if depth is None else [*letters, "d"], top, theme.muted)
        if len(stack) > self._frames:
            stack = stack[1 - self._frames :]
            top += self._row
            above = msg_n("… {count} call above", "… {count} calls above", len(stack[0].path))
            self._write(above, 0, top, theme.muted)
        for frame in stack:
            top += self._row
            is_last = frame is stack[-1]
            numbers = [_best_so_far(frame), *frame.window][: len(letters)]
            if depth is not None:
                numbers.append(depth - len(frame.path))
            self._cells(self._call(frame), numbers, top, theme.ink if is_last else theme.muted, bold=is_last)

    def _call(self, frame: StackFrame) -> Message:
        call = formula(
            "{function}({node})",
            function=self._names.get(frame.function) or self._names[None],
            node=excerpt(" ".join(self._scene.say(self._scene.names.spoken(frame.path)).split()), _LONGEST_NAME),
        )
        return call if frame.returned is None else formula("{call} → {value}", call=call, value=frame.returned)

    def _cells(self, first: object, numbers: Sequence[object], top: float, colour: str, *, bold: bool = False) -> None:
        """Write a row of the stack. What is too long for its cell is made smaller, since a cut number would mislead."""
        width = 6 if len(numbers) < 4 else 5  # characters
        if players := len(self._scene.tree.players):
            width = min(4 * players + 2, self._columns // 2) if numbers[0] else 0
        starts = [0, *(self._columns - width * (len(numbers) - rank) for rank in range(len(numbers)))]
        for words, start, end in zip([first, *numbers], starts, [*starts[1:], self._columns + 1], strict=True):
            if text := self._scene.say(words):
                left = self._rect.left + (_MARGIN + start) * self._letter
                shrink = min(1, (end - start - 1) / len(text))
                rect = Rect(left, top, left + len(text) * self._letter * shrink, top + self._row)
                self.shapes.append(Text(rect, text, self._size * shrink, colour, bold, monospace=True))
