"""The Solve menu."""

from collections.abc import Callable
from functools import partial

from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.document.lookahead import Lookahead, has_depth, looks_ahead
from abgui.gui.document.playback import SPEEDS, Playback
from abgui.gui.panels.transport import speed_label
from abgui.gui.widgets.actions import Action, Item, Menu, or_on_a_laptop
from abgui.support.message import Message, msg
from abgui.tree.settings import Algorithm


def solve_menu(
    document: Document, editor: Editor, playback: Playback, open_conventions: Callable[[], None], further: list[Item]
) -> Menu:

    def jump(name: str, label: Message, keys: list[str], target: Callable[[], int | None], icon: bool = True) -> Action:
        def possible() -> bool:
            number = target()
            return number is not None and number != playback.number and 0 <= number <= playback.last

        return Action(
            name, label, lambda: playback.go_to(target() or 0), keys, icon=name if icon else "", enabled=possible
        )

    def switch_algorithm() -> None:
        editor.change_settings(algorithm=Algorithm.MINIMAX if document.tree.settings.prunes else Algorithm.ALPHABETA)

    def speed(value: float) -> Action:
        run = partial(playback.set_speed, value)
        return Action(f"speed-{value}", speed_label(value), run, checked=lambda: playback.speed == value)

    return Menu(
        msg("&Solve"),
        [
            Action(
                "run",
                lambda: msg("Pause") if playback.is_running else msg("Run"),
                playback.toggle_run,
                ["F5"],
                icon=lambda: "pause" if playback.is_running else "run",
                enabled=lambda: playback.problem is None,
                help_label=msg("Run or Pause"),
            ),
            Menu(msg("Speed"), [speed(value) for value in SPEEDS], one_of=True),
            None,
            jump("forward", msg("Step Forward"), or_on_a_laptop("PgDown", "Space"), lambda: playback.number + 1),
            jump("back", msg("Step Back"), or_on_a_laptop("PgUp", "Shift+Space"), lambda: playback.number - 1),
            jump(
                "next-cut",
                msg("Next Cut"),
                or_on_a_laptop("Ctrl+PgDown", "Alt+Right"),
                partial(playback.nearest_cut, 1),
                icon=False,
            ),
            jump(
                "previous-cut",
                msg("Previous Cut"),
                or_on_a_laptop("Ctrl+PgUp", "Alt+Left"),
                partial(playback.nearest_cut, -1),
                icon=False,
            ),
            jump("start", msg("To the Start"), or_on_a_laptop("Ctrl+Home", "Alt+Up"), lambda: 0),
            jump("result", msg("To the Result"), or_on_a_laptop("Ctrl+End", "Alt+Down"), lambda: playback.last),
            None,
            Action(
                "algorithm",
                lambda: msg("Switch to Minimax") if document.tree.settings.prunes else msg("Switch to Alpha-Beta"),
                switch_algorithm,
                ["Ctrl+Shift+A"],
                help_label=msg("Switch Between Minimax and Alpha-Beta"),
            ),
            Action("conventions", msg("Conventions…"), open_conventions, ["Ctrl+K"], edits=True),
            None,
            *further,
        ],
    )


def lookahead_items(document: Document, lookahead: Lookahead, deepen: Callable[[], None]) -> list[Item]:
    def with_depth() -> bool:
        return has_depth(document.tree)

    def depth(name: str, label: Message, key: str, way: int) -> Action:
        return Action(
            name,
            label,
            lambda: lookahead.set_depth(lookahead.depth + way),
            [key],
            enabled=lambda: 1 <= lookahead.depth + way <= document.tree.root.height,
            applies=with_depth,
        )

    return [
        depth("shallower", msg("Look One Move Less Far"), "F3", -1),
        depth("deeper", msg("Look One Move Further"), "F4", 1),
        Action("deepen", msg("Deepen…"), deepen, ["Ctrl+Shift+D"], applies=with_depth),
        Action("grow", msg("Grow"), lookahead.grow, ["Ctrl+Down"], applies=lambda: lookahead.can_grow),
        Action(
            "continue",
            msg("Continue from Here"),
            lookahead.continue_from_here,
            ["Ctrl+J"],
            applies=lambda: looks_ahead(document.tree),
        ),
        # Undo does the same, but is off while presenting.
        Action(
            "take-back",
            msg("Take the Move Back"),
            document.undo,
            ["Ctrl+Shift+J"],
            applies=lambda: lookahead.can_take_back,
        ),
    ]
