"""What each node is called, named or not."""

import re
from collections import Counter, deque
from collections.abc import Mapping
from string import ascii_uppercase

from abgui.support.message import Message, excerpt, formula, msg
from abgui.tree.tree import Node, NodePath, Tree, dotted

LONGEST_SPOKEN = 100  # characters of a name or a move that a sentence quotes
_LIKE_A_VALUE = re.compile(r"[\W\d]*[\d∞][\W\d]*(?:e[+-]?\d+)?|\W*(?:inf|infini|infinity)", re.IGNORECASE)
CELL_NAME = re.compile(r"[a-z][1-9]")
_LETTERS = [*ascii_uppercase, *(first + second for first in ascii_uppercase for second in ascii_uppercase)]


class Names:
    """Unnamed nodes get A, B, C… breadth-first, skipping names in use. Past ZZ, they go by their moves or path."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._uses = Counter(node.name for _, node in tree.root.walk(lambda node: node.named) if node.name)
        self._letters: dict[NodePath, str] = {}
        self._spoken: dict[NodePath, Message] = {}
        self._has_cell_moves: dict[Node, bool] = {}  # and a different one for each child
        marks = (*tree.players, *("XO" if tree.root.boards else ""))  # On a board, those two are the players.
        needed = _LETTERS[: tree.root.size + len(marks)]  # Each name in use stands for a node that needs no letter.
        free = deque(letter for letter in needed if letter not in self._uses and letter not in marks)
        queue: deque[tuple[NodePath, Node]] = deque([((), tree.root)])
        if free and not tree.root.name:
            self._letters[()] = free.popleft()
        while queue and free:
            path, node = queue.popleft()
            for index, child in enumerate(node.children):
                if not free:
                    break
                if not child.name:
                    self._letters[(*path, index)] = free.popleft()
                if child.children and child.named < child.size:
                    queue.append(((*path, index), child))

    def shown(self, path: NodePath) -> str:
        return self._tree[path].name or self._letters.get(path) or self._line_of_play(path) or dotted(path)

    def on_the_tree(self, path: NodePath) -> str:
        """The label to draw by a node. A line of play is left out, since the edges already spell it."""
        name = self.shown(path)
        return "" if name == self._line_of_play(path) else name

    def _line_of_play(self, path: NodePath) -> str:
        """Name a node by its moves, in a game where those are cells: d1.d2.e1 says more than 4.4.5."""
        if not self._tree.game:
            return ""
        node, moves = self._tree.root, []
        for index in path:
            if node not in self._has_cell_moves:
                own = {child.move for child in node.children if CELL_NAME.fullmatch(child.move)}
                self._has_cell_moves[node] = len(own) == len(node.children)
            if not self._has_cell_moves[node]:
                return ""
            node = node.children[index]
            moves.append(node.move)
        return ".".join(moves)

    def _after(self, line: str) -> list[NodePath]:
        path: NodePath = ()
        for move in line.split("."):
            moves = [child.move for child in self._tree[path].children]
            if move not in moves:
                return []
            path = (*path, moves.index(move))
        return [path] if self._line_of_play(path) else []

    def called(self, name: str) -> list[NodePath]:
        named = [path for path, node in self._tree.root.walk(lambda node: node.named) if name and node.name == name]
        return named or [path for path, letter in self._letters.items() if letter == name] or self._after(name)

    def find(self, text: str) -> list[NodePath]:
        """Find the nodes that a text stands for: by name, or else as a path such as 2.1.3."""
        paths = self.called(text)
        if not paths and re.fullmatch(r"[1-9][0-9]{0,8}(\.[1-9][0-9]{0,8})*", text):
            return list(filter(self._tree.has, [tuple(int(part) - 1 for part in text.split("."))]))
        return paths

    def spoken(self, path: NodePath) -> Message:
        """The name for a sentence, where one that is repeated or cut short needs its path to mean one node."""
        if path not in self._spoken:
            self._spoken[path] = self._for_a_sentence(path)
        return self._spoken[path]

    def _for_a_sentence(self, path: NodePath) -> Message:
        name = self.shown(path)
        short = excerpt(name, LONGEST_SPOKEN)
        said = quoted(short) if self.looks_like_a_value(path) else formula("{name}", name=short)
        if self._uses[name] > 1 or len(self._tree[path].name) > LONGEST_SPOKEN:
            return formula("{name} ({path})", name=said, path=dotted(path))
        return said

    def unambiguous(self, path: NodePath) -> str:
        """The whole name, for a program to read. One that is repeated has its path."""
        name = self.shown(path)
        return f"{name}({dotted(path)})" if self._uses[name] > 1 else name

    def looks_like_a_value(self, path: NodePath) -> bool:
        return bool(_LIKE_A_VALUE.fullmatch(self.shown(path)[:LONGEST_SPOKEN]))

    def letters(self) -> Mapping[NodePath, str]:
        """The letter of each node that has no name of its own."""
        return self._letters


def quoted(text: str) -> Message:
    return msg("“{text}”", text=text)
