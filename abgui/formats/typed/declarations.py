"""A tree that is declared in C, C++, Java, JavaScript or TypeScript, alone or in its program."""

import re
from itertools import zip_longest

from abgui.formats.typed.builder import ParsedTree
from abgui.formats.typed.programs import MOST_CHARACTERS, Argument, FunctionCall, Literal, Program, read_program
from abgui.formats.typed.source import Source, SourceLine
from abgui.formats.typed.words import kind_of

_KEYWORD = re.compile(
    r"(?:(?:export|public|private|static|final|const|constexpr|let|var|auto|int|long|short|float|double|void|bool"
    r"|function|class|struct|interface|type|import|package|using)\b|(?:std::)?vector<|(?:Array)?List<|\w++\[\]"
    r"|\w++ \w++ = new )"
)
_STATEMENT = re.compile(r"""[\w.]++\(.*\);?|["']use strict["'];?|\w[^=]*+=.*;|typedef .*""")
_DECLARATION = re.compile(r"(?m)^[^\S\n]*+(?:const|let|var|int|double|float)\b[^=\n]*+=")
_PUNCTUATION = re.compile(r"[=;{(]")
# What stands before or among the brackets of a list, and says nothing of it.
_WRAPPING = re.compile(
    r"\bnew\s++\w++(?:\s*+\[\s*+\])++|\bnew\s++(?=\w)|\b(?:List\.of|Arrays\.asList)(?=\()"
    r"|(?<=[0-9.])[fFLd]\b|\bas const\b"
)
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`"""
_STRING_OR_COMMENT = re.compile(_STRING + r"|(?P<comment>(?://|#)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))")
_TOKEN = re.compile(_STRING + r"|(?P<word>[A-Za-z_$]\w*+)|[{}]")

# Each of these is matched just after a word.
_DECLARED = re.compile(
    r"(?P<dimensions>(?:\s*+\[\s*+\w*+\s*+\])*+)\s*+(?::[^=;\n]{1,200}+)?=(?![=>])\s*+(?P<value>\w*+[\[({]|[^;,\n]{1,80}+)"
    r"|\s*+(?P<braces>\{)(?=\s*+[-+{0-9])"
)
_CHANGED = re.compile(
    r"(?:\[[^\]\n]{0,40}+\]|\.\w++)++\s*+[-+*]?=(?!=)|(?:\[\w++\]|\.\w++)*?(?:\.|->)(?:push|add|set|sort|reverse|splice|pop|insert|emplace)"
)
_ARGUMENTS = r"\s*+\((?P<arguments>(?:[^(){};]|\([^()]{0,200}+\)){0,1000}+)\)"
_FUNCTION = re.compile(rf"(?:\s*+=\s*+(?:function)?)?{_ARGUMENTS}(?:[^{{}};=()\n]{{0,80}}+|\s*+)(?:=>)?\s*+\{{")
_CALL = re.compile(_ARGUMENTS)
_ENDS_THE_VALUE = re.compile(r"[^\S\n]*+(?:[;,)\n]|\Z)")
_CONTROL = {"if", "for", "while", "switch", "catch", "return"}


def starts(source: Source, lines: list[SourceLine]) -> bool:
    text = lines[0].text
    is_code = _KEYWORD.match(text) and (_PUNCTUATION.search(text) or text.startswith(("public ", "class ")))
    is_in_a_program = is_code or (_STATEMENT.fullmatch(text) and source.has(_DECLARATION))
    return bool(is_in_a_program) and source.end - source.start <= MOST_CHARACTERS


def read(source: Source, line: SourceLine, parsed: ParsedTree) -> None:
    read_program(_Finder(source, line.offset).walk(), parsed)


def _blanks(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


def _parameter(declared: str) -> Argument:
    """Split a declared parameter into its name and its default, if it has one."""
    named, _, default = declared.partition("=")
    words = re.findall(r"[A-Za-z_]\w*+", re.split(r":(?!:)(?<!::)", named)[0])
    return Argument(words[-1] if words else "", default.strip())


class _Finder:
    def __init__(self, source: Source, start: int) -> None:
        self._start, self._end = start, source.end
        code = source.text[start : source.end]
        comments = [found for found in _STRING_OR_COMMENT.finditer(code) if found["comment"]]
        code = _STRING_OR_COMMENT.sub(lambda found: _blanks(found) if found["comment"] else found[0], code)
        self.program = Program(source.text[:start] + _WRAPPING.sub(_blanks, code) + source.text[source.end :])
        self.program.comments = [(found[0].strip("/*# \n"), start + found.start()) for found in comments]
        self._blocks: list[int | None] = []  # For each open brace, where its function starts, if it is one but main.
        self._parameters: dict[str, list[Argument]] = {}
        self._calls: list[tuple[str, list[str], int]] = []
        self._constants: dict[str, str] = {}

    @property
    def _is_in_main(self) -> bool:
        return not any(start is not None for start in self._blocks)

    def walk(self) -> Program:
        text, position = self.program.text, self._start
        while token := _TOKEN.search(text, position, self._end):
            position = token.end()
            if token[0] == "{":
                self._blocks.append(None)
            elif token[0] == "}" and self._blocks and (start := self._blocks.pop()) is not None:
                self.program.functions.append(range(start, position))
            elif token["word"] and token[0] not in _CONTROL:
                position = self._after_word(token)
        for function, texts, offset in self._calls:
            defaults = self._parameters.get(function, [])
            arguments = []
            for default, given in zip_longest(defaults, texts):
                name, text = default or ("", "")
                arguments.append(Argument(name, self._constants.get(given or text, given or text)))
            self.program.calls.append(FunctionCall(function, [each for each in arguments if each.text], offset))
        return self.program

    def _after_word(self, word: re.Match[str]) -> int:
        """Note the function, assignment, change or call that a word starts. Return the offset to go on from."""
        text, end = self.program.text, self._end
        if function := _FUNCTION.match(text, word.end(), end):
            self._parameters[word[0]] = list(map(_parameter, function["arguments"].split(",")))
            self._blocks.append(None if word[0].lower() == "main" else word.start())
            return function.end()
        is_declared = text[self._start : word.start()][-80:].rstrip(" \t")[-1:] not in ("", ";", "{", "}", "\n", ")")
        declared = _DECLARED.match(text, word.end(), end)
        if declared and (is_declared or not declared["dimensions"]):
            return self._assigned(word, declared)
        if _CHANGED.match(text, word.end(), end):
            self.program.changes.append((word[0], word.start()))
        elif self._is_in_main and (call := _CALL.match(text, word.end(), end)):
            arguments = re.sub(r"\([^()]*+\)", "()", call["arguments"]).split(",")
            self._calls.append((word[0], [each.strip() for each in arguments], word.start()))
        return word.end()

    def _assigned(self, word: re.Match[str], declared: re.Match[str]) -> int:
        variable, text, part = word[0], self.program.text, "braces" if declared["braces"] else "value"
        start, value = declared.start(part), declared[part].strip()
        function, bracket = value[:-1], value[-1:]
        opens = bracket in ("[", "(", "{")
        if not (opens and (not function or self.program.builds_nodes(function) or kind_of(function))):
            if self._is_in_main:
                self._constants[variable] = value
                self.program.statements.append((f"{variable} = {value}", word.start()))
                if any(each.variable == variable for each in self.program.literals):
                    self.program.changes.append((variable, word.start()))
            return start
        end = _end_of_brackets(text, start, self._end)
        if not _ENDS_THE_VALUE.match(text, end, self._end):
            self.program.changes.append((variable, end))
        sizes = re.findall(r"\[\s*+(\w*+)", declared["dimensions"] or "")
        sizes = [self._constants.get(size, size) for size in sizes]
        dimensions = tuple(map(int, sizes)) if all(re.fullmatch("[0-9]{1,9}", size) for size in sizes) else ()
        self.program.literals.append(Literal(variable, start, end, dimensions))
        return end


def _end_of_brackets(text: str, start: int, end: int) -> int:
    depth = 0
    for bracket in re.compile(r""""[^"\n]*+"|'[^'\n]*+'|([\[({])|([\])}])""").finditer(text, start, end):
        depth += bool(bracket[1]) - bool(bracket[2])
        if not depth:
            return bracket.end()
    return end
