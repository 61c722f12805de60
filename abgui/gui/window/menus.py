"""The menus of a tree's window: each action with its label, its keys, and when it can be used."""

from collections.abc import Callable
from functools import partial
from typing import Any

from abgui.explain.code.languages import CODE_LANGUAGE_NAMES
from abgui.explain.terms import player_name
from abgui.gui.document import any_window
from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.document.files import EXAMPLES
from abgui.gui.document.lookahead import has_depth, looks_ahead
from abgui.gui.document.playback import SPEEDS
from abgui.gui.panels.transport import speed_label
from abgui.gui.widgets.actions import Action, Item, Menu, Standard, or_on_a_laptop, with_enter
from abgui.gui.window.tools import Tools
from abgui.support.message import Count, Message, msg
from abgui.tree import CHANCE, Algorithm, Player, Seat, Tree, Turn, bulk_edits
from abgui.tree.payoffs import may_play
from abgui.tree.probabilities import is_an_outcome

_TEXT = {"small": msg("Small"), "normal": msg("Normal"), "large": msg("Large"), "larger": msg("Very Large")}
# These borrow the menu bar's actions by name. A dash separates groups.
CONTEXT_MENUS = {
    "node": "grow continue - add-child add-sibling reshape - value probability rename labels player what-if "
    "- cut copy paste duplicate - fold delete",
    "level": "flip swap - level-max level-min level-1 level-2 level-3 level-4 level-5 level-6 level-chance "
    "- grow-level remove-level - random clear-values fix-letters reletter",
    "canvas": "undo redo - paste - random clear-values fix-letters reletter properties - conventions fit unfold-all",
}


def file_menu(
    tools: Tools, new_window: Callable[[], None], new_sheet: Callable[[], None], example_sheet: Callable[[], None]
) -> Menu:
    files = tools.files
    examples = [
        Action(f"example-{name}", example.title, partial(files.open_example, name))
        for name, example in EXAMPLES.items()
    ]
    games = [
        Action("new-game", msg("Tic-Tac-Toe, Connect Four or Matches…"), tools.new_game, ["Ctrl+Shift+G"]),
        Action("python-game", msg("From a Python File…"), tools.new_python_game),
    ]
    items = [
        Action("new", msg("New Tree"), lambda: files.replace_with(Tree()), [Standard.New], "new"),
        Action("new-sheet", msg("New Sheet or Exam"), new_sheet),
        Menu(msg("New from a Game"), games, edits=True),
        None,
        Action("open", msg("Open…"), files.choose_and_open, [Standard.Open], "open"),
        any_window.recent_menu(files.open),
        Menu(msg("Examples"), [*examples, None, Action("example-sheet", msg("A problem sheet"), example_sheet)]),
        None,
        *any_window.save_items(files),
        Action("properties", msg("Title and Notes…"), tools.title_and_notes, edits=True),
        None,
        Action("new-window", msg("Open Another Window"), new_window, ["Ctrl+Shift+N"]),
        *any_window.close_items(tools.host.window),
    ]
    return Menu(msg("&File"), items)


def edit_menu(tools: Tools) -> Menu:
    document, editor, canvas = tools.document, tools.editor, tools.canvas

    def select(name: str, label: Message, key: str, how: Callable[..., None], *way: int) -> Action:
        return Action(name, label, partial(how, *way), [key], on_canvas=True)

    def paste_whole() -> None:
        tools.clipboard().paste(whole=True)

    def select_level() -> None:
        if not document.select_level():
            said = msg("Only the {limit} nearest nodes of this level are selected.")
            tools.host.tell(said.fill(limit=Count(len(document.selection))))

    selecting = [
        select("up", msg("Select the Parent"), "Up", document.select_parent),
        select("down", msg("Select the First Child"), "Down", document.select_child),
        select("left", msg("Select to the Left"), "Left", document.select_neighbour, -1),
        select("right", msg("Select to the Right"), "Right", document.select_neighbour, 1),
        None,
        select("extend-left", msg("Extend to the Left"), "Shift+Left", document.extend_selection, -1),
        select("extend-right", msg("Extend to the Right"), "Shift+Right", document.extend_selection, 1),
        Action("level", msg("Select the Whole Level"), select_level, ["Ctrl+A"], on_canvas=True),
    ]
    items = [
        *any_window.undo_and_redo(lambda: document),
        None,
        Action("cut", msg("Cut"), lambda: tools.clipboard().cut(), [Standard.Cut]),
        Action("copy", msg("Copy"), lambda: tools.clipboard().copy(), [Standard.Copy]),
        Action("paste", msg("Paste"), lambda: tools.clipboard().paste(), [Standard.Paste]),
        Action("paste-whole", msg("Paste as the Whole Tree"), paste_whole, ["Ctrl+Shift+V"]),
        Action("duplicate", msg("Duplicate"), editor.duplicate, ["Ctrl+D"], enabled=lambda: all(document.selection)),
        Action("delete", msg("Delete"), editor.delete, or_on_a_laptop("Delete", "Ctrl+Backspace")),
        None,
        Action(
            "probability",
            msg("Edit the Probability"),
            canvas.typing.edit_probability,
            ["P"],
            applies=lambda: is_an_outcome(document.tree, document.current),
        ),
        Menu(msg("Select"), selecting),
    ]
    return Menu(msg("&Edit"), items, edits=True)


def tree_menu(tools: Tools) -> Menu:
    """What is done most stands in the open. The rest is grouped, so that the menu can be read at a glance."""
    document, editor, typing = tools.document, tools.editor, tools.canvas.typing

    def value_label() -> Message:
        node = document.tree[document.current]
        if document.tree.players:
            return msg("Edit the Payoffs")
        return msg("Edit the Estimate") if node.children or node.estimate is not None else msg("Edit the Value")

    def fix_letters() -> None:
        if editor.apply(msg("Keep These Letters"), bulk_edits.fix_letters):
            tools.host.tell(msg("Each letter will now stay with its node."))

    def order(name: str, label: Message, run: Callable[[], None]) -> Action:
        return Action(name, label, run, enabled=lambda: tools.playback.finished)

    clear_all = partial(bulk_edits.change_leaves, paths=[()], value_for=lambda _: None)
    values = [
        Action("random", msg("Fill at Random…"), tools.fill_at_random, ["Ctrl+R"]),
        Action("clear", msg("Clear the Selected Values"), editor.clear_selected, ["Backspace"]),
        _on_the_whole_tree(editor, "clear-values", msg("Clear All Values"), clear_all),
    ]
    labels = [
        Action("move-label", msg("Label the Move"), typing.edit_move, ["Shift+F2"], enabled=lambda: document.current),
        _for_max_and_min(document, Action("board", msg("Draw a Board…"), tools.draw_board, ["Ctrl+B"])),
        None,
        Action("fix-letters", msg("Keep These Letters"), fix_letters),
        _on_the_whole_tree(editor, "reletter", msg("Letter the Nodes Afresh"), bulk_edits.letter_afresh),
    ]
    orders = [
        order("best", msg("Best Order"), lambda: tools.ordering().use_best()),
        order("worst", msg("Worst Order"), lambda: tools.ordering().use_worst()),
        order("compare", msg("Compare Orders…"), lambda: tools.ordering().compare()),
    ]
    sibling = Action("add-sibling", msg("Add a Sibling"), editor.add_sibling, with_enter("Shift"))
    items = [
        Action("build", msg("Build a Tree…"), tools.build_tree, ["Ctrl+T"], "shape"),
        None,
        Action("add-child", msg("Add a Child"), editor.add_child, [*with_enter("Ctrl"), "Insert"]),
        sibling._replace(enabled=lambda: document.current),
        _reshape_menu(tools),
        None,
        Action("value", value_label, typing.edit_value),
        Menu(msg("Values"), values),
        Action("rename", msg("Rename"), typing.edit_name, ["F2"]),
        Menu(msg("Labels and Boards"), labels, name="labels"),
        None,
        *_player_items(document, editor),
        Action("players", msg("Players and Payoffs…"), tools.players),
        None,
        Menu(msg("Move Order"), orders, applies=lambda: not document.tree.players),
    ]
    return Menu(msg("&Tree"), items, edits=True)


def _on_the_whole_tree(editor: Editor, name: str, label: Message, edit: Callable[[Tree], Tree]) -> Action:
    return Action(name, label, partial(editor.apply, label, edit))


def _reshape_menu(tools: Tools) -> Menu:
    editor = tools.editor

    def shift(name: str, label: Message, key: str, way: int) -> Action:
        return Action(name, label, partial(editor.shift, way), [key], enabled=partial(editor.can_shift, way))

    unwrap_keys = or_on_a_laptop("Ctrl+Delete", "Ctrl+Shift+Backspace")
    items = [
        Action("insert-above", msg("Insert a Node Above"), editor.insert_above, ["Ctrl+Up"]),
        Action("unwrap", msg("Remove, Keeping the Children"), editor.unwrap, unwrap_keys, enabled=editor.can_unwrap),
        None,
        shift("move-left", msg("Move Left"), "Ctrl+Left", -1),
        shift("move-right", msg("Move Right"), "Ctrl+Right", 1),
        Action("mirror", msg("Mirror"), editor.mirror, ["Ctrl+Shift+M"], enabled=editor.has_children),
        None,
        Action("grow-level", msg("Add Children to the Whole Level…"), tools.grow_level, with_enter("Ctrl+Shift")),
        _on_the_whole_tree(editor, "remove-level", msg("Remove the Bottom Level"), bulk_edits.remove_bottom_level),
    ]
    return Menu(msg("Reshape"), items, name="reshape")


def _player_items(document: Document, editor: Editor) -> list[Item]:
    def depth() -> int:
        return len(document.current)

    def has_level() -> bool:
        return editor.has_level(depth())

    def is_offered(turn: Turn | None) -> bool:
        return may_play(document.tree, turn)

    def label_of(turn: Turn | None) -> Callable[[], Message | str]:
        if turn is None:
            return lambda: msg("As Its Level")
        return lambda: player_name(document.tree, turn) if is_offered(turn) else ""

    def of_level(turn: Turn) -> Action:
        action = Action(f"level-{turn}", label_of(turn), partial(editor.set_level, turn), enabled=has_level)
        action = action._replace(applies=partial(is_offered, turn))
        return action._replace(checked=lambda: has_level() and document.tree.turn_on(depth()) is turn)

    def of_node(turn: Turn | None) -> Action:
        action = Action(f"player-{turn}", label_of(turn), partial(editor.set_player, turn))
        action = action._replace(applies=partial(is_offered, turn))
        return action._replace(checked=lambda: document.tree[document.current].player is turn)

    turns: list[Turn] = [*Player, *Seat, CHANCE]
    flip = Action("flip", msg("Flip This Level"), lambda: editor.flip_level(depth()), ["Ctrl+L"])
    flip = flip._replace(enabled=lambda: editor.can_flip(depth()), applies=lambda: len(document.tree.players) < 3)
    levels = [*map(of_level, turns), None, flip]
    swap = Action("swap", msg("Swap MAX and MIN"), editor.swap_players, ["Ctrl+Shift+L"], "swap")
    return [
        _for_max_and_min(document, swap),
        Menu(msg("This Level’s Player"), levels, one_of=True, name="level-player", enabled=has_level),
        Menu(
            msg("This Node’s Player"),
            list(map(of_node, [None, *turns])),
            one_of=True,
            name="player",
            enabled=editor.has_children,
        ),
    ]


def _for_max_and_min(document: Document, action: Action) -> Action:
    """What has no meaning for payoffs is out of sight there."""
    return action._replace(applies=lambda: not document.tree.players)


def solve_menu(tools: Tools, open_conventions: Callable[[], None]) -> Menu:
    document, playback = tools.document, tools.playback

    def jump(name: str, label: Message, key: str, laptop_key: str, target: Callable[[], int | None]) -> Action:
        def is_possible() -> bool:
            number = target()
            return number is not None and number != playback.number and 0 <= number <= playback.last

        keys, icon = or_on_a_laptop(key, laptop_key), "" if name.endswith("-cut") else name
        return Action(name, label, lambda: playback.go_to(target() or 0), keys, icon, is_possible)

    def speed(value: float) -> Action:
        run = partial(playback.set_speed, value)
        return Action(f"speed-{value}", speed_label(value), run, checked=lambda: playback.speed == value)

    def switch_algorithm() -> None:
        other = Algorithm.MINIMAX if document.tree.settings.prunes else Algorithm.ALPHABETA
        tools.editor.change_settings(algorithm=other)

    items = [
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
        jump("forward", msg("Step Forward"), "PgDown", "Space", lambda: playback.number + 1),
        jump("back", msg("Step Back"), "PgUp", "Shift+Space", lambda: playback.number - 1),
        jump("next-cut", msg("Next Cut"), "Ctrl+PgDown", "Alt+Right", partial(playback.nearest_cut, 1)),
        jump("previous-cut", msg("Previous Cut"), "Ctrl+PgUp", "Alt+Left", partial(playback.nearest_cut, -1)),
        jump("start", msg("To the Start"), "Ctrl+Home", "Alt+Up", lambda: 0),
        jump("result", msg("To the Result"), "Ctrl+End", "Alt+Down", lambda: playback.last),
        None,
        Action(
            "algorithm",
            lambda: msg("Switch to Minimax") if document.tree.settings.prunes else msg("Switch to Alpha-Beta"),
            switch_algorithm,
            ["Ctrl+Shift+A"],
            help_label=msg("Switch Between Minimax and Alpha-Beta"),
        ),
        Action("conventions", msg("Conventions…"), open_conventions, ["Ctrl+K"], edits=True),
        Action("what-if", msg("What If?"), tools.what_if, ["Ctrl+I"], "what-if", enabled=lambda: playback.trace),
        Action(
            "prunable",
            msg("Which Leaves Could Be Skipped?"),
            tools.prunable,
            enabled=lambda: document.tree.root.children,
        ),
        None,
        *_lookahead_items(tools),
    ]
    of_cuts = ("next-cut", "previous-cut", "algorithm", "what-if", "prunable")
    listed: list[Item] = [
        _for_max_and_min(document, item) if isinstance(item, Action) and item.name in of_cuts else item
        for item in items
    ]
    return Menu(msg("&Solve"), listed)


def _lookahead_items(tools: Tools) -> list[Action]:
    """Each is out of sight unless the open tree has a use for it."""
    document, lookahead = tools.document, tools.lookahead

    def item(name: str, label: Message, run: Callable[[], None], key: str, applies: Callable[[], bool]) -> Action:
        return Action(name, label, run, [key], applies=applies)

    def with_depth() -> bool:
        return has_depth(document.tree)

    def depth(name: str, label: Message, key: str, way: int) -> Action:
        action = item(name, label, lambda: lookahead.set_depth(lookahead.depth + way), key, with_depth)
        return action._replace(enabled=lambda: 1 <= lookahead.depth + way <= document.tree.root.height)

    return [
        depth("shallower", msg("Look One Move Less Far"), "F3", -1),
        depth("deeper", msg("Look One Move Further"), "F4", 1),
        item("deepen", msg("Deepen…"), tools.deepen, "Ctrl+Shift+D", with_depth),
        item("grow", msg("Grow"), lookahead.grow, "Ctrl+Down", lambda: lookahead.can_grow),
        item(
            "continue", msg("Continue from Here"), lookahead.continue_from_here, "Ctrl+J", lambda: looks_ahead(document)
        ),
        item("play", msg("Play Against the Search"), tools.play, "Ctrl+Shift+B", lambda: lookahead.can_play),
        # Undo does the same, but is off while presenting.
        item("take-back", msg("Take the Move Back"), document.undo, "Ctrl+Shift+J", lambda: lookahead.can_take_back),
    ]


def learn_menu(tools: Tools) -> Menu:
    """A student's tools."""
    items = [
        Action("practise", msg("Practise…"), lambda: tools.practice().start(), ["Ctrl+Shift+P"], "practise"),
        Action("mistakes", msg("My Mistakes…"), lambda: tools.practice().show_mistakes()),
        Action("check-program", msg("Check My Program…"), tools.check_program),
        Action("run-again", msg("Run My Program Again"), tools.run_again, ["F9"], applies=lambda: bool(tools.program)),
    ]
    return Menu(msg("&Learn"), items, edits=True)


def teach_menu(tools: Tools, add_to_a_sheet: Callable[[list[Tree]], None]) -> Menu:
    """A teacher's tools."""
    items = [
        Action("generate", msg("Generate…"), lambda: tools.generate(add_to_a_sheet), ["Ctrl+G"], "generate"),
        Action("add-to-sheet", msg("Add This Tree to a Sheet"), lambda: add_to_a_sheet([tools.document.tree])),
    ]
    return Menu(msg("Te&ach"), items, edits=True)


def export_menu(tools: Tools) -> Menu:
    exporting = tools.exporting

    def file(name: str, label: Message, title: Message, **more: Any) -> Action:
        return Action(name, label, lambda: exporting().export(name, title), **more)

    def tree(suffix: str, label: Message) -> Action:
        return Action(f"export{suffix}", label, lambda: exporting().export_tree(suffix))

    def solved() -> object:
        return tools.playback.has_a_result

    items = [
        file("figure", msg("Figure…"), msg("Export a Figure"), keys=["Ctrl+E"], icon="export"),
        file("solution", msg("Worked Solution…"), msg("Export a Worked Solution"), enabled=solved),
        file("slides", msg("Slides…"), msg("Export Slides"), enabled=solved),
        None,
        Action("copy-picture", msg("Copy as Picture"), lambda: exporting().copy_as_picture(), ["Ctrl+Shift+C"]),
        Action("copy-code", msg("Copy the Code"), lambda: exporting().copy_code()),
        Action("print", msg("Print…"), lambda: exporting().print_figure(), [Standard.Print]),
        None,
        tree(".abtree", msg("Tree File (.abtree)…")),
        tree(".txt", msg("Nested List (.txt)…")),
        tree(".dot", msg("Graphviz (.dot)…")),
    ]
    return Menu(msg("E&xport"), items)


def view_menu(tools: Tools) -> Menu:
    appearance, playback, canvas, panels = tools.host.appearance, tools.playback, tools.canvas, tools.panels

    def panel(name: str, label: Message, key: str) -> Action:
        action = Action(name, label, partial(panels.toggle, name), [key], checked=lambda: panels.shown[name])
        return action._replace(enabled=lambda: not panels.is_presenting)

    folds = canvas.folds
    code = panel("code", msg("Code"), "F8")._replace(icon="code", enabled=lambda: True)

    items = [
        Action("zoom-in", msg("Zoom In"), partial(canvas.zoom, 1.25), [Standard.ZoomIn, "Ctrl+="]),
        Action("zoom-out", msg("Zoom Out"), partial(canvas.zoom, 0.8), [Standard.ZoomOut]),
        Action("fit", msg("Fit"), canvas.fit, ["Ctrl+F"], "fit"),
        Action(
            "fold",
            lambda: msg("Unfold the Subtree") if folds.current_is_folded else msg("Fold the Subtree"),
            folds.toggle_selected,
            ["Ctrl+Shift+F"],
            enabled=lambda: folds.can_fold_current and not panels.is_presenting,
            help_label=msg("Fold or Unfold the Subtree"),
        ),
        Action("unfold-all", msg("Unfold Everything"), folds.unfold_all, enabled=lambda: folds.paths),
        None,
        Action("present", msg("Present"), panels.toggle_presenting, ["F11", "Shift+F5"], "present"),
        Action("leave", msg("Leave the Presentation"), panels.leave, ["Esc"], "leave", lambda: panels.is_presenting),
        Action(
            "hide",
            msg("Hide Values Until Read"),
            playback.toggle_hiding,
            ["Ctrl+Shift+H"],
            checked=lambda: playback.hides_unread,
        ),
        None,
        panel("outline", msg("Outline"), "F6"),
        panel("side-panel", msg("Side Panel"), "F7"),
        code,
        any_window.preference_menu(appearance, msg("Code Language"), "code-language", CODE_LANGUAGE_NAMES),
        None,
        any_window.preference_menu(appearance, msg("Text Size"), "text", _TEXT),
        *any_window.appearance_items(appearance),
    ]
    return Menu(msg("&View"), items)
