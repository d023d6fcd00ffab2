"""Runs what the manual shows: `sh` blocks as they stand, and `toml` blocks on the sample.

Commands that build or install are in `bash` blocks, and are what .ci/run and test_install do.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from fbx_model import Fbx, cape_rig
from harness import DANCER, PROGRAM, ROOT, options_by_command, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


def lay_out_checkout():
    shutil.copytree(ROOT / "data", "data", ignore=shutil.ignore_patterns(".*", "baked", "out"))
    os.mkdir("build")
    os.symlink(PROGRAM, "build/clothbake")
    return {
        **os.environ,
        "PATH": f"{Path('build').resolve()}:{os.environ['PATH']}",
        "PARALLEL_HOME": ".",
    }


@pages_with("sh")
def test_the_commands_run(page):
    environment = lay_out_checkout()
    cape_rig(Fbx()).fbx.save("hero.fbx")
    subprocess.run(["bash", "-euc", "".join(blocks(page, "sh"))], check=True, env=environment)


@pages_with("toml")
def test_the_specs_bake_the_sample(page):
    lay_out_checkout()
    paint = ("--map", "looseness", "--attribute", "_PIN", "-o", "hero_LOD0.glb")
    run("mask", DANCER, "-s", "data/dancer.toml", *paint)
    for text in blocks(page, "toml"):
        if "[[job]]" in text:
            Path("jobs.toml").write_text(text)
            run("batch", "jobs.toml")
        elif "allplayer" not in text:  # test_real_masks bakes that on its own character.
            is_whole = "[[cloth]]" in text or "[[skin]]" in text
            Path("spec.toml").write_text(text if is_whole else '[[cloth]]\nmesh = "Cape"\n' + text)
            run("bake", DANCER, "-s", "spec.toml", "--clip", "Walk", "--end", 0.2, "-o", "out.pc2")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]


def test_every_option_is_in_the_manual():
    manual = "".join(page.read_text() for page in PAGES)
    for flags in options_by_command().values():
        for flag in flags:
            assert re.search(rf"{flag}(?![\w-])", manual), flag


def test_one_page_has_every_option_of_bake():
    page = (ROOT / "docs/bake.md").read_text()
    flags = set(re.findall(r"(?<![\w-])--[a-z][\w-]+", run("bake", "--help").stdout)) - {"--help"}
    assert len(flags) > 50
    assert {flag for flag in flags if not re.search(rf"`{flag}[ `]", page)} == set()


def test_the_contents_list_every_page():
    listed = re.findall(r"\((\w+\.md)\)", (ROOT / "docs/README.md").read_text())
    assert sorted([*listed, "README.md"]) == [page.name for page in PAGES[1:]]
