import errno
import os
import re
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from abgui.explain.language import language
from abgui.formats.disk import write_file, write_files
from abgui.support.message import Refusal
from tests.support.permissions import as_an_ordinary_user


@pytest.mark.parametrize(
    ("call", "code", "words"), [("fsync", errno.ENOSPC, "disk is full"), ("replace", errno.EACCES, "permission")]
)
def test_a_failed_write_leaves_the_old_file_whole_and_nothing_else(tmp_path, monkeypatch, call, code, words):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    path = tmp_path / "tree.abtree"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, call, fail)
    with pytest.raises(Refusal) as caught:
        write_file(path, b"new")
    assert words in language("en")(caught.value.message)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"tree.abtree": b"old"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither these permissions nor, by default, links")
def test_writing_keeps_permissions_and_follows_a_link(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_file(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (True, b"new", 0o640)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("before", [{"key": b"old key"}, {"sheet": b"old sheet", "key": b"old key"}])
def test_when_the_second_file_cannot_be_replaced_the_first_is_put_back(tmp_path, monkeypatch, before):
    def locked(draft, target, replace=os.replace):
        if target.name == "key":
            raise PermissionError(errno.EACCES, "in use")
        replace(draft, target)

    for name, data in before.items():
        (tmp_path / name).write_bytes(data)
    with (tmp_path / "key").open("rb"):
        if os.name != "nt":  # On Windows, being open is enough.
            monkeypatch.setattr(os, "replace", locked)
        with pytest.raises(Refusal) as caught:
            write_files([(tmp_path / "sheet", b"new sheet"), (tmp_path / "key", b"new key")])
    assert language("en")(caught.value.message).startswith(f"{tmp_path / 'key'}: ")
    assert contents(tmp_path) == before


@pytest.fixture
def caseless(tmp_path, monkeypatch):
    """A folder where names ignore case: the real thing on Windows and macOS, else an imitation."""
    if not tmp_path.with_name(tmp_path.name.upper()).exists():
        real_stat, real_replace = os.stat, os.replace

        def lowered(path):
            return tmp_path / Path(path).name.lower() if Path(path).parent == tmp_path else path

        monkeypatch.setattr(os, "stat", lambda path, **more: real_stat(lowered(path), **more))
        monkeypatch.setattr(os, "replace", lambda draft, target: real_replace(draft, lowered(target)))
    return tmp_path


def test_two_names_for_one_new_file_write_nothing(caseless):
    with pytest.raises(Refusal) as caught:
        write_files([(caseless / "exam.pdf", b"sheet"), (caseless / "Exam.pdf", b"answers")])
    assert re.search(r"Exam.pdf: It is the same file as .*exam.pdf", language("en")(caught.value.message))
    assert contents(caseless) == {}


@pytest.mark.skipif(sys.platform != "linux", reason="names ignore case")
def test_where_case_counts_they_are_two_files(tmp_path):
    write_files([(tmp_path / "exam.pdf", b"sheet"), (tmp_path / "Exam.pdf", b"answers")])
    assert contents(tmp_path) == {"exam.pdf": b"sheet", "Exam.pdf": b"answers"}


STOPPED_WHILE_WRITING = """
import os, sys
from pathlib import Path
from abgui.formats.disk import write_file

def stop(_):
    print("writing", flush=True)
    sys.stdin.read()

os.fsync = stop
write_file(Path(sys.argv[1]), b"never")
"""


def test_what_a_killed_writer_left_is_cleared_by_the_next_but_a_living_one_is_left_alone(tmp_path):
    (tmp_path / ".abgui-notes.tmp").write_bytes(b"mine")
    command = [sys.executable, "-c", STOPPED_WHILE_WRITING, tmp_path / "first"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        while_writing = {file.name for file in tmp_path.iterdir()}
        write_file(tmp_path / "second", b"2")
        assert len(while_writing) > 1
        assert {file.name for file in tmp_path.iterdir()} == while_writing | {"second"}
        writer.kill()
    write_file(tmp_path / "second", b"2")
    assert contents(tmp_path) == {"second": b"2", ".abgui-notes.tmp": b"mine"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's permissions")
def test_a_read_only_file_is_not_replaced_although_its_folder_would_allow_it(tmp_path):
    path = tmp_path / "marked.abtree"
    path.write_bytes(b"old")
    path.chmod(0o444)
    with as_an_ordinary_user(), pytest.raises(Refusal) as caught:
        write_file(path, b"new")
    assert language("en")(caught.value.message).endswith("You do not have permission.")
    assert contents(tmp_path) == {"marked.abtree": b"old"}
