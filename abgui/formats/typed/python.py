"""A Python program around a tree. It is parsed, and never run."""

import ast
import io
import re
import tokenize
import warnings
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate

from abgui.formats.typed import programs
from abgui.formats.typed.builder import ParsedTree
from abgui.formats.typed.directives import is_a_directive
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.nested import is_constructor
from abgui.formats.typed.programs import Argument, FunctionCall, Literal, Program
from abgui.formats.typed.source import Source, SourceLine
from abgui.formats.typed.words import kind_of
from abgui.support.message import msg

_CODE = re.compile(r"(?m)^[^\S\n]*+(?:def \w++\(|class \w++[(:]|import \w|from [\w.]++ import |if __name__)")
_OTHER_LANGUAGE = re.compile(r"(?m)(?:;|\) ?\{)[^\S\n]*+$")  # Java has `import` and `class` too.
_CHANGING = re.compile(
    r"append|extend|insert|pop|remove|reverse|sort|clear|update|setdefault|shuffle|(?:add|ajoute)\w*"
)
_TYPOGRAPHY = str.maketrans("“”‘’−–\f\N{NO-BREAK SPACE}", "\"\"''--  ")
_ASSIGNMENT_OR_CALL = re.compile(r"=|print\(")
_PLAIN = (ast.List, ast.Tuple, ast.Dict, ast.Call, ast.Constant, ast.Name, ast.Attribute, ast.UnaryOp)
_MAIN = re.compile(r"(?i)main|test\w*|demo\w*|example\w*|run")


def starts(source: Source, lines: list[SourceLine]) -> bool:
    """Whether the text is a program. A list, or a table of `B = [4, 7]` and `A = [B, 2]`, is valid Python but none."""
    code = _code(source, lines[0])
    if not (code and isinstance(module := _parsed(code.text), ast.Module)):
        return False
    statements = code.statements(module)
    if any(isinstance(each, ast.FunctionDef | ast.ClassDef) for each in statements):
        return True
    if any(isinstance(each, ast.Expr) and _is_data(each.value) for each in statements):
        return False
    if all(isinstance(each, ast.Expr) and _called(each.value) != "print" for each in statements):
        return False
    if not all(isinstance(each, ast.Assign | ast.AnnAssign) for each in statements):
        return True
    values = [each.value for each in statements if isinstance(each, ast.Assign | ast.AnnAssign)]
    return len(values) > 1 and None not in values and not all(map(_is_a_row, values))


def read(source: Source, line: SourceLine, parsed: ParsedTree) -> None:
    code = _code(source, line)
    assert code
    module = _parsed(code.text)
    assert isinstance(module, ast.Module)
    finder = _Finder(code, module, Program(source.text, is_python=True))
    finder.visit(module)
    finder.add_comments(module)
    programs.read_program(finder.program, parsed)


def syntax_error(source: Source) -> ParseError | None:
    """Explain why a text could not be read, if it looks like Python but is not valid."""
    is_short_enough = source.end - source.start <= programs.MOST_CHARACTERS
    found = _CODE.search(source.text, source.start, source.end) if is_short_enough else None
    if not found or source.has(_OTHER_LANGUAGE):
        return None
    code = _Code(source, next(Source(source.text, found.start(), source.end).lines()))
    error = _parsed(code.text)
    if isinstance(error, ast.Module):
        return None
    cause = msg("This looks like Python, but is not a valid Python 3 program. Correct it, or keep only the tree.")
    line = min(error.lineno or 1, len(code.lines))
    column = min((error.offset or 1) - 1, len(code.lines[line - 1]))
    return ParseError(max(found.start(), code.line_start(line) + column), cause)


class _Code:
    """The program's text, which turns the places that `ast` gives into offsets in the source."""

    def __init__(self, source: Source, line: SourceLine) -> None:
        start = source.from_line(line).start
        self._wrapper = "if True:\n" if line.indent else ""  # Python refuses a program that is indented.
        self.text = self._wrapper + source.text[start : source.end].translate(_TYPOGRAPHY)
        self.lines = self.text.split("\n")
        self._starts = list(accumulate((len(each) + 1 for each in self.lines), initial=start - len(self._wrapper)))

    def statements(self, module: ast.Module) -> list[ast.stmt]:
        top = module.body[0]
        return [*top.body, *module.body[1:]] if self._wrapper and isinstance(top, ast.If) else module.body

    def offset(self, line: int, column_in_bytes: int) -> int:
        text = self.lines[line - 1]
        column = column_in_bytes if text.isascii() else len(text.encode()[:column_in_bytes].decode(errors="ignore"))
        return self.line_start(line) + column

    def line_start(self, line: int) -> int:
        return self._starts[line - 1]

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        return self.offset(node.lineno, node.col_offset), self.offset(node.end_lineno or 0, node.end_col_offset or 0)


def _code(source: Source, line: SourceLine) -> _Code | None:
    is_short_enough = source.end - line.offset <= programs.MOST_CHARACTERS
    return _Code(source, line) if is_short_enough and source.has(_ASSIGNMENT_OR_CALL) else None


@lru_cache(maxsize=1)
def _parsed(code: str) -> ast.Module | SyntaxError:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(code)
        except SyntaxError as error:
            return error
        except (ValueError, RecursionError, MemoryError):
            return SyntaxError()


def _is_data(node: ast.expr) -> bool:
    """Whether an expression writes out data, rather than does something or is a docstring."""
    if isinstance(node, ast.Call):
        return _is_a_constructor(node)
    return not (isinstance(node, ast.Constant) and isinstance(node.value, str))


def _called(node: ast.expr) -> str:
    """The name of the function or the method that an expression calls, or "" if it is no call."""
    function = node.func if isinstance(node, ast.Call) else None
    if isinstance(function, ast.Attribute):
        return function.attr
    return function.id if isinstance(function, ast.Name) else ""


def _is_a_constructor(call: ast.Call) -> bool:
    name = _called(call)
    return bool(is_constructor(name) or kind_of(name) or (len(name) <= 2 and name.isupper()))


def _is_a_row(node: ast.expr | None) -> bool:
    """Whether an assigned expression is what a table would have: a value, or a flat list."""
    items = node.elts if isinstance(node, ast.List | ast.Tuple | ast.Set) else [node]
    is_word = [isinstance(item, ast.Constant) and isinstance(item.value, bool | str) for item in items]
    is_setting = len(items) == 1 and is_word[0] and items[0] is node
    return not is_setting and not any(isinstance(item, ast.List | ast.Tuple | ast.Dict | ast.Call) for item in items)


def _owner_of(node: ast.expr) -> str:
    """The variable in `tree`, `self.tree` or `tree[0].children`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == "self":
            return node.attr
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_written_out(node: ast.expr, program: Program) -> bool:
    if not isinstance(node, ast.Call):
        return isinstance(node, ast.List | ast.Tuple | ast.Dict)
    # `max(3, 5)` is a node, but `max(value(child) for child in tree)` is a search.
    needs_running = (isinstance(each, ast.comprehension | ast.Lambda | ast.Subscript) for each in ast.walk(node))
    is_a_search = kind_of(_called(node)) and any(needs_running)
    return (_is_a_constructor(node) or program.builds_nodes(_called(node))) and not is_a_search


def _first_computed(literal: ast.expr) -> ast.expr | None:
    """Find a part of a literal that only running the program would give a value."""
    for node in ast.walk(literal):
        is_fraction = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
        if isinstance(node, ast.expr) and not (isinstance(node, _PLAIN) or is_fraction):
            return node
    return None


def _handed_on(function: ast.FunctionDef | None) -> ast.Call | None:
    """The call that a function hands its argument on to, as in `def search(tree): return min_value(tree)`."""
    match function:
        case ast.FunctionDef(body=[*_, ast.Return(ast.Call(args=[ast.Name(first), *_]) as call)]):
            is_its_own = any(each.arg == first for each in function.args.args)
            return call if is_its_own and _called(call) != function.name else None
    return None


class _Finder(ast.NodeVisitor):
    def __init__(self, code: _Code, module: ast.Module, program: Program) -> None:
        self._code = code
        self.program = program
        self._functions = {node.name: node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)}
        self._within: list[ast.FunctionDef | ast.ClassDef] = []
        self._constants: dict[str, str] = {}

    @property
    def _is_in_main(self) -> bool:
        return all(_MAIN.fullmatch(function.name) for function in self._within)

    def _text(self, node: ast.expr) -> str:
        start, end = self._code.span(node)
        text = self.program.text[start : min(end, start + 200)]
        return self._constants.get(text, text)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.ClassDef) -> None:
        self._within.append(node)
        if not self._is_in_main:
            self.program.functions.append(range(*self._code.span(node)))
        self.generic_visit(node)
        self._within.pop()

    visit_ClassDef = visit_FunctionDef

    def visit_Return(self, node: ast.Return) -> None:
        is_all_it_does = len(self._within[-1].body) <= 2 if self._within else False
        if not (node.value and is_all_it_does and self._add_literal("", node.value)):
            self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> None:
        self._assigned(node.targets[0], node.value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self._assigned(node.target, node.value)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self._changes(node.target)

    def visit_Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            self._changes(target)

    def _assigned(self, target: ast.expr, value: ast.expr) -> None:
        variable = _owner_of(target)
        is_whole = isinstance(target, ast.Name) or (isinstance(target, ast.Attribute) and variable == target.attr)
        if is_whole and self._is_in_main and self._is_a_setting(variable, value):
            self._constants[variable] = self._text(value)
            self.program.statements.append((f"{variable} = {self._text(value)}", self._code.span(target)[0]))
        elif not (is_whole and self._add_literal(variable, value)):
            if not is_whole or any(each.variable == variable for each in self.program.literals):
                self._changes(target)
            self.visit(value)

    def _is_a_setting(self, variable: str, value: ast.expr) -> bool:
        text = self._text(value)
        names_a_player = isinstance(value, ast.Name | ast.Attribute) and kind_of(text.rpartition(".")[2]) is not None
        return isinstance(value, ast.Constant) or names_a_player or is_a_directive(f"{variable} = {text}")

    def _add_literal(self, variable: str, value: ast.expr) -> bool:
        if not _is_written_out(value, self.program):
            return False
        start, end = self._code.span(value)
        if computed := _first_computed(value):
            self.program.changes.append((variable, self._code.span(computed)[0]))
        self.program.literals.append(Literal(variable, start, end))
        return True

    def _changes(self, target: ast.expr) -> None:
        if variable := _owner_of(target):
            self.program.changes.append((variable, self._code.span(target)[0]))

    def visit_Call(self, node: ast.Call) -> None:
        name = _called(node)
        if _CHANGING.fullmatch(name):
            changes_its_argument = node.args and (name == "shuffle" or isinstance(node.func, ast.Name))
            self._changes(node.args[0] if changes_its_argument else node.func)
        if self._is_in_main:
            for call in filter(None, (node, _handed_on(self._functions.get(name)))):
                offset = self._code.span(call)[0]
                self.program.calls.append(FunctionCall(_called(call), self._arguments(call), offset))
        self.visit(node.func)
        if name in ("sorted", "reversed"):  # What is written in them is not the tree that comes out.
            return
        is_for_the_search = self._is_in_main and not (programs.BUILT_IN.fullmatch(name) or name == "dict")
        arguments = [("", each) for each in node.args] + [(each.arg or "", each.value) for each in node.keywords]
        for variable, value in arguments:
            if not (is_for_the_search and self._add_literal(variable, value)):
                self.visit(value)

    def _arguments(self, call: ast.Call) -> list[Argument]:
        """List a call's arguments, with the defaults of those that it leaves out."""
        given: dict[str, ast.expr] = {}
        names: list[str] = []
        if function := self._functions.get(_called(call)):
            names = [each.arg for each in function.args.args if each.arg != "self"]
            given = dict(zip(reversed(names), reversed(function.args.defaults), strict=False))
        given |= dict(zip(names, call.args, strict=False)) | {each.arg or "": each.value for each in call.keywords}
        unnamed = [Argument("", self._text(value)) for value in call.args[len(names) :]]
        return [*(Argument(name, self._text(value)) for name, value in given.items()), *unnamed]

    def add_comments(self, module: ast.Module) -> None:
        """Gather the program's comments, counting its docstring as one."""
        if docstring := ast.get_docstring(module):
            self.program.comments.append((docstring, self._code.span(module.body[0])[0]))
        with suppress(tokenize.TokenError, SyntaxError):
            for token in tokenize.generate_tokens(io.StringIO(self._code.text).readline):
                line, column = token.start
                if token.type == tokenize.COMMENT:
                    self.program.comments.append((token.string.lstrip("# "), self._code.line_start(line) + column))
