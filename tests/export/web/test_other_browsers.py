"""One whole exercise and one deck in Firefox and in WebKit, from a file and from a server."""

import os
import shutil
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from abgui.exercises.sheets.sheet import Sheet
from abgui.explain.language import language
from abgui.explain.steps import step_text
from abgui.export.sheets.outputs import export_sheet
from abgui.search.solving import solve
from tests.support.display import x_server
from tests.support.sheets import asked, exercise
from tests.support.trees import lesson, tree_of

# Selenium says so of its own call, for any browser that has no connection class of its own.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
NEEDED = {"firefox": ["geckodriver"], "webkit": ["WebKitWebDriver", "Xvfb"]}


def firefox(stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or pytest.skip("Firefox is not installed")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit(stack):
    # The launcher has glibc overwrite freed memory, to catch abgui's faults. WebKit itself can crash under that.
    environment = {
        name: value for name, value in os.environ.items() if name not in ("MALLOC_PERTURB_", "GLIBC_TUNABLES")
    }
    environment["DISPLAY"] = stack.enter_context(x_server("1366x900"))
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment))


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    if not all(map(shutil.which, NEEDED[request.param.__name__])):
        pytest.skip(f"{request.param.__name__} needs {NEEDED[request.param.__name__]}")
    with ExitStack() as stack:
        yield stack.enter_context(request.param(stack))


@pytest.fixture(params=["file", "server"])
def address_of(request, tmp_path):
    if request.param == "file":
        yield lambda path: path.as_uri()
        return
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield lambda path: f"http://127.0.0.1:{server.server_port}/{path.name}"
        server.shutdown()


def find(driver, selector):
    element = WebDriverWait(driver, 30).until(lambda _: driver.find_element(By.CSS_SELECTOR, selector))
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    return element


def click_where_it_is(driver, element):
    """A click on a branch goes through to the picture, so no driver would call the branch clickable."""
    box, actions = (
        driver.execute_script("return arguments[0].getBoundingClientRect().toJSON()", element),
        ActionBuilder(driver),
    )
    actions.pointer_action.move_to_location(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2).click()
    actions.perform()


def texts(driver, selector):
    return [each.text for each in driver.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()]


def test_an_exercise_is_answered_marked_kept_and_explained(qapp, tmp_path, driver, address_of):
    about_x = asked("unknown", leaf=(1, 0), skipped=(1, 1))
    whole = exercise(tree_of([[3, 5], [2, 9]]), "value", "best-move", "values", "skipped", "read", about_x)
    export_sheet(Sheet((whole,)), tmp_path / "page.html", None)
    driver.get(address_of(tmp_path / "page.html"))
    find(driver, "[name=a]").send_keys("A = 3,0")
    find(driver, "[name=f]").send_keys("]-inf ; 3]")
    for node, text in {"A": "3", "B": "3", "C": "<=2"}.items():
        find(driver, f"[aria-label^='Value of {node}']").send_keys(text)
    for selector in ("[name=b]", "[data-leaf='0']", "[data-leaf='2']", "[data-leaf='1']"):
        find(driver, selector).click()
    click_where_it_is(driver, find(driver, '[name="cut-2.2"]'))
    find(driver, "[data-do=check]").click()
    assert find(driver, "label.option").value_of_css_property("background-color").count("217, 233, 251") == 1
    driver.refresh()
    find(driver, ".mistake:not([hidden])")
    assert [said.partition(".")[0] for said in texts(driver, ".verdict")] == [*["Right"] * 4, "Not right", "Right"]
    assert texts(driver, ".steps h3") == ["Read E = 5"]
    find(driver, "[data-go=result]").click()
    assert texts(driver, ".steps h3") == ["Result: A = 3"]
    stage, node = find(driver, ".stage").rect, find(driver, "[aria-label^='Value of A']").rect
    assert abs(node["x"] + node["width"] / 2 - stage["x"] - stage["width"] / 2) < 3


def test_a_deck_is_stepped_through(export, driver, address_of):
    driver.get(address_of(export("slides", lesson(), ".html")))
    trace, seen = solve(lesson()), []
    for number in range(len(trace.steps)):
        seen.append(find(driver, "section:not([hidden]) p").get_property("textContent"))
        find(driver, "[data-go=forward]").click() if number % 2 else ActionChains(driver).send_keys(
            Keys.RIGHT
        ).perform()
    assert seen == [language("en")(step_text(trace, step)) for step in trace.steps]
    assert "α cut" in texts(driver, ".viewer text")
