"""Usage: make_inputs.py FOLDER

Writes the models for use_installed.sh: an FBX, and a glTF with Draco compression.
"""

import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "program"))

from fbx_model import Fbx, cape_rig  # noqa: E402

folder = Path(sys.argv[1])
cape_rig(Fbx()).fbx.save(str(folder / "hero.fbx"))
shutil.copytree("/usr/share/assimp/models/glTF2/draco", folder / "draco")
