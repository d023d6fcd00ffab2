"""The benchmark scene at default settings is good cloth. Its speed is for scripts/bench."""

import json
import subprocess
import sys

import pytest
from harness import ROOT, make_skirt, run

BENCH = ROOT / "tests/bench"


@pytest.mark.parametrize(
    "setting",
    [
        "resolution=auto",
        pytest.param("resolution=0", marks=pytest.mark.lengthy),
        pytest.param("quality=draft", marks=pytest.mark.lengthy),
    ],
)
def test_the_benchmark_skirt_meets_the_quality_line(setting):
    run("bake", *make_skirt(10000), "--set", f"cloth.{setting}", "-o", "skirt.pc2")
    score = json.loads(
        subprocess.check_output(
            [sys.executable, BENCH / "score_cloth.py", "skirt.glb", "skirt.pc2"]
        )
    )
    assert score["stretch_mean"] <= 0.002
    assert score["stretch_p99"] <= 0.03
    assert score["strain_mean"] <= 0.005
    assert score["max_distance_violation_m"] <= 1e-5
    assert score["penetration_m"] <= 1e-5
    assert score["offset_mean_m"] >= 0.04
    assert score["swing_m_per_s"] >= 0.9
    assert score["dihedral_mean_deg"] <= 12
