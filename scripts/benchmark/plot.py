"""Draws time against stretch."""

from itertools import groupby
from pathlib import Path

from matplotlib.figure import Figure  # type: ignore[import]

from .runs import FRAMES, QUALITY_LIMITS, Row


def plot(rows: list[Row], path: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="tight")
    axes = figure.subplots()
    for solver, group in groupby(rows, lambda row: str(row["case"]).split(":")[0]):
        stretches, seconds = zip(*((100 * row["stretch_mean"], row["seconds"]) for row in group))
        axes.loglog(stretches, seconds, "o-", label=solver)
    axes.axvline(
        100 * QUALITY_LIMITS["stretch_mean"][1], color="grey", ls=":", label="quality limit"
    )
    axes.set(xlabel="Mean stretch, %", ylabel="Seconds on one thread")
    axes.set_title(f"A skirt of 10,000 vertices, {FRAMES} frames")
    axes.set_xticks([0.05, 0.1, 0.2, 0.5, 1, 2])
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    figure.savefig(path, dpi=100)
