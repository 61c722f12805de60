"""Text and shapes that pdflatex, lualatex and xelatex print as they stand, whatever the document's preamble."""

import unicodedata

from abgui.drawing.shapes import Box, Curve, Line, Point, Polygon, Shape, Stroke, Text
from abgui.export.picture import Picture
from abgui.support.message import Message, msg

POINTS = 0.5  # for each unit of a TikZ picture
_MATHS = {
    **{"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "ζ": "zeta", "η": "eta", "θ": "theta"},
    **{"ι": "iota", "κ": "kappa", "λ": "lambda", "μ": "mu", "ν": "nu", "ξ": "xi", "π": "pi", "ρ": "rho"},
    **{"ς": "varsigma", "σ": "sigma", "τ": "tau", "υ": "upsilon", "φ": "phi", "χ": "chi", "ψ": "psi", "ω": "omega"},
    **{"Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Π": "Pi", "Σ": "Sigma", "Φ": "Phi", "Ω": "Omega"},
    **{"≥": "geq", "≤": "leq", "≠": "neq", "≈": "approx", "∞": "infty", "×": "times", "±": "pm", "·": "cdot"},
    **{"↑": "uparrow", "↓": "downarrow", "→": "rightarrow", "←": "leftarrow"},
}
_IN_T1 = r"{\fontencoding{T1}\selectfont %s}"
# As commands: in that encoding, lualatex would take the character's Unicode number for its place in the font.
_ONLY_IN_T1 = {
    **{"«": r"\guillemotleft", "»": r"\guillemotright"},
    **{"Ð": r"\DH", "ð": r"\dh", "Þ": r"\TH", "þ": r"\th", "Đ": r"\DJ", "đ": r"\dj", "Ŋ": r"\NG", "ŋ": r"\ng"},
    **{letter: rf"\k{{{plain}}}" for letter, plain in zip("ĄąĘęĮįŲų", "AaEeIiUu", strict=True)},
}
_SPELLINGS = {
    **{letter: rf"\ensuremath{{\{name}}}" for letter, name in _MATHS.items()},
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    # Braces keep a bracket or a star from being read as an option.
    **{sign: "{" + sign + "}" for sign in "[]*"},
    # A kern stops ligatures such as -- and !`. Under lualatex, braces alone do not.
    **{sign: "{" + sign + r"\kern0pt}" for sign in "-'"},
    "`": r"{\kern0pt`\kern0pt}",
    # French babel would add its own spaces before these.
    **{sign: rf"\string{sign}" for sign in ":;!?"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': _IN_T1 % r"\textquotedbl",
    "−": r"\ensuremath{-}",
    "ⁿ": r"\textsuperscript{n}",
    **{letter: rf"\textsubscript{{{digit}}}" for digit, letter in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    "\N{NO-BREAK SPACE}": "~",
    "\N{NARROW NO-BREAK SPACE}": r"\,",
    **{sign: sign for sign in "–—‘’“”…€°§"},
    **{sign: _IN_T1 % command for sign, command in _ONLY_IN_T1.items()},
}
_NOT_IN_LATEX = "ĦħĸĿŀŉŦŧſ"


class Latex:
    """Escapes text, and keeps track of the characters that pdflatex has no glyph for."""

    def __init__(self) -> None:
        self._missing: dict[str, None] = {}

    def __call__(self, text: str) -> str:
        return "".join(map(self._spelt, unicodedata.normalize("NFC", text))).replace(",,", r",\kern0pt,")

    def breakable(self, text: str) -> str:
        """Escape text so that a long name may be split as a last resort, as in a narrow column."""
        words = unicodedata.normalize("NFC", text).split(" ")
        return " ".join(r"\nolinebreak[3]".join(map(self, word)) if len(word) > 8 else self(word) for word in words)

    def _spelt(self, letter: str) -> str:
        if letter in _SPELLINGS:
            return _SPELLINGS[letter]
        if letter.isspace():
            return " "
        if " " < letter <= "~" or ("À" <= letter <= "ž" and letter.isalpha() and letter not in _NOT_IN_LATEX):
            return letter
        self._missing[letter] = None
        return f"{{[}}U+{ord(letter):04X}{{]}}"

    def notices(self) -> list[Message]:
        if not self._missing:
            return []
        listed = " ".join(list(self._missing)[:12])
        said = msg("pdflatex cannot print {characters}, so their Unicode numbers stand in for them.")
        return [said.fill(characters=listed)]


def tikz(picture: Picture, latex: Latex) -> str:
    """A TikZ picture that needs no library, colour or font from the document around it."""
    commands = [_command(shape, latex) for shape in picture.shapes]
    colours = sorted({colour for shape in picture.shapes for colour in _colours(shape)})
    return "\n".join(
        [
            rf"\begin{{tikzpicture}}[x={POINTS}pt, y=-{POINTS}pt, line cap=round, line join=round,",
            r"    every node/.style={inner sep=0pt, anchor=base, font=\sffamily\fontsize{10}{12}\selectfont}]",
            *(rf"  \definecolor{{{_name(colour)}}}{{HTML}}{{{colour[1:].upper()}}}" for colour in colours),
            rf"  \useasboundingbox (0,0) rectangle {_point((picture.width, picture.height))};",
            *(f"  {command};" for command in commands),
            r"\end{tikzpicture}",
        ]
    )


def _colours(shape: Shape) -> list[str]:
    if isinstance(shape, Text):
        return [shape.colour]
    fill = shape.fill if isinstance(shape, Polygon | Box) else None
    return list(filter(None, (fill, shape.stroke.colour if shape.stroke else None)))


def _name(colour: str) -> str:
    return "ab" + colour[1:]


def _point(point: Point) -> str:
    return f"({point[0]:.1f},{point[1]:.1f})"


def _path(fill: str | None, stroke: Stroke | None, *more: str) -> str:
    options = [f"fill={_name(fill)}"] if fill else []
    if stroke:
        options.append(f"draw={_name(stroke.colour)}, line width={stroke.width * POINTS:.2f}pt")
    if stroke and stroke.dashed:
        dash = f"{3 * stroke.width * POINTS:.2f}pt"
        options.append(f"dash pattern=on {dash} off {dash}")
    return rf"\path[{', '.join([*options, *more])}]"


def _command(shape: Shape, latex: Latex) -> str:
    match shape:
        case Line(start, end, stroke):
            return f"{_path(None, stroke)} {_point(start)} -- {_point(end)}"
        case Curve(points, stroke):
            return "{} {} .. controls {} and {} .. {}".format(_path(None, stroke), *map(_point, points))
        case Polygon(corners, fill, outline):
            return f"{_path(fill, outline)} {' -- '.join(map(_point, corners))} -- cycle"
        case Box(rect, radius, fill, outline):
            path = _path(fill, outline, f"rounded corners={radius * POINTS:.2f}pt")
            return f"{path} {_point((rect.left, rect.top))} rectangle {_point((rect.right, rect.bottom))}"
        case Text(rect, text, size, colour, bold, monospace):
            # One font size, scaled, since the default fonts come in only a few.
            style = f"text={_name(colour)}, scale={size * POINTS / 9.3:.3f}"
            words = rf"{{\bfseries\boldmath {latex(text)}}}" if bold else latex(text)
            x, y = rect.centre
            if monospace:
                style, x, words = f"{style}, anchor=base west", rect.left, rf"\ttfamily {words}"
            return rf"\node[{style}] at {_point((x, y + 0.37 * size))} {{{words}}}"
