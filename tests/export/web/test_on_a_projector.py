"""Slides on the screens of a lecture hall, and a wide solution in print, measured in a real browser."""

import pytest

from abgui.explain.code.languages import CodeLanguage
from abgui.explain.language import language
from abgui.export.kinds import make, write
from abgui.export.request import ExportRequest
from abgui.gui.document.files import EXAMPLES, example
from abgui.tree.edits import change_settings
from tests.support.games import game
from tests.support.trees import lesson, tree_of

SCREENS = [(1920, 1080), (1280, 720), (1024, 768)]
FLOOR = 5.5 * 96 / 72  # pixels
MEASURE = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].find((each) => each.checkVisibility());
  const box = (selector) => shown(selector).getBoundingClientRect();
  const slides = [];
  for (const _ of document.querySelectorAll("[data-step]")) {
    const [svg, steps, frame] = [".viewer svg", ".steps", ".frame"].map(shown);
    const [tree, words, buttons] = [".stage", ".steps section", ".transport"].map(box);
    const scale = tree.width / svg.viewBox.baseVal.width;
    const parts = [tree, words, buttons, ...[".code svg", ".number-line svg"].filter(shown).map(box)];
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    slides.push({
      label: scale * Math.min(...[...svg.querySelectorAll("text")].map((text) => text.getAttribute("font-size"))),
      words: Number.parseFloat(getComputedStyle(steps).fontSize),
      fills: Math.max(tree.width / frame.clientWidth, tree.height / frame.clientHeight),
      share: (frame.clientWidth * frame.clientHeight) / (innerWidth * innerHeight),
      scrolls: [document.documentElement, steps, frame].some(
        (each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1),
      overlaps: parts.some((one, rank) => parts.slice(rank + 1).some((other) => meet(one, other))),
      leaves: parts.some((at) => at.top < 0 || at.left < 0 || at.bottom > innerHeight || at.right > innerWidth),
    });
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  }
  document.dispatchEvent(new KeyboardEvent("keydown", { key: "Home" }));
  return slides;
}"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def check_every_slide(page):
    for width, height in SCREENS:
        resize(page, width, height)
        for number, slide in enumerate(page.evaluate(MEASURE)):
            where = width, number, slide
            assert not (slide["scrolls"] or slide["overlaps"] or slide["leaves"]), where
            assert min(slide["fills"] / 0.99, slide["share"] / 0.42, slide["label"] / FLOOR) >= 1, where
            assert slide["words"] >= width / (60 if number else 80) * 0.8, where


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_slide_of_every_example_fills_the_screen_and_can_be_read(export, visit, name):
    tree = example(name, language("en"))
    check_every_slide(visit(export("slides", tree, ".html"), "desktop"))
    if tree.settings.notation == "bounds":  # Those are the longest words.
        tree = change_settings(tree, notation="window")
    check_every_slide(visit(export("slides", tree, ".html", "fr"), "desktop"))


def test_so_does_connect_four_with_its_best_line_in_full(export, visit):
    page = visit(export("slides", game("connect4", depth=2), ".html"), "desktop")
    check_every_slide(page)
    page.keyboard.press("End")
    labels = page.locator(".viewer:visible text").all_text_contents()
    assert (labels.count("7 leaves"), sum(label.startswith("≈") for label in labels)) == (6, 7)


def test_so_does_the_lesson_with_its_code(qapp, tmp_path, visit):
    path = tmp_path / "slides.html"
    write(make("slides", ExportRequest(lesson(), language("fr"), code=CodeLanguage.PYTHON), path), path)
    check_every_slide(visit(path, "desktop"))


def test_space_goes_forward_after_any_click_and_a_reload_keeps_the_step(export, visit):
    page = visit(export("slides", lesson(), ".html"), "desktop")
    for _ in range(4):
        page.keyboard.press("Space")
    page.click("[data-go=back]")
    page.keyboard.press("Space")
    page.keyboard.press("Space")
    assert page.text_content(".counter") == "5 / 20"
    page.reload()
    page.keyboard.press("Shift+Space")
    assert page.text_content(".counter") == "4 / 20"
    page.focus("[data-go=back]")  # Someone who comes to it with Tab means to press it.
    page.keyboard.press("Space")
    assert page.text_content(".counter") == "3 / 20"


def test_zooming_leaves_the_root_on_the_screen(export, visit):
    page = visit(export("slides", tree_of(list(range(60))), ".html"), "desktop")
    for _ in range(3):
        page.click(".viewer:visible [data-zoom=in]", force=True)
        root = page.locator(".viewer:visible text", has_text="A").filter(has_not_text="MAX").first.bounding_box()
        assert (0 < root["y"] < 768, 0 < root["x"] < 1366) == (True, True)


def test_a_wide_solution_prints_every_label_above_the_floor(export, visit):
    page = visit(export("solution", game("connect4", depth=2), ".html"), "desktop")
    page.emulate_media(media="print")
    resize(page, 680, 1000)  # A4, less its margins
    smallest = page.evaluate(
        """[...document.querySelectorAll("svg")].map((svg) => svg.clientWidth / svg.viewBox.baseVal.width
            * Math.min(...[...svg.querySelectorAll("text")].map((text) => text.getAttribute("font-size"))))"""
    )
    assert page.locator("svg").nth(1).locator("text", has_text="≈\u202f").count() == 7  # Each is under its board.
    assert (len(smallest), min(smallest) >= FLOOR) == (8, True), smallest
