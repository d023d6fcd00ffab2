"""Times our whole process beside other solvers' own time, on the same scenes."""

import time
from collections.abc import Iterator
from pathlib import Path

from .runs import DRIVER, FRAMES, SCENES, Bench, Command, Row, particles, run

BLENDER: Command = ["blender", "-b", "--python-exit-code", 1, "-P", SCENES / "blender_job.py", "--"]


def solver_seconds(bench: Bench, command: Command, model: Path, substeps: int) -> float:
    found = run([*command, model, bench.folder / "out.pc2", substeps])
    return float(found["solver_ms_per_frame"]) * (FRAMES - 1) / 1000


def side_by_side(
    bench: Bench, scene: str, model: Path, substeps: int, settings: tuple[str, ...], is_main: bool
) -> Iterator[Row]:
    """NvCloth and the earlier release run once unless `is_main`, and never if `substeps` is 0."""
    bakes = {each: bench.bake(model, f"--set=cloth.{each}") for each in settings}
    contenders = {
        f"{each} {threads}": bench.timer([*bake, f"--threads={threads}"])
        for each, bake in bakes.items()
        for threads in (1, 2)
    }
    if bench.nvcloth and substeps:
        contenders["NvCloth"] = lambda: solver_seconds(bench, [bench.nvcloth], model, substeps)
    if bench.released and substeps:
        words = bench.bake(model, "--threads=1")[1:]
        contenders["released"] = bench.timer([bench.released, *words])
    times = bench.interleave(contenders, () if is_main else ("NvCloth", "released"))
    others = {name: times[name] for name in ("NvCloth", "released") if name in times}
    for name, seconds in others.items():
        yield {"case": f"{scene}: {name}, every vertex", "one_thread": seconds}
    for each, bake in bakes.items():
        one, two = times[f"{each} 1"], times[f"{each} 2"]
        row = {"case": f"{scene}: {each}", "one_thread": one, "two": two}
        row["particles"] = particles(bake)
        for name, seconds in others.items():
            row[f"times_{name}"] = f"{seconds / one:.3g}, {seconds / two:.3g}"
        run(bake)
        yield row | bench.score(model)


def against_nvcloth(bench: Bench) -> Iterator[Row]:
    usual = ("resolution=auto",)
    each = (*usual, "quality=draft", "resolution=0")
    yield from side_by_side(bench, "10,000", bench.skirt(10_000), 88, each, True)
    for scene, model, substeps in (
        ("10,000, seed 2", bench.skirt(10_000, "--irregular --seed=2"), 88),
        ("10,000, regular", bench.skirt(10_000, ""), 88),
        ("10,000, cape", bench.cape(10_000), 88),
        ("60,000", bench.skirt(60_000), 176),
        ("240,000", bench.skirt(240_000), 0),  # NvCloth stops at 65,535 vertices.
    ):
        yield from side_by_side(bench, scene, model, substeps, usual, False)


def against_blender(bench: Bench) -> Iterator[Row]:
    model = bench.skirt(2000)
    start = time.perf_counter()
    run([*BLENDER, model, bench.folder / "out.pc2", 5, bench.folder / "out.glb"])
    seconds = time.perf_counter() - start
    yield {"case": "2,000 to GLB: Blender", "seconds": seconds, **bench.score(model)}
    ours = bench.measure(bench.bake(model, output="out.glb"))
    ours["times_faster"] = seconds / ours["seconds"]
    run(bench.bake(model))
    yield {"case": "2,000 to GLB: clothbake", **ours, **bench.score(model)}


def curves(bench: Bench) -> Iterator[Row]:
    """Time against stretch at 10,000 vertices on one thread, as each solver's effort grows."""
    model = bench.skirt(10_000)
    for substeps in (18, 30, 54, 96):
        rate = f"--set=cloth.substeps_per_second={60 * substeps}"
        bake = bench.bake(model, "--threads=1", rate, "--set=cloth.resolution=0")
        found = bench.measure(bake) | bench.score(model)
        yield {"case": f"clothbake: {substeps} substeps", **found}
    solvers: list[tuple[str, Command, tuple[int, ...]]] = [
        ("Bullet, 8 iterations", [DRIVER, "bullet", 8], (8, 16, 32)),
        ("Blender", BLENDER, (2, 5)),
    ]
    if bench.nvcloth:
        solvers.insert(0, ("NvCloth", [bench.nvcloth], (22, 44, 88, 132)))
    for name, command, efforts in solvers:
        for substeps in efforts:
            seconds = solver_seconds(bench, command, model, substeps)
            yield {"case": f"{name}: {substeps} substeps", "seconds": seconds, **bench.score(model)}
