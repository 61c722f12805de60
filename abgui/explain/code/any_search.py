"""The code of whichever search a tree takes: its listing, and the text to copy."""

from abgui.explain.code.languages import CodeLanguage
from abgui.explain.code.listing import Function, first_call, listing
from abgui.explain.code.payoffs import payoff_listing, payoff_program
from abgui.explain.code.whole_program import two_player_program
from abgui.explain.conventions import conventions_line
from abgui.explain.language import Language
from abgui.tree import Tree


def listing_of(tree: Tree, language: CodeLanguage) -> list[Function]:
    return payoff_listing(tree, language) if tree.players else listing(tree, language)


def code_text(tree: Tree, language: CodeLanguage, say: Language) -> str:
    functions = [
        "\n".join("    " * line.indent + say(line.text) for line in function.lines)
        for function in listing_of(tree, language)
    ]
    if language is CodeLanguage.PSEUDOCODE:
        return "\n\n".join([*functions, *map(say, first_call(tree))]) + "\n"
    rest = payoff_program(tree, say) if tree.players else two_player_program(tree, say)
    body = "\n\n\n".join([*functions, *rest])
    imports = [
        f"from {module} import {name}"
        for module, name in (("decimal", "Decimal"), ("fractions", "Fraction"))
        if f"{name}(" in body
    ]
    return "\n".join([f"# {say(conventions_line(tree))}", *imports, "from math import inf", "", "", body, ""])
