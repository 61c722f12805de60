import math

import pytest

from abgui.drawing.theme import THEMES

# Linear RGB as seen with each kind of dichromacy (Machado, Oliveira and Fernandes, 2009, severity 1).
DICHROMACIES = [
    [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
]


def linear(colour):
    channels = (int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5))
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def contrast(*colours):
    dark, light = sorted(
        math.fsum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear(colour), strict=True)) for colour in colours
    )
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("name", THEMES)
def test_text_meets_the_wcag_contrast_on_every_background(name):
    theme = THEMES[name]
    for ink in (theme.ink, theme.muted, theme.max, theme.min, theme.chance, theme.cut, theme.best, theme.leaf):
        for ground in (
            theme.paper,
            theme.chrome,
            theme.max_band,
            theme.min_band,
            theme.chance_band,
            theme.cut_wash,
            theme.halo_wash,
        ):
            assert contrast(ink, ground) >= (7 if name == "contrast" else 4.5), (ink, ground)


@pytest.mark.parametrize("name", THEMES)
@pytest.mark.parametrize("matrix", DICHROMACIES)
def test_the_players_colours_stay_apart_for_colour_blind_viewers(name, matrix):
    def seen(colour):
        mixed = (sum(weight * c for weight, c in zip(row, linear(colour), strict=True)) for row in matrix)
        return [min(max(c, 0), 1) ** (1 / 2.2) for c in mixed]

    assert math.dist(seen(THEMES[name].max), seen(THEMES[name].min)) > 0.4
