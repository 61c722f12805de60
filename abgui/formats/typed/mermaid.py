"""Mermaid flowcharts: `A[Max] --> B[Min]`, `B -->|left| x[3]`, `B --> 3 & 5`."""

import re

from abgui.formats.typed import errors
from abgui.formats.typed.builder import ParsedTree
from abgui.formats.typed.directives import plain_words
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.first_lines import MERMAID_START
from abgui.formats.typed.graphs import Arrow, Vertex, read_graph, without_markup
from abgui.formats.typed.source import Source, SourceLine, Tokens
from abgui.formats.typed.words import kind_of
from abgui.support.message import msg

_TEXT = r'(?:"[^"]*+"|[^\[\](){}"]|\([^()\n]*+\))*+'  # in a shape, where brackets come in pairs
_TOKEN = re.compile(
    r"(?:[^\S\n]|[\u200b\ufeff]|(?:%%|#|//)[^\n]*+|\w++@(?=[-=<]))*+"  # The last names an edge.
    r"(?:(?P<end>[\n;])"
    r"|(?P<styling>(?:style|classDef|linkStyle|click|direction) [^\n;]*+|accDescr\s*+\{[^}]*+\}|acc[TD]\w++:[^\n]*+)"
    r"|(?P<classes>class[ ][^\n;]*+)"
    r"|(?P<subgraph>subgraph\b[^\n;]*+)"
    r"|(?P<link><?(?:--|==|-\.)(?![-=.>]|[xo][\s|])(?P<words>(?:\"[^\"]*+\"|[^\n\"])+?)(?:-{2,}[->xo]|={2,}[=>xo]|\.-[>xo]?)"
    r"|<?(?:[-–—=.]{2,}+|~{3,}+)(?:>|[xo](?<![-=]{3}.)|[xo](?=[ |]))?|[–—]>|→)"
    r"|(?P<label>\|(?:\"[^\"]*+\"|[^|\n])*+\|)"
    r'|(?P<data>@\{(?:"[^"]*+"|[^}"])*+\})'
    rf"|(?P<shape>[\[({{>][\[({{]?{_TEXT}[\])}}]{{1,3}}+|\(\(\({_TEXT}\)\)\))"
    r"|(?P<style>:::\w++(?:-\w++)*+)"
    r"|(?P<id>[-−]?\w++(?:[-./]\w++)*+)"
    r"|(?P<sign>.))?"
)
_SHAPE = re.compile(r"(?s)(\(\(\(|\(\(|\(\[|\[\[|\[\(|\{\{|[\[({>])(.*)")
_FIELD = re.compile(r"""(\w++)\s*+:\s*+("[^"]*+"|'[^']*+'|[^,\n}]*+)""")
_ENTITY = re.compile(r"#(?:([0-9]++)|(\w++));")
_FRONT_MATTER = re.compile(r"(?ms)^[^\S\n]*+---\s*?$.{0,5000}?^\s*+---\s*+(?:%%[^\n]*+\s*+)*+(?=graph|flowchart)")
# By their names in DOT.
_SHAPES = dict.fromkeys(("tri", "triangle", "extract"), "triangle") | dict.fromkeys(
    ("flip-tri", "flipped-triangle", "manual-file"), "invtriangle"
)


def starts(source: Source, lines: list[SourceLine]) -> bool:
    if _past_the_front_matter(source, lines[0]) != lines[0].offset:
        return True
    return MERMAID_START.match(lines[0].text) is not None and (len(lines) > 1 or ";" in lines[0].text)


def _past_the_front_matter(source: Source, line: SourceLine) -> int:
    found = _FRONT_MATTER.search(source.text, source.start, min(line.offset + 6000, source.end))
    return found.end() if found and found.start() < line.offset < found.end() else line.offset


def read(source: Source, line: SourceLine, parsed: ParsedTree) -> None:
    line = next(Source(source.text, _past_the_front_matter(source, line), source.end).lines())
    heading = MERMAID_START.match(line.text)
    if not heading:
        raise errors.unexpected(source.text, line.offset)
    parser = _Parser(Tokens(_TOKEN, source, line.offset + heading.end()))
    parser.chart()
    read_graph(parser.vertices, parsed, line.offset, is_directed=parser.is_directed)


class _Parser:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._subgraphs: list[str] = []  # One that is called MAX or MIN says who plays in it.
        self._edges = 0
        self.vertices: dict[str, Vertex] = {}
        self.is_directed = True

    def chart(self) -> None:
        tokens = self._tokens
        while tokens.kind:
            if tokens.kind in ("end", "styling"):
                tokens.advance()
            elif tokens.kind == "classes":
                self._classes()
            elif tokens.kind == "subgraph":
                self._subgraphs.append(tokens.advance().removeprefix("subgraph"))
            elif self._subgraphs and tokens.skip("end"):
                self._subgraphs.pop()
            else:
                self._chain()

    def _classes(self) -> None:
        """Read a statement such as `class B,C minNode`."""
        offset = self._tokens.offset
        words = self._tokens.advance().replace(",", " ").split()
        for key in words[1:-1]:
            if key in self.vertices:
                self._mark(key, words[-1], offset)

    def _chain(self) -> None:
        tokens = self._tokens
        parents = self._nodes()
        is_alone = tokens.kind != "link"
        while tokens.kind == "link":
            offset = tokens.offset
            link = tokens.advance()
            label = ""
            if tokens.kind == "label":
                label = tokens.advance()[1:-1]
            elif (token := _TOKEN.match(link)) and token["words"]:
                label = token["words"]
                if link.startswith(("--o", "--x")):
                    cause = msg(
                        "Mermaid takes the “{letter}” here for an arrowhead. Put a space on each side of the label."
                    )
                    raise ParseError(offset, cause.fill(letter=link[2]))
            attributes = {"label": _plain(label), "style": "invis" if link[0] == "~" else ""}
            self.is_directed &= link[-1] in ">→xo~" and link[0] != "<"
            children = self._nodes()
            self._edges += len(parents) * len(children)
            errors.check_count(self._edges, offset)
            for parent in parents:
                self.vertices[parent].arrows += [Arrow(child, attributes, offset) for child in children]
            parents = children
        if is_alone and self._subgraphs:
            for key in parents:
                self._mark(key, self._subgraphs[-1], self.vertices[key].offset)
        if tokens.kind not in ("end", ""):
            raise tokens.unexpected()

    def _nodes(self) -> list[str]:
        keys = [self._node()]
        while self._tokens.skip("&"):
            keys.append(self._node())
        return keys

    def _node(self) -> str:
        tokens, offset = self._tokens, self._tokens.offset
        key = tokens.take("id")
        vertex = self.vertices.setdefault(key, Vertex(offset, {}))
        errors.check_count(len(self.vertices), offset)
        if tokens.kind == "shape" and (shape := _SHAPE.fullmatch(tokens.advance())):
            vertex.attributes["label"] = _plain(shape[2][: -len(shape[1])].strip("/\\"))
        if tokens.kind == "data":
            fields = {name: value.strip().strip("'") for name, value in _FIELD.findall(tokens.advance())}
            if "label" in fields:
                vertex.attributes["label"] = _plain(fields["label"])
            vertex.attributes["shape"] = _SHAPES.get(fields.get("shape", "").strip('"'), "")
            if not (vertex.arrows or fields.keys() & {"label", "shape"}) and vertex.offset == offset:  # an edge's
                vertex.attributes["style"] = "invis"
        if tokens.kind == "style":
            self._mark(key, tokens.advance()[3:], offset)
        return key

    def _mark(self, key: str, words: str, offset: int) -> None:
        """Mark a node's player if its class, such as `minNode`, names one. Any other class is only a look."""
        kinds = {kind for word in re.findall(r"[a-z]++", plain_words(words)) if (kind := kind_of(word))}
        attributes = self.vertices[key].attributes
        if len(kinds) == 1 and attributes.setdefault("player", min(kinds)) != min(kinds):
            raise ParseError(offset, errors.BOTH_PLAYERS)


def _plain(label: str) -> str:
    """Strip a label of quotes, tags and, within backquotes, Markdown. Its entities are left as HTML writes them."""
    label = label.strip().strip('"“”')
    if label.startswith("`"):
        label = re.sub(r"[`*_]", "", label)
    label = _ENTITY.sub(lambda entity: f"&#{entity[1]};" if entity[1] else f"&{entity[2]};", label.replace("&#", "#"))
    return " ".join(without_markup(label).split())
