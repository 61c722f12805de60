import inspect
import textwrap
from pathlib import Path

from abgui.search.algorithm import Search


def test_the_manual_shows_the_search_as_it_is():
    page = (Path(__file__).parent.parent.parent / "docs" / "architecture.md").read_text(encoding="utf-8")
    assert textwrap.dedent(inspect.getsource(Search.value_of)) in page
