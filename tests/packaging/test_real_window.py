"""The main job from every package, on a real X server. It waits for what it can see, and never for a set time."""

import json
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from PIL import ImageGrab

from tests.support.display import running, x_server

pytestmark = [
    pytest.mark.built,
    pytest.mark.skipif(not all(map(shutil.which, ["Xvfb", "openbox", "xdotool"])), reason="needs an X server"),
]


def wait_until(condition, what):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, f"never seen: {what}"
        time.sleep(0.05)


class Desktop:
    def __init__(self, environment):
        self.environment = environment

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *arguments], env=self.environment, capture_output=True, encoding="utf-8")

    def press(self, keys):
        self.xdotool("key", *keys.split()).check_returncode()

    def wait_for_title(self, start):
        wait_until(lambda: self.xdotool("getwindowfocus", "getwindowname").stdout.startswith(start), start)

    def current_step(self):
        """How far down the screen the list of steps has its yellow row, or 0 before it is painted."""
        screen = ImageGrab.grab(xdisplay=self.environment["DISPLAY"])
        column = (screen.getpixel((screen.width - 40, y)) for y in range(screen.height))
        return next((y for y, (red, green, blue) in enumerate(column) if red > 240 and green > 230 and blue < 210), 0)

    @contextmanager
    def app(self, *command):
        """It has to quit cleanly when asked."""
        with running(*command, env=self.environment, stderr=subprocess.PIPE, encoding="utf-8") as process:
            yield
            self.press("ctrl+q")
            _, complaints = process.communicate(timeout=90)
        assert process.returncode == 0
        assert "Traceback" not in complaints


@pytest.fixture
def screen():
    return "1366x768"


@pytest.fixture
def desktop(environment, screen):
    with ExitStack() as stack:
        display = stack.enter_context(x_server(screen))
        environment |= {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "LC_ALL": "C.UTF-8"}
        stack.enter_context(running("openbox", "--startup", "touch ready", env=environment))
        wait_until(Path("ready").exists, "the window manager")
        yield Desktop(environment)


def test_it_opens_on_the_lesson_in_french(programs, desktop):
    with desktop.app(programs / "abgui", "--lang", "fr"):
        desktop.wait_for_title("La leçon")


def test_a_sheet_opens_in_its_own_window(programs, desktop):
    subprocess.run([programs / "abgui", "sheet", "make", "lesson.abtree", "--out", "td.absheet"], check=True)
    with desktop.app(programs / "abgui", "td.absheet"):
        desktop.wait_for_title("td.absheet — ")
        desktop.press("T")
        desktop.wait_for_title("td.absheet* — ")
        desktop.press("ctrl+s")
        desktop.wait_for_title("td.absheet — ")
    assert json.loads(Path("td.absheet").read_bytes())["title"] == "T"


def test_a_tree_is_edited_saved_and_stepped_through(programs, desktop):
    with desktop.app(programs / "abgui", "lesson.abtree"):
        desktop.wait_for_title("lesson.abtree — ")
        desktop.press("Down Down Down 8 Return Escape")
        desktop.wait_for_title("lesson.abtree* — ")
        desktop.press("ctrl+s")
        desktop.wait_for_title("lesson.abtree — ")
        saved = json.loads(Path("lesson.abtree").read_bytes())
        assert saved["tree"]["children"][0]["children"][0]["children"][0] == {"name": "K", "value": 8}

        wait_until(desktop.current_step, "the list of steps")
        start = desktop.current_step()
        desktop.press("Next Next")
        wait_until(lambda: desktop.current_step() > start, "a later step")
        desktop.press("Prior Prior")
        wait_until(lambda: desktop.current_step() == start, "the first step again")


@pytest.mark.parametrize("screen", ["800x600", "1024x600", "1366x768"])
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("notes", ["", "Des notes assez longues. " * 44], ids=["lesson", "long notes"])
def test_stepping_to_and_fro_and_presenting_on_a_projector(built, desktop, language, notes):
    Path("lesson.abtree").write_text(json.dumps(json.loads(Path("lesson.abtree").read_bytes()) | {"notes": notes}))
    desktop.environment |= {"MALLOC_PERTURB_": "165", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
    to_and_fro = "Next " * 20 + "Prior " * 20
    with desktop.app(built("abgui") / "abgui", "lesson.abtree", "--lang", language):
        desktop.wait_for_title("lesson.abtree — ")
        wait_until(desktop.current_step, "the list of steps")
        desktop.press(to_and_fro + "F11")
        wait_until(lambda: not desktop.current_step(), "the presentation")
        desktop.press(to_and_fro + "Escape")
        wait_until(desktop.current_step, "the list of steps again")
