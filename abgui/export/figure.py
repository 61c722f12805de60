"""The tree alone: blank, at a step, or solved."""

from functools import partial
from typing import TYPE_CHECKING

from abgui.core.message import msg
from abgui.export.order import Order, Output
from abgui.export.picture import picture_of, require_legible
from abgui.export.svg import svg

if TYPE_CHECKING:
    from abgui.export.pages import Page

_POINTS = 0.6  # for each unit of the picture
_LONGEST_SIDE = 7500  # points: within what PDF viewers, TeX and image libraries accept


def figure_pages(order: Order) -> list["Page"]:
    from abgui.export.pages import Page, paint_picture

    picture = picture_of(order.subject())
    scale = picture.scale_to_fit(_LONGEST_SIDE, _LONGEST_SIDE, _POINTS)
    require_legible(scale)
    draw = partial(paint_picture, picture=picture, x=0, y=0, scale=scale)
    return [Page(round(picture.width * scale), round(picture.height * scale), draw)]


def figure(order: Order, suffix: str) -> Output:
    if suffix in (".png", ".pdf"):
        from abgui.export.pages import pdf, png

        pages = figure_pages(order)
        return Output(png(pages[0]) if suffix == ".png" else pdf(pages, order.title))
    picture = picture_of(order.subject())
    if suffix == ".svg":
        return Output(svg(picture, order.title).encode())
    from abgui.export.templates import render
    from abgui.export.tikz import POINTS

    require_legible(picture.scale_to_fit(_LONGEST_SIDE, _LONGEST_SIDE, POINTS))
    return render(
        "figure.tex",
        order.say,
        picture=picture,
        width=str(round(picture.width * POINTS) + 1),
        start=msg("To use the picture in your own document, load the tikz package and copy from here"),
        end=msg("to here. It shrinks to fit the line."),
    )
