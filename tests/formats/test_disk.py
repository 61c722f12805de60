import errno
import os
import stat

import pytest

from abgui.core.message import Refusal
from abgui.explain.language import language
from abgui.formats.disk import write_file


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
