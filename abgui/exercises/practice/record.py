"""The kinds of mistake that a student has made, and when. It is a file on their own machine."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from abgui.exercises.marking.mistakes import MistakeKind
from abgui.formats import exact_json
from abgui.formats.disk import cause_of, decode, make_folder, read_file, write_file
from abgui.support.message import Refusal, msg

FORMAT, NEWEST_VERSION = "abgui-practice", 2
_SINCE_VERSION_2 = (MistakeKind.SIGN_FORGOTTEN, MistakeKind.WINDOW_NOT_SWAPPED)
_MOST_ATTEMPTS = 5000
_SECONDS_OF_PATIENCE = 10
_HALF_LIFE = timedelta(days=7)  # of a mistake's weight


class Attempt(NamedTuple):
    kind: MistakeKind
    when: datetime


class Tally(NamedTuple):
    kind: MistakeKind
    times: int
    last: datetime
    weight: float


class Damaged(Refusal):
    """The file holds something else than a record, of this version or a later one."""


class Record:
    """The file of past mistakes. It is read at every use, so that several windows can share it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def exists(self) -> bool:
        return os.path.lexists(self.path)

    def attempts(self) -> list[Attempt]:
        return read_record(read_file(self.path)) if self.exists else []

    def add(self, kinds: Iterable[MistakeKind], when: datetime) -> None:
        """Record these mistakes. A damaged file is set aside; one that is newer or unreadable is left alone."""
        with self._locked():
            try:
                attempts = self.attempts()
            except Damaged:
                write_file(self._unused_place_aside(), read_file(self.path))
                attempts = []
            attempts += [Attempt(kind, when) for kind in sorted(kinds)]
            write_file(self.path, written(attempts[-_MOST_ATTEMPTS:]))

    def clear(self) -> None:
        with self._locked():
            for path in (self.path, *self.path.parent.glob(f"{self.path.stem}.damaged*")):
                path.unlink(missing_ok=True)

    def _unused_place_aside(self) -> Path:
        suffixes = chain([".damaged"], (f".damaged-{number}" for number in count(2)))
        return next(path for path in map(self.path.with_suffix, suffixes) if not os.path.lexists(path))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Keeps another abgui from writing between this one's reading and its writing."""
        make_folder(self.path.parent)
        try:
            with FileLock(self.path.with_suffix(".lock"), timeout=_SECONDS_OF_PATIENCE):
                yield
        except Timeout:
            raise Refusal(msg("Another abgui is using the record.")) from None
        except OSError as error:
            raise Refusal(cause_of(error)) from None


def tallies(attempts: Sequence[Attempt]) -> list[Tally]:
    """A tally for each kind, the heaviest first. A mistake weighs half as much for each week before the last one."""
    found = []
    for kind in dict.fromkeys(attempt.kind for attempt in reversed(attempts)):
        latest = max(attempt.when for attempt in attempts)
        moments = [attempt.when for attempt in attempts if attempt.kind is kind]
        weight = sum(0.5 ** ((latest - moment) / _HALF_LIFE) for moment in moments)
        found.append(Tally(kind, len(moments), max(moments), weight))
    return sorted(found, key=lambda tally: -tally.weight)


def written(attempts: Sequence[Attempt]) -> bytes:
    mistakes = [{"kind": kind, "when": when.isoformat(timespec="seconds")} for kind, when in attempts]
    version = 2 if any(kind in _SINCE_VERSION_2 for kind, _ in attempts) else 1
    return json.dumps({"format": FORMAT, "version": version, "mistakes": mistakes}, indent=1).encode() + b"\n"


def read_record(data: bytes) -> list[Attempt]:
    document = None
    try:
        text = decode(data)
        document = exact_json.parse(text, tuple)
        exact_json.refuse_newer(document, FORMAT, NEWEST_VERSION)
        if exact_json.format_of(document) != FORMAT:
            raise Refusal(msg('It lacks "format": "{name}".', name=FORMAT))
        with exact_json.placed_in(text):
            fields = exact_json.fields_in(
                document,
                {
                    "format": exact_json.text_in,
                    "version": exact_json.version_up_to(NEWEST_VERSION),
                    "mistakes": exact_json.list_of(_attempt),
                },
            )
        exact_json.require_keys(fields, "version", "mistakes")
    except Refusal as refusal:
        if exact_json.is_newer(document, FORMAT, NEWEST_VERSION):
            raise
        raise Damaged(refusal.message) from None
    return list(fields["mistakes"])


def _attempt(data: object) -> Attempt:
    fields = exact_json.fields_in(data, {"kind": exact_json.one_of(*MistakeKind), "when": _moment})
    exact_json.require_keys(fields, "kind", "when")
    return Attempt(MistakeKind(fields["kind"]), fields["when"])


def _moment(data: object) -> datetime:
    try:
        moment = datetime.fromisoformat(exact_json.text_in(data))
        return moment.astimezone(moment.tzinfo)  # One with no time zone gets the machine's.
    except (ValueError, OverflowError, OSError):
        raise exact_json.expected(msg('a date and time, such as "2026-03-01T14:30:00+01:00"'), data) from None
