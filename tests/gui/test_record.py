"""What practice remembers, through the window."""

import json

import pytest
from PySide6.QtWidgets import QLabel

from tests.gui.test_practice import begin, click_node, said
from tests.support.trees import DATA, tree_of
from tests.support.user import click

SAMPLE = DATA / "practice-version-1" / "practice.json"


@pytest.fixture
def record(data_home):
    (data_home / "abgui").mkdir()
    return data_home / "abgui" / "practice.json"


def swap_the_players(user):
    user.document.load(tree_of([[3, 8], [2, 9], [7, 4]]))
    tutor, _ = begin(user, "Home Down")
    user.type("8\n9\n7\n7\n\n")
    assert said(tutor).startswith("One misunderstanding\nYour whole paper is right with MAX and MIN swapped.")
    return tutor


def listed(user):
    with user.answering("Close") as dialogs:
        user.menu("Learn", "My Mistakes")
    return dialogs[0]


def test_a_mistake_is_kept_once_shown_after_a_restart_practised_and_cleared(open_window, record):
    user = open_window()
    assert "No mistake is on record" in listed(user)
    click(swap_the_players(user).check)
    assert [mistake["kind"] for mistake in json.loads(record.read_text())["mistakes"]] == ["swapped"]

    user = open_window()
    with user.answering("Practise…", "Start") as dialogs:
        user.menu("Learn", "My Mistakes")
    page = user.window.panels.page_on_top
    assert ("MAX and MIN swapped 1" in dialogs[0], page.view.document.tree.player(())) == (True, "min")
    click(page.tutor.leave)

    def clear(form):
        click(form.clear)
        assert "No mistake is on record" in " ".join(label.text() for label in form.findChildren(QLabel))
        click(form.cancel)

    with user.answering(clear, "Clear"):
        user.menu("Learn", "My Mistakes")
    assert not record.exists()


def test_guided_mistakes_are_added_to_a_record_of_version_1(user, record):
    record.write_bytes(SAMPLE.read_bytes())
    assert "A deep cut missed 2 2 March 2026" in listed(user)
    _, view = begin(user)
    click_node(view, (0, 0, 1))
    before, after = (json.loads(path.read_text())["mistakes"] for path in (SAMPLE, record))
    assert (after[:-1], after[-1]["kind"]) == (before, "reading-order")


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\x00\x00", b"[1]", SAMPLE.read_bytes()[:200], SAMPLE.read_bytes().replace(b"2026-03", b"March")],
)
def test_a_damaged_record_stops_nothing_and_is_set_aside(user, record, content):
    record.write_bytes(content)
    assert "The record cannot be read" in listed(user)
    swap_the_players(user)
    assert record.with_suffix(".damaged").read_bytes() == content
    assert len(json.loads(record.read_text())["mistakes"]) == 1


def test_a_second_damaged_record_does_not_replace_the_first(user, record):
    record.with_suffix(".damaged").write_bytes(b"first")
    record.write_bytes(b"second")
    swap_the_players(user)
    assert [record.with_suffix(suffix).read_bytes() for suffix in (".damaged", ".damaged-2")] == [b"first", b"second"]


def test_a_newer_record_is_left_alone(user, record):
    record.write_text(newer := '{"format": "abgui-practice", "version": 3, "skills": {}}')
    assert "It was made by a newer abgui" in listed(user)
    assert "This mistake could not be recorded." in said(swap_the_players(user))
    assert record.read_text() == newer


def test_a_record_that_cannot_be_written_stops_nothing(user, record):
    record.mkdir()
    assert "This mistake could not be recorded. It is a folder" in said(swap_the_players(user))
