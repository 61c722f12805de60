"""Starts the user's own Python on one of `resources/guest`, talks to it, and words what goes wrong there.

The limits keep a mistake from harming abgui. They are no sandbox: the code can do whatever its user can.
"""

import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from abgui.formats.disk import cause_of, read_file
from abgui.resources import resource
from abgui.support.message import Message, Refusal, excerpt, joined, msg
from abgui.support.progress import report
from abgui.support.text import on_one_line

Json = dict[str, Any]

SECONDS_TO_LOAD, SECONDS_A_CALL = 15, 2
_GRACE = 3  # seconds, for the guest to report its own timeout, which it cannot from inside one long calculation

_PATIENCE = 0.4  # seconds, before Cancel is heeded in mid-request, which ends the process

_ADVICE_ON_LOADING = msg('That is while the file is loaded. Put such lines under: if __name__ == "__main__":')
_WORDS = {
    "crash": msg("It stops with an error: {text}"),
    "import": msg("It stops with an error: {text}. Install that module, or choose the Python that has it."),
    "input": msg("It waits for something to be typed, and nobody can type here."),
    "exit": msg("It ends the whole program, where it should return."),
    "memory": msg("It asks for more than 2 GiB of memory."),
    "timeout": msg("It is still running after {text} seconds. It may be in an endless loop."),
    "ended": msg("Python itself has stopped, with no error that it could report."),
}


class Failure(NamedTuple):
    kind: str  # one of `_WORDS`, or a way in which the file is unsuitable
    text: str = ""
    file: str = ""
    line: int | None = None
    is_loading: bool = False

    @property
    def is_the_programs(self) -> bool:
        """True if the user's code has gone wrong, as against being given to abgui in the wrong way."""
        return self.kind in _WORDS and (self.line is not None or self.kind in ("timeout", "ended"))

    def placed(self, cause: Message) -> Message:
        if self.line is None:
            return cause
        return msg("{file}, line {line}: {cause}", file=excerpt(self.file, 60), line=self.line, cause=cause)

    @property
    def in_words(self) -> Message:
        said = [_WORDS.get(self.kind, _WORDS["crash"]).fill(text=self.text)]
        if self.is_loading and self.kind in ("input", "exit", "timeout"):
            said.append(_ADVICE_ON_LOADING)
        return self.placed(joined(" ", said))


class GuestFailure(Refusal):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.in_words)
        self.failure = failure


def usual_python() -> str:
    """The Python on the user's path or, failing that, abgui's own. Empty if there is neither."""
    names = ("python", "py") if os.name == "nt" else ("python3", "python")
    # Windows has a stand-in there that only opens its store.
    found = (path for name in names if (path := shutil.which(name)) and Path(path).stat().st_size)
    return next(found, "" if getattr(sys, "frozen", False) else sys.executable)


def _environment() -> dict[str, str]:
    """With fixed hashes, sets come in one order. A packaged abgui's own libraries are not for another Python."""
    own = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg"}
    if getattr(sys, "frozen", False):
        own["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    return {**os.environ, **own}


class Guest:
    def __init__(self, script: str, file: Path, python: str | None = None) -> None:
        read_file(file)  # It refuses a file that is not there.
        file, named = Path(os.path.realpath(file)), python or usual_python()
        if not named:
            raise Refusal(msg("No Python was found on this computer. Install one, or say where yours is."))
        program = os.path.abspath(shutil.which(named) or named)  # noqa: PTH100 - a link in a virtual environment stays
        try:
            self._process = subprocess.Popen(
                [program, "-B", resource("guest", script), file],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=file.parent,
                env=_environment(),
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise Refusal(msg("{source}: {cause}", source=named, cause=cause_of(error))) from None
        self._named = named
        self._has_greeted = False
        self.is_running = True
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()  # Windows cannot wait on a pipe with a time limit.

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(b"")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the process, with any that it has started."""
        if not self.is_running:
            return
        self.is_running = False
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()
        self._process.wait()

    def ask(self, do: str, most_seconds: float, **arguments: object) -> Json:
        """Make one request, which may take about this long. Whatever goes wrong there is a `GuestFailure`."""
        try:
            if not self._has_greeted:
                self._greet()
            with suppress(OSError, ValueError):  # It has ended, which the answer will show.
                assert self._process.stdin
                self._process.stdin.write(json.dumps({"do": do, **arguments}).encode() + b"\n")
                self._process.stdin.flush()
            answer = self._next_answer(most_seconds)
        except BaseException:  # Such as Cancel. Its answer would be taken for that of the next request.
            self.close()
            raise
        if answer.get("has_ended"):
            self.close()
        if "failure" in answer:
            failure = Failure(**answer["failure"])
            raise GuestFailure(failure._replace(text=on_one_line(failure.text), file=on_one_line(failure.file)))
        return answer

    def _greet(self) -> None:
        if "version" not in self._next_answer(SECONDS_TO_LOAD):
            raise Refusal(msg("{python} could not be started as Python 3.8 or later.", python=self._named))
        self._has_greeted = True

    def _next_answer(self, seconds: float) -> Json:
        start = time.monotonic()
        deadline = start + seconds + _GRACE
        while self.is_running and time.monotonic() < deadline:
            if time.monotonic() > start + _PATIENCE:
                report(0)
            try:
                answer = json.loads(self._lines.get(timeout=0.04))
            except queue.Empty:
                continue
            except ValueError:
                break
            return answer if isinstance(answer, dict) else {}
        kind = "timeout" if time.monotonic() >= deadline else "ended"
        return {"failure": {"kind": kind, "text": f"{seconds:g}"}, "has_ended": True}
