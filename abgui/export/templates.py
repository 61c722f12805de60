"""Fills the templates of `resources/templates`. Whatever goes into one is escaped for its language."""

import re
from collections.abc import Callable
from pathlib import PurePath

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from abgui.explain.language import Language, Span
from abgui.export.latex import Latex
from abgui.export.picture import Picture
from abgui.export.request import Output
from abgui.export.svg import svg, xml_text
from abgui.export.tikz import tikz
from abgui.resources import resource

_LIST_MARKER = re.compile(r"^([0-9]*)([-+=.)])(?=\s|[-=]|$)")


class _Source(str):
    """Text that is already in the template's language."""


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_{}\[\]<>#|&$~!@^])", r"\\\1", re.sub(r"[\r\n]+", " ", text))


def _html_span(span: Span) -> str:
    if not span.mark:
        return xml_text(span.text)
    classes = " ".join(filter(None, (span.mark.player, "short" if span.is_short_mark else "")))
    return f'<b class="{classes}">{xml_text(span.text)}</b>'


def _markdown_span(span: Span) -> str:
    # Asterisks make bold only around text that starts and ends with a letter or a digit.
    bold = span.mark and span.text[:1].isalnum() and span.text[-1:].isalnum()
    return f"**{_markdown(span.text)}**" if bold else _markdown(span.text)


def render(template: str, say: Language, **fields: object) -> Output:
    latex = Latex()

    def latex_span(span: Span) -> str:
        colour = rf"\color{{ab{span.mark.player}}}" if span.mark and span.mark.player else ""
        return rf"\textbf{{{colour}\boldmath {latex.breakable(span.text)}}}" if span.mark else latex(span.text)

    suffix = PurePath(template).suffix
    writers: dict[str, Callable[[Span], str]] = {".html": _html_span, ".md": _markdown_span, ".tex": latex_span}

    def written(content: object) -> str:
        if isinstance(content, _Source):
            return content
        text = "".join(map(writers[suffix], say.spans(content)))
        return _LIST_MARKER.sub(r"\1\\\2", text) if suffix == ".md" else text

    def drawn(picture: Picture, title: object = "") -> str:
        return _Source(tikz(picture, latex) if suffix == ".tex" else svg(picture, say(title)))

    # Braces belong to LaTeX and CSS, so the templates use << >> and <% %>.
    environment = Environment(
        "<%", "%>", "<<", ">>", "<#", "#>",
        loader=FileSystemLoader(resource("templates")),
        finalize=written,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )  # fmt: skip
    environment.filters.update(drawn=drawn, plain=say, source=_Source)
    text = environment.get_template(template).render(language=say.code, **fields)
    return Output(text.encode("utf-8", "replace"), notices=latex.notices())
