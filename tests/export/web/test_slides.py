"""The slides as one HTML file, in a real browser."""

import re

import pytest

from abgui.explain.code.languages import CodeLanguage
from abgui.explain.language import language
from abgui.explain.steps import step_text
from abgui.export.kinds import make, write
from abgui.export.request import ExportRequest
from abgui.search.solving import solve
from tests.support.trees import lesson, regular, tree_of

FORWARD = "[data-go=forward]"


def test_a_student_steps_through_on_a_phone_with_no_network(export, awkward, visit):
    page, trace = visit(export("slides", awkward[0], ".html", "fr")), solve(awkward[0])
    seen = []
    for number in range(len(trace.steps)):
        seen.append(page.locator("section:visible p").text_content())
        if number < trace.last:
            page.tap(FORWARD) if number % 2 else page.keyboard.press("ArrowRight")
    page.keyboard.press("PageUp")
    assert seen == [language("fr")(step_text(trace, step)) for step in trace.steps]
    assert page.text_content(".counter") == f"{trace.last - 1} / {trace.last}"
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("script").count() == 1


@pytest.mark.parametrize("screen", ["phone", "desktop"])
def test_each_slide_shows_the_tree_at_its_own_step(export, visit, screen):
    page = visit(export("slides", tree_of([[31, 52], [23, 94]], notation="window"), ".html"), screen)
    shown = []
    for _ in range(12):
        shown.append("↑23" in page.locator(".viewer:visible svg").text_content())
        page.keyboard.press("ArrowRight")
    assert shown == [False] * 9 + [True] * 3
    page.keyboard.press("Home")
    assert "↑" not in page.locator(".viewer:visible svg").text_content()


def test_on_a_wide_screen_a_slide_has_the_very_shapes_of_the_figure_of_its_step(export, visit):
    page = visit(export("slides", lesson(), ".html"), "desktop")
    for step in range(21):
        figure = export("figure", lesson(), ".svg", step=step).read_text(encoding="utf-8")
        drawn = page.locator(".viewer:visible svg").evaluate(
            "svg => [...svg.children].map(shape => [...shape.attributes].map(each => each.value).join('|'))"
        )
        expected = ["|".join(re.findall(r'="([^"]*)"', line)) for line in figure.splitlines()[2:-1]]
        assert drawn == [shape for rank, shape in enumerate(expected) if shape not in expected[rank + 1 :]]
        page.click(FORWARD, force=True)


def text_height(page, text):
    return page.locator(".viewer:visible text", has_text=re.compile(f"^{text}$")).first.bounding_box()["height"]


def test_on_a_phone_twelve_leaves_fit_and_can_be_read(export, visit):
    page = visit(export("slides", lesson(), ".html"))
    assert page.locator(".frame:visible").evaluate("frame => frame.scrollWidth") <= 390
    assert text_height(page, "3") >= 12


def test_on_a_phone_a_wide_tree_is_legible_follows_the_search_and_can_be_seen_whole(export, visit):
    values = regular([3, 3, 3], seed=2)
    values[2][0][0] = 77
    path = export("slides", tree_of(values, algorithm="minimax"), ".html")
    page = visit(path)
    assert text_height(page, "77") >= 12
    while "77" not in page.locator("section:visible h2").text_content():
        page.keyboard.press("ArrowRight")
    assert 0 < page.locator(".viewer:visible text", has_text="77").first.bounding_box()["x"] < 370
    page.tap(".viewer:visible [data-zoom=out]")
    assert page.locator(".frame:visible").evaluate("frame => frame.scrollWidth") <= 390
    assert path.stat().st_size < 250_000


def test_the_code_is_shown_beside_the_tree_or_under_the_words(qapp, tmp_path, visit):
    path = tmp_path / "slides.html"
    write(make("slides", ExportRequest(lesson(), language("en"), code=CodeLanguage.PYTHON), path), path)
    for screen in ("phone", "desktop"):
        page = visit(path, screen)
        tree, code = (page.locator(part).bounding_box() for part in (".viewer:visible", ".code"))
        assert (code["x"] >= tree["x"] + tree["width"]) == (screen == "desktop")
        assert "def " in page.text_content(".code")
