"""The Tree menu."""

from collections.abc import Callable
from functools import partial

from abgui.analysis.ordering import best_order, leaves_read_by_order, worst_order
from abgui.gui.actions import Action, Menu
from abgui.gui.dialogs.order_chart import ask_for_best_order
from abgui.gui.dialogs.tree_forms import ask_child_count, ask_random_fill
from abgui.gui.keys import or_on_a_laptop, with_enter
from abgui.gui.menus.parts import Parts
from abgui.support.message import Message, msg
from abgui.tree import bulk_edits
from abgui.tree.players import Player
from abgui.tree.tree import Tree


def tree_menu(parts: Parts) -> Menu:
    return Menu(
        msg("&Tree"), [*_nodes(parts), None, *_levels_and_leaves(parts), None, *_orders(parts)], enabled=parts.unlocked
    )


def _nodes(parts: Parts) -> list[Action | Menu | None]:
    document, editor, canvas = parts.document, parts.editor, parts.canvas

    def below_root() -> bool:
        return bool(document.current)

    def is_leaf() -> bool:
        return not document.tree[document.current].children

    def shift(name: str, label: Message, key: str, way: int) -> Action:
        return Action(name, label, partial(editor.shift, way), [key], enabled=partial(editor.can_shift, way))

    def player(label: Message | str, who: Player | None) -> Action:
        run = partial(editor.set_player, who)
        return Action(f"player-{who}", label, run, checked=lambda: document.tree[document.current].player is who)

    players = [player(msg("As Its Level"), None), *(player(who.name, who) for who in Player)]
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
        None,
        Action("value", msg("Edit the Value"), canvas.edit_value, enabled=is_leaf),
        Action("clear", msg("Clear the Selected Leaves"), editor.clear_selected, ["Backspace"]),
        Action("rename", msg("Rename"), canvas.edit_name, ["F2"]),
        Action("move-label", msg("Label the Move"), canvas.edit_move, ["Shift+F2"], enabled=below_root),
        Menu(msg("This Node’s Player"), players, one_of=True, name="player", enabled=lambda: not is_leaf()),
        None,
        shift("move-left", msg("Move Left"), "Ctrl+Left", -1),
        shift("move-right", msg("Move Right"), "Ctrl+Right", 1),
        Action("mirror", msg("Mirror"), editor.mirror, ["Ctrl+Shift+M"], enabled=lambda: not is_leaf()),
    ]


def _levels_and_leaves(parts: Parts) -> list[Action | Menu | None]:
    window, document, editor, preferences = parts.window, parts.document, parts.editor, parts.preferences

    def grow_level() -> None:
        if count := ask_child_count(window, preferences.say):
            grow = partial(bulk_edits.add_children_to_level, depth=len(document.current), count=count)
            editor.apply(msg("Add Children to the Whole Level"), grow)

    def fill() -> None:
        if edit := ask_random_fill(window, preferences.say, document.tree, document.selection):
            editor.apply(msg("Fill at Random"), edit)

    def has_level() -> bool:
        return len(document.current) < max(document.tree.root.height, 1)

    clear = partial(bulk_edits.change_leaves, paths=[()], value_for=lambda _: None)
    whole: dict[str, tuple[Message, Callable[[Tree], Tree]]] = {
        "remove-level": (msg("Remove the Bottom Level"), bulk_edits.remove_bottom_level),
        "clear-values": (msg("Clear All Values"), clear),
        "reletter": (msg("Letter the Nodes Afresh"), bulk_edits.letter_afresh),
    }
    remove_level, clear_values, reletter = (
        Action(name, edit[0], partial(editor.apply, *edit)) for name, edit in whole.items()
    )
    return [
        Action(
            "flip",
            msg("Flip This Level"),
            lambda: editor.flip_level(len(document.current)),
            ["Ctrl+L"],
            enabled=has_level,
        ),
        Action("swap", msg("Swap MAX and MIN"), editor.swap_players, ["Ctrl+Shift+L"], "swap"),
        Action("grow-level", msg("Add Children to the Whole Level…"), grow_level, with_enter("Ctrl+Shift")),
        remove_level,
        None,
        Action("random", msg("Fill at Random…"), fill, ["Ctrl+R"]),
        clear_values,
        reletter,
    ]


def _orders(parts: Parts) -> list[Action]:
    worst = partial(parts.editor.apply, msg("Worst Order"), worst_order, [()])

    def best() -> None:
        before = parts.document.tree
        if parts.editor.apply(msg("Best Order"), best_order, [()]) and parts.document.tree is before:
            parts.canvas.tell(msg("No other order reads fewer leaves."))

    def compare() -> None:
        counts = parts.busy.run(msg("Searching…"), lambda: leaves_read_by_order(parts.document.tree))
        if counts and ask_for_best_order(parts.window, parts.preferences, counts):
            best()

    table = (
        ("best", msg("Best Order"), best),
        ("worst", msg("Worst Order"), worst),
        ("compare", msg("Compare Orders…"), compare),
    )
    return [Action(name, label, run, enabled=lambda: parts.playback.trace) for name, label, run in table]
