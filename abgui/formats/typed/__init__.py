"""Trees as people type them. Syntax and a closed table of directives decide, and the rest is asked.

`recognition` finds the syntax, its reader fills in a `ParsedTree`, and `builder` makes the tree from that.

Python is parsed by `ast`. The other scanners are regular expressions, since lark reads only about 80,000 leaves a
second. Their repeats are possessive, so that no text makes them backtrack. They work on offsets into the one text, so
that places stay true and a large text is not copied.
"""
