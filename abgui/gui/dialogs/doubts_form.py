"""Asks about what a typed tree leaves open: only those fields, over a preview."""

from collections.abc import Callable
from dataclasses import replace

from abgui.explain.conventions import SETTING_NAMES
from abgui.formats.doubts import DoubtKind, Unsettled, likely_shape, shaped
from abgui.formats.reading import ReadTree
from abgui.formats.rows import parse_shape
from abgui.formats.typed.builder import with_probabilities
from abgui.formats.typed.directives import levels_in
from abgui.formats.typed.errors import ParseError
from abgui.gui.dialogs.form import Form
from abgui.gui.dialogs.previews import TreePreview
from abgui.gui.dialogs.tree_forms import PLAYERS, choices_of
from abgui.gui.widgets.controls import plain_label
from abgui.gui.widgets.host import Host
from abgui.support.message import Count, Message, Refusal, joined, msg
from abgui.tree import Names, Player, ReadingOrder, Tree
from abgui.tree.edits import change_settings, swap_players
from abgui.tree.names import quoted

_LOWEST_PREVIEW = 160  # so that long lines can be quoted on a small screen


def read_asking(host: Host, doing: Message, read: Callable[[], ReadTree]) -> ReadTree | None:
    """Read a text with progress, and ask the user about whatever it leaves open. None if they call it off."""
    try:
        return host.busy.run(doing, read)
    except Unsettled as raised:
        unsettled = raised
    tree = _ask_about(host, unsettled)
    return ReadTree(tree, is_tree_file=False, syntax=unsettled.syntax) if tree else None


def _ask_about(host: Host, unsettled: Unsettled) -> Tree | None:
    form: Form[Tree | None] = Form(host, msg("Reading the Tree"), msg("Use This Tree"))
    read, doubts = unsettled.tree, unsettled.lines.keys()
    form.column.insertWidget(0, plain_label(host.say(_why(unsettled)), wrap=True))
    shape = form.line(msg("Children per level"), ",".join(map(str, likely_shape(read.root.leaves))))
    levels = form.line(msg("Levels, from the root"), "MAX CHANCE MIN")
    starts = form.choice(msg("Who starts"), PLAYERS, read.first_player.value)

    order = form.choice(SETTING_NAMES["order"], choices_of("order"), read.settings.order.value)
    depth = form.number(msg("Moves ahead"), 0, 0, read.root.height - 1)
    depth.setSpecialValueText(host.say(msg("no depth limit")))
    asks_who_starts = DoubtKind.CHANCE not in doubts and (DoubtKind.FIRST_PLAYER in doubts or DoubtKind.SHAPE in doubts)
    form.fields.setRowVisible(starts, asks_who_starts)
    asked = {shape: DoubtKind.SHAPE, levels: DoubtKind.CHANCE, order: DoubtKind.ORDER, depth: DoubtKind.DEPTH}
    for field, doubt in asked.items():
        form.fields.setRowVisible(field, doubt in doubts)
    # To start on the usual answer would often be to start on the opposite of what the text says.
    unanswered = [starts] if asks_who_starts and DoubtKind.FIRST_PLAYER in doubts else []
    unanswered += [order] if DoubtKind.ORDER in doubts else []
    for choice in unanswered:
        choice.setPlaceholderText(host.say(msg("Choose…")))
        choice.setCurrentIndex(-1)
    preview = TreePreview()
    preview.setMinimumHeight(_LOWEST_PREVIEW)
    form.column.addWidget(preview, 1)
    shape.selectAll()

    def answer() -> Tree | None:
        preview.display(None)
        tree = shaped(read, parse_shape(shape.text())) if DoubtKind.SHAPE in doubts else read
        if DoubtKind.CHANCE in doubts:
            tree = _with_levels(tree, levels.text())
        elif Player(starts.currentData() or tree.first_player) is not tree.first_player:
            tree = swap_players(tree)
        tree = change_settings(
            tree,
            order=ReadingOrder(order.currentData() or tree.settings.order),
            depth=depth.value() or tree.settings.depth,
        )
        preview.display(host.appearance.scene(tree, Names(tree)))
        return None if any(choice.currentIndex() < 0 for choice in unanswered) else tree

    return form.ask(answer)


def _why(unsettled: Unsettled) -> Message:
    lines = dict(unsettled.lines)
    said: list[object] = []
    if lines.pop(DoubtKind.SHAPE, None) is not None:
        row = msg("The text is a row of {count} values. How are they grouped?")
        said.append(row.fill(count=Count(unsettled.tree.root.leaves)))
    if lines.pop(DoubtKind.PAYOFFS, None) is not None:
        said.append(
            msg(
                "The round brackets could hold a payoff for each player. For that, add a line such as “players = 2”. "
                "Use this tree only if each of their numbers is a leaf."
            )
        )
    if lines:
        said.append(msg("What does the text mean here?"))
        said += map(quoted, dict.fromkeys(lines[doubt] for doubt in DoubtKind if doubt in lines))
    return joined("\n", said)


def _with_levels(tree: Tree, text: str) -> Tree:
    try:
        return with_probabilities(replace(tree, levels=levels_in(text, 0)))
    except ParseError as error:
        raise Refusal(error.cause) from None
