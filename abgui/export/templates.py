"""Fills the templates of `resources/templates`. Whatever goes into one is escaped for its language."""

import re
from pathlib import PurePath

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from abgui.explain.language import Language, Mark, Span
from abgui.export.latex import Latex, tikz
from abgui.export.picture import Picture
from abgui.export.request import Output
from abgui.export.svg import svg, xml_text
from abgui.resources import resource
from abgui.support.message import msg
from abgui.tree import Seat

_IMPORT = re.compile(r'^import [^;]* from "\./([a-z_]+\.js)";\n', re.MULTILINE)
_LIST_MARKER = re.compile(r"^([0-9]*)([-+=.)])(?=\s|[-=]|$)")
# In a Moodle question, these could start a field, a link to a file, or a formula.
_SPECIAL_IN_MOODLE = re.compile(r"[{}@$\\\[]")
_LONGEST_UNBROKEN = 12  # characters, which the narrowest column of a table holds
_CONTROLS = {
    "start": msg("To the Start"),
    "back": msg("Step Back"),
    "forward": msg("Step Forward"),
    "result": msg("To the Result"),
    "zoom_in": msg("Zoom In"),
    "zoom_out": msg("Zoom Out"),
    "tree": msg("Tree"),
}


def styles(*names: str) -> str:
    return "".join(map(_read, names))


def script(name: str) -> str:
    """A JavaScript module with all that it imports. They share one scope, so no two may declare the same name."""
    modules: dict[str, str] = {}

    def add(module: str) -> None:
        source = _read(module)
        for imported in _IMPORT.findall(source):
            add(imported)
        modules.setdefault(module, re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE))

    add(name)
    return "\n".join(modules.values())


def _read(name: str) -> str:
    return resource("web", name).read_text(encoding="utf-8")


class _Source(str):
    """Text that is already in the template's language."""


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_{}\[\]<>#|&$~!@^])", r"\\\1", re.sub(r"[\r\n]+", " ", text))


def _colour_name(mark: Mark) -> str:
    """The name that the style sheets and the LaTeX preamble have for a mark's colour."""
    if isinstance(mark.player, Seat):
        return ("max", "min", "third", "fourth", "fifth", "sixth")[mark.player - 1]
    return mark.player or ""


def _html_span(span: Span) -> str:
    if not span.mark:
        return xml_text(span.text)
    classes = " ".join(filter(None, (_colour_name(span.mark), "short" if span.is_short_mark else "")))
    return f'<b class="{classes}">{xml_text(span.text)}</b>'


def _moodle_span(span: Span) -> str:
    text = _SPECIAL_IN_MOODLE.sub(lambda found: f"&#{ord(found[0])};", xml_text(span.text))
    return f"<b>{text}</b>" if span.mark else text


def _markdown_span(span: Span) -> str:
    # Asterisks make bold only around text that starts and ends with a letter or a digit.
    bold = span.mark and span.text[:1].isalnum() and span.text[-1:].isalnum()
    return f"**{_markdown(span.text)}**" if bold else _markdown(span.text)


class Templates:
    """Fills templates for one file, escaping as its suffix needs. LaTeX is checked for letters that may not print."""

    def __init__(self, suffix: str, say: Language) -> None:
        self._suffix, self._say, self._latex = suffix, say, Latex()
        writers = {".html": _html_span, ".md": _markdown_span, ".tex": self._latex_span, ".moodle": _moodle_span}
        self._write_span = writers[suffix]
        # Braces belong to LaTeX and CSS, so the templates use << >> and <% %>.
        self._environment = Environment(
            "<%", "%>", "<<", ">>", "<#", "#>",
            loader=FileSystemLoader(resource("templates")),
            finalize=self.written,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )  # fmt: skip
        self._environment.filters.update(drawn=self._drawn, plain=say, source=_Source)
        self._environment.globals.update(say=say, script=script, styles=styles, controls=_CONTROLS)

    def filled(self, template: str, **fields: object) -> str:
        return self._environment.get_template(template).render(**fields)

    def output(self, template: str, **fields: object) -> Output:
        return Output(self.filled(template, **fields).encode("utf-8", "replace"), notices=self._latex.notices())

    def written(self, content: object) -> str:
        if isinstance(content, _Source):
            return content
        if isinstance(content, str):
            text = self._write_span(Span(content))
        else:
            text = "".join(map(self._write_span, self._say.spans(content)))
        return _LIST_MARKER.sub(r"\1\\\2", text) if self._suffix == ".md" else text

    def _latex_span(self, span: Span) -> str:
        if not span.mark:
            return self._latex(span.text)
        colour = rf"\color{{ab{_colour_name(span.mark)}}}" if span.mark.player else ""
        bold = rf"\textbf{{{colour}\boldmath {self._latex.breakable(span.text)}}}"
        return rf"\mbox{{{bold}}}" if span.is_short_mark and len(span.text) <= _LONGEST_UNBROKEN else bold

    def _drawn(self, picture: Picture, title: object = "") -> str:
        return _Source(tikz(picture, self._latex) if self._suffix == ".tex" else svg(picture, self._say(title)))


def render(template: str, say: Language, **fields: object) -> Output:
    return Templates(PurePath(template).suffix, say).output(template, **fields)
