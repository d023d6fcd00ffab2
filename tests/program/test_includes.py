"""The lint's rule on which folder may include which."""

import subprocess
import sys
from pathlib import Path

import pytest
from harness import ROOT


@pytest.mark.parametrize(
    "path, line, is_allowed",
    [
        ("core/sim/a.h", '"core/garment/garment.h"', True),
        ("core/garment/a.h", '"core/sim/loop_closure.h"', False),
        ("core/draw/a.h", '"io/platform/bytes.h"', False),
        ("io/gltf/a.h", '"io/gltf/write/builder.h"', False),
        ("io/platform/a.cpp", "<unistd.h>", True),
        ("io/files/a.cpp", "<sys/stat.h>", False),
        ("cli/a.cpp", "<csignal>", False),
        ("cli/a.cpp", '"io/compat/a.h"', False),
        ("io/a.h", "<vector>", False),
    ],
)
def test_an_include(path, line, is_allowed):
    Path(path).parent.mkdir(parents=True)
    Path(path).write_text(f"#include {line}\n")
    check = subprocess.run([sys.executable, ROOT / "scripts/check_includes.py"])
    assert (check.returncode == 0) == is_allowed
