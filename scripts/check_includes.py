"""Checks that includes point one way through the folders, and that system calls stay in one."""

import re
import sys
from pathlib import Path

# A folder may include those that stand before it. docs/architecture.md says what each holds.
CORE = """base geometry scene skin retarget maps collision cloth settings frames garment autosetup
    binding sim bake pack decomposition analysis compare draw"""
IO = """platform files model sinks gltf gltf/read gltf/write fbx obj bvh alembic cache masks
    pictures viewer formats spec report batch pipeline editing api compat"""
ORDER = [f"core/{name}" for name in CORE.split()] + [f"io/{name}" for name in IO.split()] + ["cli"]
POSIX = r"sys/\w+|dirent|dlfcn|fcntl|iconv|poll|pthread|sched|semaphore|signal|spawn|unistd"
SYSTEM_HEADER = re.compile(rf"#include <(csignal|(?:{POSIX})\.h)>")


def rank_of(path: str) -> int:
    """Return the place in ORDER of the innermost folder that holds the file, or -1."""
    ranks = [rank for rank, folder in enumerate(ORDER) if path.startswith(folder + "/")]
    return max(ranks, default=-1)


def faults_of(path: str, text: str) -> list[str]:
    if rank_of(path) < 0:
        return ["it is in no folder that scripts/check_includes.py lists"]
    faults = []
    for header in re.findall(r'^#include "(.*)"', text, re.M):
        is_compat = header.startswith("io/compat/") and not path.startswith("io/compat/")
        if is_compat or not 0 <= rank_of(header) <= rank_of(path):
            faults.append(f"it may not include {header}")
    if not path.startswith(("io/platform/", "io/compat/")):
        faults += [f"only io/platform may include {name}" for name in SYSTEM_HEADER.findall(text)]
    return faults


def main() -> int:
    sources = [path for top in ("core", "io", "cli") for path in Path(top).rglob("*")]
    faults = [
        f"{path}: {fault}"
        for path in sorted(sources)
        if path.suffix in (".h", ".cpp") and "node_modules" not in path.parts
        for fault in faults_of(path.as_posix(), path.read_text())
    ]
    print("".join(f"{fault}\n" for fault in faults), end="", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
