"""Speed as ratios, each measured side by side in one run: `python -m tests.benchmarks [GROUP...]`."""

import importlib
import os
import sys

GROUPS = ["search", "process", "frames", "files", "games", "bounds", "generating", "sheets", "marking", "programs"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
print("| what | ours | beside | theirs | ratio | target |\n| --- | --- | --- | --- | --- | --- |")
for group in sys.argv[1:] or GROUPS:
    for what, ours, beside, theirs, target, *unit in importlib.import_module(f"tests.benchmarks.{group}").rows():
        figures = [f"{figure:.0f} {unit[0]}" if unit else f"{figure * 1000:.1f} ms" for figure in (ours, theirs)]
        verdict = "" if target is None else f"≤ {target}" + ("" if ours / theirs <= target else ", **missed**")
        print(f"| {what} | {figures[0]} | {beside} | {figures[1]} | {ours / theirs:.3g} | {verdict} |", flush=True)
