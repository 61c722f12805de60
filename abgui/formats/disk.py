"""The one way that files are read, and the one way that they are written."""

import errno
import io
import math
import os
import re
import shutil
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from abgui.support.limits import MAX_BYTES, too_many_bytes
from abgui.support.message import Message, Refusal, msg

_GUARD = re.compile(r"(\.abgui-[0-9a-f]{12})\.tmp")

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
_PIECE = 2**20  # bytes
_RANKS = {"utf_8": 0, "utf_16": 0, "cp1252": 1, "utf_16_le": 2, "utf_16_be": 2}  # Of those that fit, the lowest wins.
_IN_USE_ON_WINDOWS = (5, 32)  # Access denied, and sharing violation: replacing an open file gives either.


def names_in(folder: Path) -> list[str]:
    """List a folder's names, sorted. A folder that is missing or out of reach has none."""
    try:
        return sorted(path.name for path in folder.iterdir())
    except OSError:
        return []


def can_enter(folder: Path) -> bool:
    try:
        os.scandir(folder).close()
    except OSError:
        return False
    return True


def is_same_file(one: Path, other: Path) -> bool:
    """Whether writing one would replace the other: through a link, or on a disk where names ignore case."""
    try:
        first, second = os.path.realpath(one), os.path.realpath(other)
        # Names are compared too, since some network disks give every file the same number.
        return first == second or (folded(first) == folded(second) and one.samefile(other))
    except OSError:
        return False


def folded(name: str) -> str:
    """A name as a disk that ignores case sees it."""
    return unicodedata.normalize("NFC", name).casefold()


def cause_of(error: OSError) -> Message:
    if getattr(error, "winerror", None) in _IN_USE_ON_WINDOWS:
        return msg("It is open in another program, or you do not have permission. Close it there, and try again.")
    unlisted = msg("The system reports: {cause}.", cause=error.strerror or str(error))
    return _CAUSES.get(error.errno or 0, unlisted)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(cause_of(error)) from error


def read_stream(stream: BinaryIO) -> bytes:
    """Read up to the limit, in pieces, since one read would reserve that much memory for the smallest file."""
    data = io.BytesIO()
    with _refusing():
        while data.tell() <= MAX_BYTES:
            piece = stream.read(_PIECE)
            data.write(piece)
            if len(piece) < _PIECE:
                break
    if data.tell() > MAX_BYTES:
        raise too_many_bytes()
    return data.getvalue()


def read_file(path: Path) -> bytes:
    with _refusing(), path.open("rb") as stream:
        return read_stream(stream)


def decode(data: bytes) -> str:
    """Text from what editors write: UTF-8, UTF-16 or Windows-1252, with any line ends."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=list(_RANKS), threshold=math.inf, preemptive_behaviour=False)
    # The library's own favourite will not do: it takes some UTF-8 that has symbols for Windows-1252.
    texts = [str(each) for each in sorted(readings, key=lambda each: _RANKS.get(each.encoding, 0))]
    for text in texts:
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal(msg("It is not a text file."))


def make_folder(path: Path) -> None:
    with _naming(path):
        path.mkdir(parents=True, exist_ok=True)


class NotWritten(Refusal):
    """A refusal to write, which names the file, since that may be one of several."""

    def __init__(self, path: Path, cause: Message) -> None:
        super().__init__(msg("{source}: {cause}", source=str(path), cause=cause))
        self.cause = cause


class _Replacement(NamedTuple):
    path: Path  # as the user gave it
    target: Path  # past any symbolic link
    draft: Path
    backup: Path | None  # what was there, in case a later file fails


def write_file(path: Path, data: bytes) -> None:
    write_files([(path, data)])


def write_files(files: Sequence[tuple[Path, bytes]]) -> None:
    """Replace every file or none, each all at once, keeping its permissions and any symbolic link to it.

    If the replacement fails, as it can on synced folders, there is no falling back to writing in place.
    """
    with ExitStack() as at_the_end:
        drafts_in = cache(lambda folder: at_the_end.enter_context(closing(_TemporaryFiles(folder))))
        ready = []
        for rank, (path, data) in enumerate(files, 1):
            with _naming(path):
                target = Path(os.path.realpath(path))
                _require_writable(target)
                drafts = drafts_in(target.parent)
                draft, backup = drafts.new_path(), None
                _write_draft(draft, data, target)
                if rank < len(files) and target.exists():
                    backup = drafts.new_path()
                    _write_draft(backup, target.read_bytes(), target)
                ready.append(_Replacement(path, target, draft, backup))
        _replace_all(ready)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NotWritten(path, cause_of(error)) from error


def _require_writable(target: Path) -> None:
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    # Replacing needs only the folder's permission, and would go through a read-only file.
    if target.exists() and not os.access(target, os.W_OK, effective_ids=os.access in os.supports_effective_ids):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def _write_draft(draft: Path, data: bytes, target: Path) -> None:
    with draft.open("xb") as stream:
        with suppress(OSError):  # A new file, or a disk that keeps no permissions.
            shutil.copymode(target, draft)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def _replace_all(ready: list[_Replacement]) -> None:
    written: dict[str, Path] = {}
    with ExitStack() as on_failure:
        for each in ready:
            # Whether two names that differ in case are one file shows only once the first exists.
            earlier = written.get(folded(str(each.target)))
            if earlier and is_same_file(earlier, each.path):
                cause = msg("It is the same file as {path}. Choose another name.", path=str(earlier))
                raise NotWritten(each.path, cause)
            with _naming(each.path):
                each.draft.replace(each.target)
            on_failure.callback(_put_back, each)
            written[folded(str(each.target))] = each.path
        on_failure.pop_all()


def _put_back(replaced: _Replacement) -> None:
    try:
        if replaced.backup:
            replaced.backup.replace(replaced.target)
        else:
            replaced.target.unlink()
    except OSError as error:
        said = msg("It was written, but the files that go with it were not. {cause}", cause=cause_of(error))
        raise NotWritten(replaced.path, said) from error


class _TemporaryFiles:
    """The drafts of one write in one folder. A locked guard file shows that their writer is still alive."""

    def __init__(self, folder: Path) -> None:
        clear_abandoned(folder)
        self._folder, self._stem = folder, f".abgui-{os.urandom(6).hex()}"
        self._paths: list[Path] = []
        self._guard_path = folder / f"{self._stem}.tmp"
        self._guard = self._guard_path.open("xb")
        with suppress(OSError):  # On a disk with no locks, nobody else can take it either.
            _lock(self._guard)

    def new_path(self) -> Path:
        self._paths.append(self._folder / f"{self._stem}-{len(self._paths)}.tmp")
        return self._paths[-1]

    def close(self) -> None:
        self._guard.close()
        for path in (*self._paths, self._guard_path):
            with suppress(OSError):
                path.unlink()


def clear_abandoned(folder: Path) -> None:
    names = names_in(folder)
    for guard in filter(None, map(_GUARD.fullmatch, names)):
        with suppress(OSError):  # Its writer is alive, or it is somebody else's.
            _remove_guard(folder / guard[0])
            for name in names:
                if re.fullmatch(re.escape(guard[1]) + r"-[0-9]+\.tmp", name):
                    (folder / name).unlink()


def _remove_guard(path: Path) -> None:
    with path.open("r+b") as guard:
        _lock(guard)
    path.unlink()


def _lock(guard: BinaryIO) -> None:
    """Lock a guard file, or raise OSError. Windows needs no lock: there, a file that is open cannot be removed."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(guard, fcntl.LOCK_EX | fcntl.LOCK_NB)
