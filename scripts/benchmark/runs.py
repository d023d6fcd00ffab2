"""Makes scenes, runs programs on them, and scores what they write."""

import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Container
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SCENES = ROOT / "tests/bench"
PROGRAM = ROOT / "build/clothbake"
DRIVER = ROOT / "build/bench_driver"
FRAMES = 241  # The scenes' dance has this many.

# The least and the most that each figure of a bake may be, for its time to count.
QUALITY_LIMITS = {
    "stretch_mean": (0, 0.002),
    "stretch_p99": (0, 0.03),
    "strain_mean": (0, 0.005),
    "max_distance_violation_m": (-1, 1e-5),
    "penetration_m": (-1, 1e-5),
    "offset_mean_m": (0.04, 9),
    "swing_m_per_s": (0.9, 99),
    "dihedral_mean_deg": (0, 12),
}

Row = dict[str, Any]
Command = list[object]
Timer = Callable[[], float]


@dataclass
class Bench:
    folder: Path
    runs: int
    nvcloth: Path | None
    character: Path
    garment: str
    released: Path | None
    wardrobe: Path | None

    def skirt(self, vertices: int, options: str = "--irregular") -> Path:
        path = self.folder / f"skirt{vertices}{options}.glb"
        if not path.exists():
            script = SCENES / "make_skirt.py"
            run([sys.executable, script, f"--vertices={vertices}", *options.split(), "-o", path])
        return path

    def cape(self, vertices: int) -> Path:
        path = self.folder / "cape.glb"
        run([sys.executable, "-B", SCENES / "make_cape.py", vertices, path])
        return path

    def bake(self, model: Path, *options: object, output: str = "out.pc2") -> Command:
        spec = SCENES / "skirt.toml"
        return [PROGRAM, "bake", model, "-q", "-s", spec, "-o", self.folder / output, *options]

    def measure(self, *commands: Command, runs: int = 0) -> Row:
        """Return the median seconds, and the last run's usage, of commands that run at once."""
        memory = self.folder / "memory"
        times = []
        for _ in range(runs or self.runs):
            for output in self.folder.glob("out*"):
                output.unlink()
            start = time.perf_counter()
            timed = [["time", "-f%M %S", "-o", memory, *each] for each in commands]
            processes = [subprocess.Popen([str(word) for word in each]) for each in timed]
            if any([each.wait() for each in processes]):
                sys.exit(f"failed: {commands}")
            times.append(time.perf_counter() - start)
        kibibytes, system = map(float, memory.read_text().split())
        return {"seconds": statistics.median(times), "in_system": system, "MB": kibibytes * 1024e-6}

    def interleave(self, contenders: dict[str, Timer], once: Container[str] = ()) -> Row:
        """Return each contender's median seconds, from runs that take turns."""
        times: dict[str, list[float]] = {name: [] for name in contenders}
        for turn in range(self.runs):
            for name, contender in contenders.items():
                if name not in once or turn == self.runs // 2:
                    times[name].append(contender())
        return {name: statistics.median(each) for name, each in times.items()}

    def timer(self, command: Command) -> Timer:
        return lambda: float(self.measure(command, runs=1)["seconds"])

    def score(self, model: Path) -> Row:
        """Return the quality of the last PC2."""
        found = run([sys.executable, SCENES / "score_cloth.py", model, self.folder / "out.pc2"])
        figures = {name: found[name] for name in QUALITY_LIMITS}
        meets = all(low <= found[name] <= high for name, (low, high) in QUALITY_LIMITS.items())
        return {**figures, "meets_line": meets}


def run(command: Command) -> Row:
    """Return the JSON object that a command prints on a line of its own, if any."""
    lines = subprocess.check_output([str(word) for word in command], text=True).splitlines()
    return next((json.loads(line) for line in lines if line.startswith("{")), {})


def particles(bake: Command) -> int:
    """Return how many free particles a bake simulates."""
    words = [str(word) for word in bake if word != "-q"] + ["-v", "--end=0", "--preroll=0"]
    log = subprocess.run(words, check=True, capture_output=True, text=True).stderr
    return sum(map(int, re.findall(r"(\d+) free particles", log)))
