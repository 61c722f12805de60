"""The immutable tree, with its values, settings, names and edits.

The types that the whole program speaks of are imported from here, and functions from their own modules.
"""

from abgui.tree.names import Names
from abgui.tree.players import CHANCE, KINDS, MAX, MIN, Kind, Player, Seat, Turn
from abgui.tree.settings import Algorithm, CutRule, GameRules, ReadingOrder, Returns, SettingChanges, Settings
from abgui.tree.tree import Node, NodePath, Tree
from abgui.tree.values import INF, Value
