"""Usage: time_editor.py DENSE_SKIRT FOLDER

Prints how long the editor's page takes over a stroke, and to show a change to the sample's cape.
"""

import json
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "program"))

import numpy as np  # noqa: E402
from editor_page import Page  # noqa: E402
from editor_server import Server  # noqa: E402
from harness import DANCER  # noqa: E402

# Times each pointer event, from before the page's first listener until after its last.
TIME_EVENTS = """['pointerdown', 'pointermove', 'pointerup'].forEach((type) => {
  let start = 0;
  addEventListener(type, () => (start = performance.now()), { capture: true });
  addEventListener(type, () => (window.times ??= []).push(performance.now() - start));
})"""
TIME_CHANGE = """(() => {
  addEventListener('keydown', () => (window.entered = performance.now()), { capture: true });
  const show = player.show.bind(player);
  player.show = (clip) => { show(clip); window.waited = performance.now() - window.entered; };
})()"""

model, spec = sys.argv[1], Path(sys.argv[2], "editor.toml")
spec.write_text(Path(__file__).with_name("skirt.toml").read_text())
with Page() as page:
    with Server(model, "-s", spec) as server:
        page.open(server.url)
        page.wait_for("bake.isCurrent")
        points = page.bind_shape(page.read("editor.cloth.name"))
        height = points[:, 1].mean()
        page.press("Paint")
        page.read(TIME_EVENTS)
        page.drag(*([x, height, 0.2] for x in np.linspace(-0.15, 0.15, 40)))
        events = page.read("times")
        assert page.read("editor.cloth.strokeCount") == 1
        page.press("Save")
    spec.unlink()
    with Server(DANCER, "-s", spec, "--cloth=Cape") as server:
        page.open(server.url)
        page.wait_for("bake.isCurrent")
        page.press("Settings")
        page.read(TIME_CHANGE)
        waits = []
        for damping in (0.11, 0.12, 0.13, 0.14, 0.15):
            page.type("Damping", damping)
            page.wait_for("bake.isCurrent")
            waits.append(page.read("waited") / 1000)
figures = {
    "vertices": len(points),
    "stroke_event_median_ms": statistics.median(events),
    "longest_ms": max(events),
    "cape_change_s": statistics.median(waits),
}
print(json.dumps(figures))
