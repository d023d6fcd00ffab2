#!/usr/bin/env python3
"""Write the sample character: a dancer with a skinned skirt and cape, and two clips."""

import argparse
from pathlib import Path

from sample import body, clips, garments, glb

DEFAULT_OUTPUT = Path(__file__).resolve().parent.parent / "data" / "dancer.glb"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=DEFAULT_OUTPUT,
                        help="the GLB file to write (default: data/dancer.glb in the repository)")
    output: Path = parser.parse_args().output

    meshes = {"Body": body.build(), "Skirt": [garments.skirt()], "Cape": [garments.cape()]}
    data = glb.encode(meshes, {"Walk": clips.walk(), "Twirl": clips.twirl()})
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(data)
    except OSError as error:
        parser.exit(1, f"cannot write {output}: {error.strerror}\n")
    print(f"{output}: {len(data)} bytes")


if __name__ == "__main__":
    main()
