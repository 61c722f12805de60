"""What each node is called, named or not."""

from collections import Counter, deque
from string import ascii_uppercase

from abgui.support.message import excerpt
from abgui.tree.tree import Node, NodePath, Tree, dotted

_LONGEST_SPOKEN = 100  # characters of a name that a sentence quotes
_LETTERS = [*ascii_uppercase, *(first + second for first in ascii_uppercase for second in ascii_uppercase)]


class Names:
    """Unnamed nodes get A, B, C… breadth-first, skipping names in use; past ZZ, they go by their path."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._uses = Counter(node.name for _, node in tree.root.walk(lambda node: node.named) if node.name)
        self._letters: dict[NodePath, str] = {}
        free = deque(letter for letter in _LETTERS if letter not in self._uses)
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
        """The label beside the node."""
        return self._tree[path].name or self._letters.get(path) or dotted(path)

    def called(self, name: str) -> list[NodePath]:
        named = [path for path, node in self._tree.root.walk(lambda node: node.named) if name and node.name == name]
        return named or [path for path, letter in self._letters.items() if letter == name]

    def spoken(self, path: NodePath) -> str:
        """The name for a sentence, where one that is repeated or cut short needs its path to mean one node."""
        name = self.shown(path)
        if self._uses[name] > 1 or len(self._tree[path].name) > _LONGEST_SPOKEN:
            return f"{excerpt(name, _LONGEST_SPOKEN)} ({dotted(path)})"
        return name
