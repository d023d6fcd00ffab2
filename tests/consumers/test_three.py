"""three.js draws every kind of bake alike, on a GPU's path: in headless Chromium."""

import io
import os
import queue
import re
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from harness import DANCER, ROOT, run
from PIL import Image

BAKES = {
    "plain.glb": (),
    "copies.glb": ("--max-targets", 20),
    "packed.glb": ("--tolerance", "1mm", "--meshopt"),
    "kept.glb": ("--keep-skin",),
    "kept_packed.glb": ("--keep-skin", "--tolerance", "1mm", "--meshopt"),
    "float.vat.exr": (),
    "half.vat.exr": ("--tolerance", "1mm"),
}
CHROMIUM = (
    "chromium --headless --no-sandbox --use-angle=swiftshader --enable-unsafe-swiftshader "
    "--disable-background-networking --disable-component-update --no-first-run --no-proxy-server "
    "--user-data-dir=profile --remote-debugging-pipe"
)


def draw(**query):
    """Serve the working folder on loopback, and return what the gallery posts."""
    posts = queue.Queue()

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self):
            posts.put(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = f"http://127.0.0.1:{server.server_port}/gallery.html?{urlencode(query, doseq=True)}"
        # Chromium stays for as long as the pipe on descriptor 3 is open.
        command = ["sh", "-c", f'exec {CHROMIUM} "$1" 3<&0 4>/dev/null', "sh", page]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as browser:
            try:
                return posts.get(timeout=300)
            finally:
                browser.terminate()
                server.shutdown()


def test_every_bake_looks_like_the_plain_one():
    for name, options in BAKES.items():
        garments = ("--cloth", "Skirt", "--cloth", "Cape", "--clip", "Twirl")
        run("bake", DANCER, *garments, *options, "-o", name)
    shutil.copy(DANCER, "no_cloth.glb")
    shutil.copy(Path(__file__).with_name("gallery.html"), ".")
    os.symlink(ROOT / "tests/player/node_modules/three", "three")
    manual = (ROOT / "docs/vat.md").read_text()
    Path("vat.js").write_text(re.search(r"```js\n(.*?)```", manual, re.S)[1])

    files = [name.replace(".exr", ".json") for name in BAKES] + ["no_cloth.glb"]
    picture = draw(file=files, clip="Twirl", time=2.11)
    assert picture.startswith(b"\x89PNG"), picture.decode()
    (ROOT / "build/three.png").write_bytes(picture)
    pixels = np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"), float)
    plain, *others = np.hsplit(pixels, len(files))
    *bakes, no_cloth = [(abs(each - plain).max(axis=2) > 32).sum() for each in others]
    assert no_cloth > 3000 and max(bakes) < no_cloth / 20, (bakes, no_cloth)
