"""The tree alone: blank, at a step, or solved."""

from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from abgui.drawing.layout import VALUE_SIZE
from abgui.explain.conventions import conventions_line
from abgui.export.latex import POINTS
from abgui.export.picture import SMALLEST_VALUE, Picture, captioned, picture_of, require_legible
from abgui.export.request import ExportRequest, Output
from abgui.export.svg import svg
from abgui.support.message import msg

if TYPE_CHECKING:
    from abgui.export.pages import Page

_POINTS = 0.6  # for each unit of the picture
_DOTS_PER_INCH = 300
_SHARE_OF_HEIGHT = 0.75  # that a TikZ picture may take, which leaves room for a slide's title
_LONGEST_SIDE = 7500  # points: within what PDF viewers, TeX and image libraries accept


def _picture(request: ExportRequest) -> Picture:
    picture = picture_of(request.scene())
    if request.names_conventions:
        return captioned(picture, request.say(conventions_line(request.tree)))
    return picture


def figure_pages(request: ExportRequest) -> list["Page"]:
    from abgui.export.pages import Page, paint_picture

    picture = _picture(request)
    scale = picture.scale_to_fit(_LONGEST_SIDE, _LONGEST_SIDE, _POINTS)
    require_legible(scale)
    draw = partial(paint_picture, picture=picture, x=0, y=0, scale=scale)
    return [Page(round(picture.width * scale), round(picture.height * scale), draw)]


def _png(request: ExportRequest) -> Output:
    from abgui.export.pages import finest_resolution, png

    (page,) = figure_pages(request)
    output, finest = Output(png(page, _DOTS_PER_INCH)), finest_resolution(page)
    if finest < _DOTS_PER_INCH:
        said = msg("So large a picture has {fewer} dots an inch, not {usual}. An SVG or PDF figure stays sharp.")
        output.notices.append(said.fill(fewer=finest, usual=_DOTS_PER_INCH))
    return output


def figure(request: ExportRequest, suffix: str) -> Output:
    if suffix == ".png":
        return _png(request)
    picture = _picture(request)
    if suffix == ".svg":
        return Output(svg(picture, request.title).encode())
    from abgui.export.templates import render

    require_legible(picture.scale_to_fit(_LONGEST_SIDE, _LONGEST_SIDE, POINTS))
    output = render(
        "figure.tex",
        request.say,
        picture=picture,
        width=str(round(picture.width * POINTS) + 1),
        height=str(round(picture.height * POINTS / _SHARE_OF_HEIGHT) + 2),
        share=str(_SHARE_OF_HEIGHT),
        start=msg("To use the picture in your own document, load the tikz package and copy from here"),
        end=msg("to here. It shrinks to fit the page or the slide."),
    )
    if (needed := picture.width * SMALLEST_VALUE / VALUE_SIZE) > request.line_width:
        said = msg("To be legible, this figure needs a line of {width} cm. A solution or slides would fold it to fit.")
        output.notices.append(said.fill(width=ceil(needed * 2.54 / 72)))
    return output
