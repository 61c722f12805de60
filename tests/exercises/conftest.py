import pytest

from abgui.exercises.generating import exploring


@pytest.fixture
def impatient(monkeypatch):
    """Gives up early on rare patterns, which most of the time goes to, for a test that any patterns will do for."""
    monkeypatch.setattr(exploring, "_PATIENCE_IN_NODES", 0)
