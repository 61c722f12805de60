"""A student at one exercise of a practice page, who has only taps or clicks, and keys."""

import re


class Student:
    def __init__(self, page, number=1):
        self.page = page
        self.exercise = page.locator(".exercise").nth(number - 1)
        self.exercise.locator("form").first.wait_for()
        self.has_touch = page.evaluate("navigator.maxTouchPoints > 0")

    def touch(self, locator):
        locator.tap() if self.has_touch else locator.click()

    def touch_at(self, x, y):
        self.page.touchscreen.tap(x, y) if self.has_touch else self.page.mouse.click(x, y)

    def press(self, words):
        self.touch(self.exercise.get_by_role("button", name=words, exact=True))

    def question(self, letter):
        return self.exercise.locator(f"[data-letter={letter}]")

    def tree(self, letter):
        """The one that goes with a question."""
        return self.exercise.locator("form", has=self.page.locator(f"[data-letter={letter}]"))

    def type_in(self, field, text):
        self.touch(field)
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.type(text) if text else self.page.keyboard.press("Delete")

    def answer(self, letter, text):
        self.type_in(self.question(letter).get_by_role("textbox"), text)

    def choose(self, letter, words):
        self.touch(self.question(letter).get_by_role("radio", name=words, exact=True))

    def pick(self, letter, names):
        for name in names:
            self.touch(self.question(letter).get_by_role("button", name=re.compile(f"^{name} ?[0-9]*$")))

    def node(self, name, letter="a"):
        return self.tree(letter).get_by_label(f"Value of {name} (")

    def write(self, letter, **values):
        for name, text in values.items():
            self.type_in(self.node(name, letter), text)

    def write_windows(self, letter, **windows):
        for name, ends in windows.items():
            for sign, text in zip("αβ", ends, strict=True):
                self.type_in(self.question(letter).get_by_label(f"{sign} at {name}", exact=True), text)

    def branch(self, name, letter="a"):
        return self.tree(letter).get_by_role("checkbox", name=re.compile(f" to {name}$"))

    def cut(self, letter, *names):
        for name in names:
            self.touch_at(*self.middle_of(self.branch(name, letter)))

    def say_no_cut(self, letter):
        self.touch(self.question(letter).get_by_role("checkbox"))

    @property
    def ringed(self):
        boxes = self.exercise.locator(".branch[aria-invalid=true]")
        return boxes.evaluate_all("boxes => boxes.map(box => box.ariaLabel)")

    def middle_of(self, locator):
        locator.evaluate("each => each.scrollIntoView({block: 'center', inline: 'center'})")
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def check(self):
        """Gives what is said under each question, by its letter."""
        self.touch(self.exercise.locator("[data-do=check]"))
        return self.verdicts

    @property
    def verdicts(self):
        return self.exercise.evaluate(
            """exercise => Object.fromEntries([...exercise.querySelectorAll(".verdict:not([hidden])")]
                .map(verdict => [verdict.parentElement.dataset.letter, verdict.textContent]))"""
        )

    @property
    def result(self):
        return self.exercise.locator(".result:visible p").all_text_contents()

    @property
    def first_mistake(self):
        """What is said of it, and the title of the step that is on show."""
        solution = self.exercise.locator(".solution", has=self.page.locator(".mistake:visible")).first
        return solution.locator(".mistake").text_content(), solution.locator(".steps h3:visible").text_content()
