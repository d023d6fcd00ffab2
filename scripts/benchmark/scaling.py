"""Compares the time of whole jobs with their size."""

import json
import struct
import sys
from collections.abc import Iterator

from .runs import PROGRAM, SCENES, Bench, Command, Row, particles, run


def wardrobe(bench: Bench) -> Iterator[Row]:
    """Time each lively clip of a list of real garments, with the automatic set-up."""
    if not bench.wardrobe:
        return
    folder, cache = bench.wardrobe.parent, bench.folder / "out.pc2"
    for entry in json.loads(bench.wardrobe.read_text()):
        words = entry.get("options", [])
        options = [folder / word if (folder / word).is_file() else word for word in words]
        options += [f"--cloth={name}" for name in entry["cloth"]] or ["--auto"]
        for clip in (each for each in entry["clips"] if each != "Still"):
            bake: Command = [PROGRAM, "bake", folder / entry["file"], "-q", *options, "-o", cache]
            bake += [f"--clip={clip}", "--fps=30"]
            row: Row = {"case": f"{entry['name']}, {clip}", "particles": particles(bake)}
            row |= bench.interleave(
                {"one_thread": bench.timer([*bake, "--threads=1"])}
                | {"two": bench.timer([*bake, "--threads=2"])}
            )
            (frames,) = struct.unpack_from("<i", cache.read_bytes(), 28)
            yield row | {"times_the_clip": row["one_thread"] * 30 / (frames - 1)}


def growth(bench: Bench) -> Iterator[Row]:
    """Time each job on one thread, and again with ten times as many of one thing."""
    spec = bench.folder / "smooth.toml"
    spec.write_text('[maps.soft]\nbones = ["Left"]\nsmooth = 0.2')
    bake: Command = ["bake", "--cloth=Skirt*", "--fps=5", "-o", bench.folder / "out.pc2"]
    # The strips lie through each other, so that their contacts would grow with the square.
    strips: Command = [*bake, "--set=cloth.self_collision=false", "--set=cloth.collide=capsules"]
    mask: Command = ["mask", "-s", spec, "--map=soft", "-o", bench.folder / "out.csv"]
    for kind, count, (command, *options) in (
        ("meshes", 1000, bake),
        ("garments", 20, bake),
        ("strips", 500, strips),
        ("vertices", 10_000, mask),
    ):
        timers = {}
        for name, number in (("seconds", count), ("for_ten_times", 10 * count)):
            model = bench.folder / f"{name}.gltf"
            run([sys.executable, "-B", SCENES / "make_growth.py", kind, number, model])
            timers[name] = bench.timer([PROGRAM, command, model, "-q", "--threads=1", *options])
        times = bench.interleave(timers)
        ratio = times["for_ten_times"] / times["seconds"]
        yield {"case": f"{command}: {count:,} {kind}", **times, "ratio": ratio}


def packing(bench: Bench) -> Iterator[Row]:
    """Time what packing and verifying add to a bake of 20 s."""
    model = bench.folder / "dance.gltf"
    run([sys.executable, "-B", SCENES / "make_dance.py", 20, 25_000, model])
    bake: Command = [PROGRAM, "bake", model, "-q", "--cloth=Skirt", "--set=cloth.collide=none"]
    bake += ["--set=cloth.self_collision=false", "-o"]
    packed: Command = [bench.folder / "out.glb", "--meshopt", "--tolerance=1mm"]
    times = bench.interleave(
        {"to_pc2": bench.timer([*bake, bench.folder / "out.pc2"])}
        | {"to_meshopt": bench.timer([*bake, *packed])}
    )
    yield {"case": "a dance of 20 s: 5,000 on 25,000 vertices", **times}
