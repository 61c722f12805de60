"""The search, what it records, and the trace that everything on show reads.

The types that the whole program speaks of are imported from here, and functions from their own modules.
"""

from abgui.search.bounds import Relation, Sign
from abgui.search.reasons import HeldBound, Reason
from abgui.search.rules import Window
from abgui.search.steps import Backup, Closing, Descent, Halt, Opening, Reading, Step
from abgui.search.trace import Trace
from abgui.search.visit import Visit
