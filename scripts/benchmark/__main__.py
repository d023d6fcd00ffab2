"""Time and score clothbake, beside Bullet, Blender and, if it is given, NvCloth."""

import argparse
import json
import tempfile
from pathlib import Path

from . import jobs, peers, scaling
from .plot import plot
from .runs import ROOT, Bench, Row

PARTS = {
    "nvcloth": peers.against_nvcloth,
    "blender": peers.against_blender,
    "curves": peers.curves,
    "wardrobe": scaling.wardrobe,
    "growth": scaling.growth,
    "packing": scaling.packing,
    "clips": jobs.many_clips,
    "dense": jobs.dense_meshes,
    "binding": jobs.binding,
    "skinning": jobs.skinning,
    "crowding": jobs.crowding,
    "collisions": jobs.collisions,
    "length": jobs.long_clips,
    "editor": jobs.editor,
}


def cell(value: object) -> str:
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def table(rows: list[Row]) -> str:
    names = list(dict.fromkeys(name for row in rows for name in row))
    cells = [names, *([cell(row.get(name, "")) for name in names] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells)]
    return "".join("  ".join(map(str.ljust, line, widths)).rstrip() + "\n" for line in cells)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    add("--runs", type=int, default=3, help="of each of our bakes; the median time counts")
    add("--nvcloth", type=Path, help="a program that takes GLB PC2 SUBSTEPS, and prints its time")
    add("--released", type=Path, help="an earlier release of clothbake, to compare with")
    add("--wardrobe", type=Path, help="a JSON list of real garments; see docs/performance.md")
    add("--character", type=Path, default=ROOT / "data/dancer.glb", help="one with many clips")
    add("--garment", default="Cape", help="of that character")
    add("--json", type=Path, default=ROOT / "build/bench.json", help="where the figures go")
    add("--plot", type=Path, default=ROOT / "build/bench.png", help="where the curves go")
    return parser.parse_args()


def main() -> None:
    given = parse_arguments()
    results: dict[str, list[Row]] = {}
    with tempfile.TemporaryDirectory() as folder:
        nvcloth, released, wardrobe = (
            each and each.resolve() for each in (given.nvcloth, given.released, given.wardrobe)
        )
        bench = Bench(
            Path(folder), given.runs, nvcloth, given.character, given.garment, released, wardrobe
        )
        for part in given.only:
            results[part] = list(PARTS[part](bench))
            print(table(results[part]), flush=True)
            given.json.write_text(json.dumps(results, indent=2) + "\n")
    if "curves" in results:
        plot(results["curves"], given.plot)


main()
