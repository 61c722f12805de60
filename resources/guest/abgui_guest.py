"""Runs in the user's own Python, from 3.8 on: loads their file, answers abgui's requests, and reports what goes wrong.

A request and its answer are a line of JSON each. These modules have long names, so as to hide none of the user's.
"""

from __future__ import annotations

import builtins
import json
import os
import random
import sys
import threading
import time
import types
from typing import Any, Callable, Dict, NoReturn

Json = Dict[str, Any]

_MOST_MEMORY = 2 * 2**30  # bytes
_OWN_FOLDER = os.path.dirname(os.path.abspath(__file__))
_print, _exit = print, os._exit


class Unsuitable(Exception):
    """The file is not what abgui needs. abgui has the words for each `kind`."""

    def __init__(self, kind: str, text: str = "") -> None:
        super().__init__(text)
        self.kind = kind


class UserFile:
    def __init__(self, path: str) -> None:
        self.path = path
        self.printing_line: int | None = None
        self._code: types.CodeType | None = None
        self._is_theirs: dict[str, bool] = {}
        name = os.path.splitext(os.path.basename(path))[0]
        self._name = "users_" + name if name in sys.modules or name == "__main__" else name

    @property
    def source(self) -> bytes:
        with open(self.path, "rb") as stream:
            return stream.read()

    def load(self) -> dict[str, Any]:
        """Run the file afresh, as an import would, and give its names."""
        self._code = self._code or compile(self.source, self.path, "exec", dont_inherit=True)
        module = sys.modules[self._name] = types.ModuleType(self._name)
        module.__file__ = self.path
        random.seed(0)
        exec(self._code, vars(module))
        return vars(module)

    def holds(self, frame: types.FrameType) -> bool:
        """True if a frame runs the user's file, or another of theirs beside it."""
        name = frame.f_code.co_filename
        if name not in self._is_theirs:
            folder = os.path.dirname(name)
            self._is_theirs[name] = folder == os.path.dirname(self.path) != _OWN_FOLDER
        return self._is_theirs[name]

    def frames(self, frame: types.FrameType | None, most: int) -> list[types.FrameType]:
        """The user's own frames, from this one outward."""
        found: list[types.FrameType] = []
        while frame and len(found) < most:
            found += [frame] if self.holds(frame) else []
            frame = frame.f_back
        return found

    def place(self, frame: types.FrameType | None) -> Json:
        theirs = self.frames(frame, 1)
        return _place(theirs[0].f_code.co_filename, theirs[0].f_lineno) if theirs else {}

    def describe(self, error: BaseException) -> Json:
        place: Json = {}
        trace = error.__traceback__
        while trace:
            if self.holds(trace.tb_frame):
                place = _place(trace.tb_frame.f_code.co_filename, trace.tb_lineno)
            trace = trace.tb_next
        if isinstance(error, Unsuitable):
            return {"kind": error.kind, "text": str(error), **place}
        text = error.msg if isinstance(error, SyntaxError) else str(error)
        if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
            place = _place(error.filename, error.lineno)
        kinds = (
            (SystemExit, "exit"),
            (MemoryError, "memory"),
            (ModuleNotFoundError, "import"),
            (BaseException, "crash"),
        )
        kind = next(kind for each, kind in kinds if isinstance(error, each))
        return {"kind": kind, "text": f"{type(error).__name__}: {text}"[:300].rstrip(": "), **place}


def _place(path: str, line: int | None) -> Json:
    return {"file": os.path.basename(path), "line": line}


class Server:
    """It keeps the real standard streams for itself. The user's code gets ones that lead nowhere."""

    def __init__(self) -> None:
        self.file = UserFile(sys.argv[1])
        self.is_loading = False
        self._requests = os.fdopen(os.dup(0), encoding="utf-8")
        self._answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
        self._sending = threading.Lock()
        self._deadline: float | None = None
        self._seconds = 0.0
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in range(3):
            os.dup2(nowhere, descriptor)
        sys.path[0], sys.argv = os.path.dirname(self.file.path), [self.file.path]
        builtins.input = lambda *_: self._stop("input", sys._getframe())
        sys.stdin = types.SimpleNamespace(read=input, readline=input, readlines=input, isatty=bool)
        os._exit = lambda *_: self._stop("exit", sys._getframe())
        _limit_memory()

    def note_printing(self) -> None:
        builtins.print = self._print

    def _print(self, *things: Any, **options: Any) -> None:
        if self.file.printing_line is None:
            frames = self.file.frames(sys._getframe(), 1)
            if frames and frames[0].f_code.co_filename == self.file.path:
                self.file.printing_line = frames[0].f_lineno
        _print(*things, **options)

    def allow(self, seconds: float) -> None:
        """Start the clock again for the user's code."""
        self._seconds, self._deadline = seconds, time.monotonic() + seconds

    def load(self, seconds: float) -> dict[str, Any]:
        self.allow(seconds)
        self.is_loading = True
        names = self.file.load()
        self.is_loading = False
        return names

    def failure(self, error: BaseException) -> Json:
        return {**self.file.describe(error), "is_loading": self.is_loading}

    def _send(self, answer: Json) -> None:
        with self._sending:
            self._answers.write(json.dumps(answer, separators=(",", ":")) + "\n")
            self._answers.flush()

    def _stop(self, kind: str, frame: types.FrameType | None) -> NoReturn:
        """End at once, since the user's code could catch any exception."""
        failure = {"kind": kind, "text": f"{self._seconds:g}", "is_loading": self.is_loading, **self.file.place(frame)}
        self._send({"failure": failure, "has_ended": True})
        _exit(0)

    def _watch(self, thread: int) -> None:
        while True:
            time.sleep(0.1)
            if self._deadline and time.monotonic() > self._deadline:
                self._stop("timeout", sys._current_frames()[thread])

    def serve(self, handlers: dict[str, Callable[..., Json]]) -> None:
        threading.Thread(target=self._watch, args=[threading.get_ident()], daemon=True).start()
        self._send({"version": list(sys.version_info[:2])})
        for line in self._requests:
            request = json.loads(line)
            try:
                answer = handlers[request.pop("do")](**request)
            except BaseException as error:
                answer = {"failure": self.failure(error)}
            self._deadline = None
            self._send(answer)
        _exit(0)  # Threads of theirs must not keep it alive.


def _limit_memory() -> None:
    if sys.platform == "win32":
        import ctypes

        # A job object, whose extended limits are 18 words of 64 bits: the flags are in the third.
        kernel, limits = ctypes.WinDLL("kernel32"), (ctypes.c_uint64 * 18)()
        limits[2], limits[14] = 0x100, _MOST_MEMORY
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))
    elif sys.platform == "linux":  # macOS has no limit that it enforces.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > _MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, hard))
