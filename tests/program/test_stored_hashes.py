"""Bakes of the sample keep their bytes, on any machine, until a commit means to change them.

To renew the hashes, run this file with RENEW_HASHES=1, and say in the commit why they changed.
"""

import hashlib
import json
import os
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from harness import DANCER, bake_positions, run

HASHES = Path(__file__).with_name("stored_hashes.json")
SPEC = shlex.quote(str(DANCER.with_suffix(".toml")))
SKIRT = "bake --cloth Skirt --clip Walk"
SHORT = f"bake -s {SPEC} --end 1"
COMMANDS = {
    "skinning.glb": "bake --clip Walk",
    "dual_quaternions.mdd": "bake --clip Twirl --set skin.method=dual_quaternion",
    "spec.pc2": f"bake -s {SPEC}",
    "automatic.glb": "bake --cloth Skirt --cloth Cape --clip Twirl --end 1.5",
    "loop.pc2": f"{SKIRT} --loop",
    "kept_skin.glb": f"{SHORT} --keep-skin --tolerance 1mm",
    "meshopt.glb": f"{SHORT} --meshopt --tolerance 1mm",
    "wind.usda": f"{SHORT} --node Cape --seed 7 --set wind.velocity=[2,0,1] --set wind.gusts=0.5",
    "body.pc2": f"{SHORT} --node Skirt --set cloth.collide=body",
    "self_collision.pc2": f"{SHORT} --set cloth.self_collision=true --set cloth.collide=capsules",
    "coarse.pc2": f"{SHORT} --fps 24 --space local --set cloth.resolution=0.06",
    "refined.glb": f"{SHORT} --node Cape --set cloth.resolution=0.015 --set cloth.refine=true",
    "texture.vat.exr": f"{SHORT} --node Skirt",
    "looseness.csv": f"mask -s {SPEC} --map max_distance",
}


def content_of(name):
    if name == "meshopt.glb":
        # meshoptimizer's version decides the order of the vertices, so their paths are sorted.
        paths = np.swapaxes(bake_positions(name), 0, 1)
        return b"".join(sorted(each.tobytes() for each in paths))
    return re.sub(rb"clothbake \d+\.\d+\.\d+", b"clothbake", Path(name).read_bytes())


@pytest.mark.parametrize("name", COMMANDS)
def test_the_bytes_are_as_stored(name):
    command, *options = shlex.split(COMMANDS[name])
    run(command, DANCER, *options, "-o", name)
    found = hashlib.sha256(content_of(name)).hexdigest()
    stored = json.loads(HASHES.read_text())
    if os.environ.get("RENEW_HASHES"):
        HASHES.write_text(json.dumps({**stored, name: found}, indent=2) + "\n")
        pytest.skip("the hash was renewed")
    assert found == stored[name]
