"""The table of actions, a menu to a file: each action’s label, keys, and when it is enabled."""
