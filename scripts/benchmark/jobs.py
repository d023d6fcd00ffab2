"""Times whole jobs of the kinds that docs/performance.md lists."""

import os
import sys
import time
from collections.abc import Iterator

from .runs import DRIVER, FRAMES, PROGRAM, SCENES, Bench, Command, Row, run


def many_clips(bench: Bench) -> Iterator[Row]:
    bake: Command = [PROGRAM, "bake", bench.character, "-q", "--cloth", bench.garment, "--clip=*"]
    bake += ["--keep-skin", "--tolerance=1mm", "-o", bench.folder / "out.glb"]
    for threads in (1, 2):
        case = f"{bench.character.name}, all clips, kept skin, 1 mm: {threads} thread(s)"
        yield {"case": case, **bench.measure([*bake, f"--threads={threads}"])}


def plain_write(bench: Bench) -> float:
    """Return the seconds that it takes to write as many bytes as the last PC2 has."""
    cache = bench.folder / "out.pc2"
    frame = bytes(cache.stat().st_size // FRAMES)
    cache.unlink()
    start = time.perf_counter()
    with open(cache, "wb") as file:
        for _ in range(FRAMES):
            file.write(frame)
    return time.perf_counter() - start


def dense_meshes(bench: Bench) -> Iterator[Row]:
    sheet = "--set=cloth.resolution=0.0095"
    for vertices in (100_000, 300_000, 1_000_000):
        found = bench.measure(bench.bake(bench.skirt(vertices), sheet, "--end=0"))
        yield {"case": f"{vertices:,} drawn over 10,000: set-up", **found}
    model = bench.skirt(1_000_000)
    yield {"case": "1,000,000 drawn over 10,000", **bench.measure(bench.bake(model, sheet))}
    yield {"case": "writing its bytes alone", "seconds": plain_write(bench)}
    mask: Command = [PROGRAM, "mask", model, "--bones=thigh_l", "-qo", bench.folder / "out.csv"]
    yield {"case": "a bone mask of 1,000,000 to CSV", **bench.measure(mask)}


def binding(bench: Bench) -> Iterator[Row]:
    """The spec pins the garment, so that the time is that of reading, binding and one frame."""
    body, coat, spec = (bench.folder / name for name in ("body.gltf", "coat.obj", "pinned.toml"))
    spec.write_text('[[cloth]]\nmesh = "Coat"\nmax_distance = 0')
    for vertices in (12_500, 50_000, 200_000):
        run([sys.executable, "-B", SCENES / "make_wearer.py", vertices, body, coat])
        bake: Command = [PROGRAM, "bake", body, "--garment", coat, "-q", "-s", spec, "--end=0"]
        found = bench.measure([*bake, "-o", bench.folder / "out.pc2"])
        yield {"case": f"binding {vertices:,} to {vertices:,}", **found}


def skinning(bench: Bench) -> Iterator[Row]:
    rate = run([DRIVER, "skinning", bench.skirt(60_000)])["vertices_per_second"]
    yield {"case": "skinning, 4 influences and normals", "million_vertices_a_second": rate / 1e6}


def crowding(bench: Bench) -> Iterator[Row]:
    """Time bakes that have more threads than their two cores."""
    model, cores = bench.skirt(10_000), os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(cores)[:2])
    for bakes, counts in ((1, (2, 7)), (2, (1, 2))):
        for threads in counts:
            flag = f"--threads={threads}"
            commands = [bench.bake(model, flag, output=f"out{i}.pc2") for i in range(bakes)]
            seconds = bench.measure(*commands)["seconds"]
            yield {"case": f"{bakes} bake(s) at once, {threads} thread(s) each", "seconds": seconds}
    os.sched_setaffinity(0, cores)


def collisions(bench: Bench) -> Iterator[Row]:
    bake = bench.bake(bench.skirt(10_000), "--threads=1", "--set=cloth.resolution=0")
    legs = bench.folder / "legs.toml"
    legs.write_text((SCENES / "skirt.toml").read_text() + (SCENES / "legs.toml").read_text())
    cases: dict[str, Command] = {
        "no collisions": bake,
        "five colliders": [legs if word == SCENES / "skirt.toml" else word for word in bake],
        "self-collision": [*bake, "--set=cloth.self_collision=true"],
    }
    for name, command in cases.items():
        yield {"case": f"10,000, 1 thread: {name}", **bench.measure(command)}


def long_clips(bench: Bench) -> Iterator[Row]:
    for output in ("out.glb", "out.abc"):
        for seconds in (6, 60):
            bake = bench.bake(bench.skirt(2000), "--fps=30", f"--duration={seconds}", output=output)
            yield {"case": f"2,000 to a lossless {output} of {seconds} s", **bench.measure(bake)}


def editor(bench: Bench) -> Iterator[Row]:
    script: Command = [sys.executable, "-B", SCENES / "time_editor.py"]
    yield {"case": "the editor", **run([*script, bench.skirt(50_000), bench.folder])}
