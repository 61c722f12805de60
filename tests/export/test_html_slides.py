import shutil

import pytest
from playwright.sync_api import sync_playwright

from abgui.explain.language import language
from abgui.explain.steps import step_text
from abgui.search.solving import solve

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_a_student_steps_through_on_a_phone_with_no_network(export, awkward):
    path, trace = export("slides", awkward[0], ".html", "fr"), solve(awkward[0])
    expected = [language("fr")(step_text(trace, step)) for step in trace.steps]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 375, "height": 667}, has_touch=True)
        requests, errors, seen = [], [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.as_uri())
        for number in range(len(expected)):
            seen.append(page.locator("section:visible p").text_content())
            if number < trace.last:
                page.tap("#forward") if number % 2 else page.keyboard.press("ArrowRight")
        page.keyboard.press("PageUp")
        counter = page.text_content("#counter")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert page.locator("script").count() == 1
        browser.close()
    assert (seen, counter) == (expected, f"{trace.last - 1} / {trace.last}")
    assert (requests, errors) == ([path.as_uri()], [])
