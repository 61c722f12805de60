"""The undo history of a tree, a sheet or a student's answers."""

from typing import Generic, NamedTuple, TypeVar

from abgui.support.message import Message

State = TypeVar("State")


class Change(NamedTuple, Generic[State]):
    """One undo step. States are immutable and share what they can, so keeping both is cheap."""

    name: Message
    before: State
    after: State
    cost: int = 0  # the memory that forgetting it would free


class History(Generic[State]):
    def __init__(self) -> None:
        self.done: list[Change[State]] = []
        self.undone: list[Change[State]] = []

    def add(self, change: Change[State]) -> None:
        """Record a new edit, after which nothing that was undone can be redone."""
        self.done.append(change)
        self.undone.clear()

    def reopen(self) -> State:
        """Remove the last step, so that the next can stand for both. Gives the state that it started from."""
        return self.done.pop().before

    def last_is(self, name: Message) -> bool:
        """Whether the last step was named by this very message, and not just by an equal one."""
        return bool(self.done) and self.done[-1].name is name

    def undo(self) -> State:
        self.undone.append(self.done.pop())
        return self.undone[-1].before

    def redo(self) -> State:
        self.done.append(self.undone.pop())
        return self.done[-1].after

    def forget_beyond(self, most: int) -> bool:
        """Drop the oldest steps, but never the last, until the rest cost at most this. True if any was dropped."""
        steps, total = len(self.done), sum(change.cost for change in self.done)
        while total > most and len(self.done) > 1:
            total -= self.done.pop(0).cost
        return len(self.done) < steps
