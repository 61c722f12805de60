"""The Tree menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from abgui.explain.terms import kind_name
from abgui.gui.canvas.canvas import Canvas
from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.actions import Action, Item, Menu, or_on_a_laptop, with_enter
from abgui.gui.widgets.appearance import Appearance
from abgui.support.message import Message, msg
from abgui.tree import bulk_edits
from abgui.tree.players import KINDS, Kind
from abgui.tree.tree import Tree

if TYPE_CHECKING:
    from abgui.gui.dialogs.ordering import Ordering


def tree_menu(nodes: list[Action | Menu], levels_and_leaves: list[Action | Menu], orders: list[Action]) -> Menu:
    """What is done most stands in the open. The rest is grouped, so that the menu can be read at a glance."""
    named = {item.name: item for item in (*nodes, *levels_and_leaves)}

    def items(names: str) -> list[Item]:
        """A dash separates groups."""
        return [None if name == "-" else named[name] for name in names.split()]

    reshaping = items("insert-above unwrap - move-left move-right mirror - grow-level remove-level")
    return Menu(
        msg("&Tree"),
        [
            *items("add-child add-sibling"),
            Menu(msg("Reshape"), reshaping, name="reshape"),
            *items("- value"),
            Menu(msg("Values"), items("random clear clear-values")),
            *items("rename"),
            Menu(msg("Labels and Boards"), items("move-label board - fix-letters reletter"), name="labels"),
            *items("- swap level-player player -"),
            Menu(msg("Move Order"), orders),
        ],
        edits=True,
    )


def node_items(appearance: Appearance, document: Document, editor: Editor, canvas: Canvas) -> list[Action | Menu]:
    def below_root() -> bool:
        return bool(document.current)

    def is_leaf() -> bool:
        return not document.tree[document.current].children

    def value_label() -> Message:
        has_estimate = document.tree[document.current].estimate is not None
        return msg("Edit the Value") if is_leaf() and not has_estimate else msg("Edit the Estimate")

    def draw_board() -> None:
        from abgui.gui.dialogs.board_form import ask_board

        path = document.current
        if (board := ask_board(canvas, appearance, document.tree, path)) is not None:
            editor.set_board(path, board)

    def shift(name: str, label: Message, key: str, way: int) -> Action:
        return Action(name, label, partial(editor.shift, way), [key], enabled=partial(editor.can_shift, way))

    def player(label: Message | str, who: Kind | None) -> Action:
        run = partial(editor.set_player, who)
        return Action(f"player-{who}", label, run, checked=lambda: document.tree[document.current].player is who)

    players = [player(msg("As Its Level"), None), *(player(kind_name(who), who) for who in KINDS.values())]
    return [
        Action("add-child", msg("Add a Child"), editor.add_child, [*with_enter("Ctrl"), "Insert"]),
        Action("add-sibling", msg("Add a Sibling"), editor.add_sibling, with_enter("Shift"), enabled=below_root),
        Action("insert-above", msg("Insert a Node Above"), editor.insert_above, ["Ctrl+Up"]),
        Action(
            "unwrap",
            msg("Remove, Keeping the Children"),
            editor.unwrap,
            or_on_a_laptop("Ctrl+Delete", "Ctrl+Shift+Backspace"),
            enabled=editor.can_unwrap,
        ),
        Action("value", value_label, canvas.typing.edit_value),
        Action("clear", msg("Clear the Selected Values"), editor.clear_selected, ["Backspace"]),
        Action("rename", msg("Rename"), canvas.typing.edit_name, ["F2"]),
        Action("move-label", msg("Label the Move"), canvas.typing.edit_move, ["Shift+F2"], enabled=below_root),
        Action("board", msg("Draw a Board…"), draw_board, ["Ctrl+B"]),
        Menu(msg("This Node’s Player"), players, one_of=True, name="player", enabled=lambda: not is_leaf()),
        shift("move-left", msg("Move Left"), "Ctrl+Left", -1),
        shift("move-right", msg("Move Right"), "Ctrl+Right", 1),
        Action("mirror", msg("Mirror"), editor.mirror, ["Ctrl+Shift+M"], enabled=lambda: not is_leaf()),
    ]


def level_and_leaf_items(
    window: QWidget, appearance: Appearance, document: Document, editor: Editor, tell: Callable[[Message], None]
) -> list[Action | Menu]:
    def grow_level() -> None:
        from abgui.gui.dialogs.tree_forms import ask_child_count

        if count := ask_child_count(window, appearance.say):
            grow = partial(bulk_edits.add_children_to_level, depth=len(document.current), count=count)
            editor.apply(msg("Add Children to the Whole Level"), grow)

    def fill() -> None:
        from abgui.gui.dialogs.tree_forms import ask_random_fill

        if edit := ask_random_fill(window, appearance.say, document.tree, document.selection):
            editor.apply(msg("Fill at Random"), edit)

    def fix_letters() -> None:
        if editor.apply(msg("Keep These Letters"), bulk_edits.fix_letters):
            tell(msg("Each letter will now stay with its node."))

    def has_level() -> bool:
        return editor.has_level(len(document.current))

    def level(kind: Kind) -> Action:
        def is_chosen() -> bool:
            return has_level() and document.tree.level(len(document.current)) is kind

        run = partial(editor.set_level, kind)
        return Action(f"level-{kind}", kind_name(kind), run, enabled=has_level, checked=is_chosen)

    def on_whole_tree(name: str, label: Message, edit: Callable[[Tree], Tree]) -> Action:
        return Action(name, label, partial(editor.apply, label, edit))

    flip = Action(
        "flip",
        msg("Flip This Level"),
        lambda: editor.flip_level(len(document.current)),
        ["Ctrl+L"],
        enabled=lambda: editor.can_flip(len(document.current)),
    )
    clear = partial(bulk_edits.change_leaves, paths=[()], value_for=lambda _: None)
    return [
        Menu(
            msg("This Level’s Player"),
            [*map(level, KINDS.values()), None, flip],
            one_of=True,
            name="level-player",
            enabled=has_level,
        ),
        Action("swap", msg("Swap MAX and MIN"), editor.swap_players, ["Ctrl+Shift+L"], "swap"),
        Action("grow-level", msg("Add Children to the Whole Level…"), grow_level, with_enter("Ctrl+Shift")),
        on_whole_tree("remove-level", msg("Remove the Bottom Level"), bulk_edits.remove_bottom_level),
        Action("random", msg("Fill at Random…"), fill, ["Ctrl+R"]),
        on_whole_tree("clear-values", msg("Clear All Values"), clear),
        Action("fix-letters", msg("Keep These Letters"), fix_letters),
        on_whole_tree("reletter", msg("Letter the Nodes Afresh"), bulk_edits.letter_afresh),
    ]


def order_items(playback: Playback, ordering: Callable[[], "Ordering"]) -> list[Action]:
    def solved() -> object:
        return playback.trace

    return [
        Action("best", msg("Best Order"), lambda: ordering().use_best(), enabled=solved),
        Action("worst", msg("Worst Order"), lambda: ordering().use_worst(), enabled=solved),
        Action("compare", msg("Compare Orders…"), lambda: ordering().compare(), enabled=solved),
    ]
