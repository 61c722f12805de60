"""Right answers, mistakes, and the marking of a whole tree. For one question, see `questions/mark_question.py`."""
