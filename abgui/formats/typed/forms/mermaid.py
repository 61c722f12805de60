"""Mermaid flowcharts: `A[Max] --> B[Min]`, `B -->|left| x[3]`, `B --> 3 & 5`."""

import re

from abgui.formats.typed.faults import both_players, check_count
from abgui.formats.typed.first_player import plain_words
from abgui.formats.typed.forms.graphs import Arrow, Vertex, sketch_graph, without_markup
from abgui.formats.typed.forms.tokens import Tokens
from abgui.formats.typed.line_shapes import MERMAID_START
from abgui.formats.typed.lines import Line, Page
from abgui.formats.typed.sketch import Sketch
from abgui.formats.typed.words import kind_of

_TEXT = r'(?:"[^"\n]*+"|[^\[\](){}"\n]|\([^()\n]*+\))*+'  # in a shape, where brackets come in pairs
_TOKEN = re.compile(
    r"(?:[^\S\n]|[\u200b\ufeff]|(?:%%|#|//)[^\n]*+)*+"
    r"(?:(?P<end>[\n;])"
    r"|(?P<styling>(?:style|classDef|linkStyle|click|direction|accTitle|accDescr)\b[^\n]*+)"
    r"|(?P<classes>class[ ][^\n;]*+)"
    r"|(?P<subgraph>subgraph\b[^\n;]*+)"
    r"|(?P<link>(?:--|==|-\.)[ ][^\n>]*?[ ](?:--++|==++|\.-++)[>xo]?"
    r"|(?:[-–—=.]{2,}+|~{3,}+)(?:>|[xo](?=[ |]))?|[–—]>|→)"
    r"|(?P<label>\|[^|\n]*+\|)"
    rf"|(?P<shape>[\[({{>][\[({{]?{_TEXT}[\])}}]{{1,3}}+|\(\(\({_TEXT}\)\)\))"
    r"|(?P<style>:::[\w-]*\w)"
    r"|(?P<id>[-−]?\w++(?:[./]\w++)*+)"
    r"|(?P<sign>.))?"
)
_SHAPE = re.compile(r"(\(\(\(|\(\(|\(\[|\[\[|\[\(|\{\{|[\[({>])(.*)")
_WORDS_ON_A_LINK = re.compile(r"\S++[ ](.*)[ ]\S++")


def starts(page: Page, lines: list[Line]) -> bool:
    return MERMAID_START.match(lines[0].text) is not None and (len(lines) > 1 or ";" in lines[0].text)


def read(page: Page, line: Line, sketch: Sketch) -> None:
    heading = MERMAID_START.match(line.text)
    assert heading
    parser = _Parser(Tokens(_TOKEN, page, line.offset + heading.end()))
    parser.chart()
    sketch_graph(parser.vertices, sketch, line.offset, is_directed=parser.is_directed)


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
        """`class B,C minNode`."""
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
            elif words := _WORDS_ON_A_LINK.fullmatch(link):
                label = words[1]
            attributes = {"label": _plain(label), "style": "invis" if link[0] == "~" else ""}
            self.is_directed &= link[-1] in ">→xo~"
            children = self._nodes()
            self._edges += len(parents) * len(children)
            check_count(self._edges, offset)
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
        check_count(len(self.vertices), offset)
        if tokens.kind == "shape" and (shape := _SHAPE.fullmatch(tokens.advance())):
            vertex.attributes["label"] = _plain(shape[2][: -len(shape[1])].strip("/\\"))
        if tokens.kind == "style":
            self._mark(key, tokens.advance()[3:], offset)
        return key

    def _mark(self, key: str, words: str, offset: int) -> None:
        """A class such as `minNode` says who plays. Any other is only a look."""
        kinds = {kind for word in re.findall(r"[a-z]++", plain_words(words)) if (kind := kind_of(word))}
        attributes = self.vertices[key].attributes
        if len(kinds) == 1 and attributes.setdefault("player", min(kinds)) != min(kinds):
            raise both_players(offset)


def _plain(label: str) -> str:
    return without_markup(label.strip().strip('"`“”'))
