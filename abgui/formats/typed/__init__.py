"""Trees as people type them: nested lists, tables, outlines and DOT.

The scanners are regular expressions, not lark grammars: lark reads only about 80,000 leaves a second.
Their repeats are possessive, so that no text makes them backtrack. They work on offsets into the one text, so that
places stay true and a large text is not copied.
"""
