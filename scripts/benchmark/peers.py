"""Our whole process beside other solvers' own time, on the same scenes."""

import time
from collections.abc import Iterator
from pathlib import Path

from .runs import DRIVER, SCENES, Bench, Command, Row, run

STEPS = 240
BLENDER: Command = ["blender", "-b", "--python-exit-code", 1, "-P", SCENES / "blender_job.py", "--"]


def peer(bench: Bench, command: Command, model: Path, substeps: int) -> Row:
    found = run([*command, model, bench.folder / "out.pc2", substeps])
    return {"seconds": found["solver_ms_per_frame"] * STEPS / 1000, **bench.score(model)}


def against_nvcloth(bench: Bench) -> Iterator[Row]:
    for scene, model, substeps in (
        ("10,000", bench.skirt(10_000), 88),
        ("60,000", bench.skirt(60_000), 176),
        ("10,000, seed 2", bench.skirt(10_000, "--irregular --seed=2"), 88),
        ("10,000, regular", bench.skirt(10_000, ""), 88),
        ("10,000, cape", bench.cape(10_000), 88),
    ):
        theirs = peer(bench, [bench.nvcloth], model, substeps) if bench.nvcloth else {}
        if theirs:
            yield {"case": f"{scene}: NvCloth, {substeps} substeps", **theirs}
        for threads in (1, 2):
            ours = bench.measure(bench.bake(model, f"--threads={threads}"))
            if theirs:
                ours["times_faster"] = theirs["seconds"] / ours["seconds"]
            # The bytes are the same for any number of threads.
            quality = bench.score(model) if threads == 1 else {}
            yield {"case": f"{scene}: clothbake, {threads} thread(s)", **ours, **quality}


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
        found = bench.measure(bench.bake(model, "--threads=1", rate)) | bench.score(model)
        yield {"case": f"clothbake: {substeps} substeps", **found}
    solvers: list[tuple[str, Command, tuple[int, ...]]] = [
        ("Bullet, 8 iterations", [DRIVER, "bullet", 8], (8, 16, 32)),
        ("Blender", BLENDER, (2, 5)),
    ]
    if bench.nvcloth:
        solvers.insert(0, ("NvCloth", [bench.nvcloth], (22, 44, 88, 132)))
    for name, command, efforts in solvers:
        for substeps in efforts:
            yield {"case": f"{name}: {substeps} substeps", **peer(bench, command, model, substeps)}
