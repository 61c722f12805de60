"""The one way that files are read, and the one way that they are written."""

import codecs
import errno
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from abgui.core.limits import MAX_BYTES, too_many_bytes
from abgui.core.message import Refusal, msg

_CAUSES = {
    errno.ENOENT: msg("The file or its folder does not exist."),
    errno.ENOTDIR: msg("The file or its folder does not exist."),
    errno.EISDIR: msg("It is a folder, not a file."),
    errno.EEXIST: msg("It is a file, not a folder."),
    errno.EACCES: msg("You do not have permission."),
    errno.EPERM: msg("You do not have permission."),
    errno.EROFS: msg("The disk is read-only."),
    errno.ENOSPC: msg("The disk is full."),
    errno.EDQUOT: msg("The disk is full."),
    errno.ENAMETOOLONG: msg("The file’s name is too long."),
}


def _refusal(error: OSError) -> Refusal:
    unlisted = msg("The system reports: {cause}.", cause=error.strerror or str(error))
    return Refusal(_CAUSES.get(error.errno or 0, unlisted))


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_many_bytes()
    return data


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_stream(stream)
    except OSError as error:
        raise _refusal(error) from error


def decode(data: bytes) -> str:
    """Text from what editors write: UTF-8, UTF-16 or Windows-1252, with any line ends."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1252"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal(msg("It is not a text file."))


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _refusal(error) from error


def write_file(path: Path, data: bytes) -> None:
    write_files({path: data})


def write_files(files: Mapping[Path, bytes]) -> None:
    """Replace each file all at once, keeping its permissions and any symbolic link to it, and none until all are ready.

    If the replacement fails, as it can on synced folders, there is no falling back to writing in place.
    """
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            target = Path(os.path.realpath(path))
            if target.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
            # Replacing needs only the folder's permission, and would go through a read-only file.
            if target.exists() and not os.access(target, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            draft = target.with_name(f".abgui-{os.urandom(6).hex()}.tmp")
            drafts[draft] = target
            with draft.open("xb") as stream:
                with suppress(OSError):  # A new file, or a disk that keeps no permissions.
                    shutil.copymode(target, draft)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
        for draft, target in drafts.items():
            draft.replace(target)
    except OSError as error:
        raise _refusal(error) from error
    finally:
        for draft in drafts:
            with suppress(OSError):
                draft.unlink()
