"""The editor's page in Chromium, worked with real pointer and key events."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from editor_page import MouseButton, Page
from editor_server import Server
from figure import Figure, skirt
from harness import DANCER, ROOT, bake_positions, map_values, run
from selenium.webdriver import Keys

SHARED = ROOT.parent / "shared"
SKIRT = """# Mine.
[[cloth]]
mesh = "Skirt"  # The only one.
max_distance = { gradient = { from = [0, 1, 0], to = [0, 0, 0] }, range = [0, 0.5] }
"""


@pytest.fixture(scope="module")
def browser():
    with Page() as opened:
        yield opened


@pytest.fixture
def page(browser):
    yield browser
    assert browser.errors() == []
    browser.driver.get("about:blank")


def sample(spec=SKIRT, **options):
    Path("hero.toml").write_text(spec)
    return Server(shutil.copy(DANCER, "hero.glb"), **options)


def assert_saves_what_it_shows(page, model, *nodes):
    page.press("Save")
    options = ("-s", Path(model).with_suffix(".toml"), "--clip", page.read("bake.clip"))
    for node in nodes:
        assert np.array_equal(page.baked(node), bake_positions(model, *options, "--node", node))


def test_a_rectangle_selects_the_near_side_and_in_wireframe_both(page):
    with sample() as server:
        page.open(server.url)
        _, y, z = page.bind_shape("Skirt").T
        corners = ([-0.5, 0.9, 0], [0.5, 0.7, 0])
        page.drag(*corners)
        near = page.selected("Skirt")
        assert len(near) > 50 and z[near].min() > -0.05 and len(page.selected("Body")) == 0
        page.press("Wireframe")
        page.drag(*corners)
        both = page.selected("Skirt")
        assert set(both) >= set(near) | set(np.flatnonzero(abs(y - 0.8) < 0.06))
        assert abs(y[both] - 0.8).max() < 0.15

        mean = float(page.value("Max distance of the selection"))
        assert mean == pytest.approx(np.mean(0.5 * (1 - y[both])), rel=1e-3)
        page.type("Max distance of the selection", "0,03")
        expected = 0.5 * np.clip(1 - y, 0, 1)
        expected[both] = 0.03
        assert page.tinted("Skirt") == pytest.approx(expected, abs=1e-6)


def test_clicks_select_add_and_remove_by_each_unit(page):
    with sample() as server:
        page.open(server.url)
        points = page.bind_shape("Skirt")
        first, second = (points[np.argmax(points @ way)] for way in ([0, -0.1, 1], [-1, -0.1, 2]))
        first, second = (each * [0.99, 1, 0.99] + [0, 0.004, 0] for each in (first, second))

        def picked():
            return np.unique(points[page.selected("Skirt")].round(5), axis=0)

        page.drag(first)
        assert picked() == pytest.approx(first[None], abs=0.01)
        page.drag(second, held=Keys.SHIFT)
        assert len(picked()) == 2
        page.drag(first, held=Keys.CONTROL)
        assert picked() == pytest.approx(second[None], abs=0.01)
        for unit, key in (("By piece", "piece"), ("By UV island", "uv_island")):
            page.choose("Select by", unit)
            page.drag(first)
            inside = map_values("hero.glb", f"{key} = {{ at = {first.tolist()} }}", "--node=Skirt")[
                "Skirt"
            ]
            assert page.selected("Skirt").tolist() == np.flatnonzero(inside).tolist()
        page.drag([0.6, 0.2, 0])
        assert len(picked()) == 0


def test_paint_is_mirrored_undone_and_saved_as_the_bake_that_was_shown(page):
    with sample() as server:
        page.open(server.url)
        points, before, first_bake = (
            page.bind_shape("Skirt"),
            page.tinted("Skirt"),
            page.baked("Skirt"),
        )
        spot = points[np.argmin(np.linalg.norm(points - [0.12, 0.72, 0.3], axis=1))]
        page.type("Max distance of the brush", 0.01)
        page.type("Damping of the brush", 0.9)
        page.type("Brush radius", 0.09)
        page.choose("Mirror", "Across x")
        page.drag(spot, spot + [0.004, 0, 0])
        away = np.minimum(*(np.linalg.norm(points - spot * [x, 1, 1], axis=1) for x in (1, -1)))
        assert page.tinted("Skirt")[away < 0.03] == pytest.approx(0.9)
        page.press("Show Max distance")
        after = page.tinted("Skirt")
        fading = (away > 0.06) & (away < 0.075)
        assert after[away < 0.03] == pytest.approx(0.01) and np.ptp(points[away < 0.03, 0]) > 0.2
        assert (after[fading] > 0.011).all() and (after[fading] < before[fading]).all()
        assert np.array_equal(after[away > 0.11], before[away > 0.11])
        assert abs(page.baked("Skirt") - first_bake).max() > 0.02

        page.shortcut("z", Keys.CONTROL)
        assert np.array_equal(page.tinted("Skirt"), before)
        assert np.array_equal(page.baked("Skirt"), first_bake)
        page.press("Redo")
        assert np.array_equal(page.tinted("Skirt"), after)
        assert_saves_what_it_shows(page, "hero.glb", "Skirt")
        assert Path("hero.toml").read_text().startswith(SKIRT)

        page.choose("Brush mode", "Smooth")
        page.drag(spot, spot + [0.004, 0, 0], spot)
        smoothed = page.tinted("Skirt")
        assert smoothed[away < 0.045].max() > 0.011 and smoothed.max() <= before.max()
        page.choose("Brush mode", "Erase paint")
        page.type("Brush radius", 0.3)
        page.drag(spot)
        assert page.read("editor.state.text") == SKIRT


def test_a_bone_mask_is_made_by_clicking_and_holds_the_body_at_rest(page):
    shutil.copy(DANCER, "other.glb")
    with sample() as server:
        page.open(server.url)
        bones = {each["name"]: each for each in page.read("editor.character.bones")}
        before = page.baked("Body")
        page.press("Bones")
        page.drag(bones["shin_l"]["place"])
        page.type("Descendants", 0)
        page.type("Ancestors", 1)
        page.choose("Profile", "other.glb")
        marked = set(page.read("editor.state.shownMap.bones"))
        assert marked == {bones[name]["node"] for name in ("thigh_l", "shin_l")}
        mask = 'bones = ["thigh_l", "shin_l"], expand_leaf = 0'
        assert page.tinted("Body") == pytest.approx(map_values("hero.glb", mask)["Body"])
        page.choose("Use it for", "Rest (unskinned)")
        page.press("Use for all meshes")
        assert abs(page.baked("Body") - before).max() > 0.05
        assert_saves_what_it_shows(page, "hero.glb", "Body", "Skirt")


def test_a_named_map_is_painted_and_used_for_a_coefficient(page):
    with sample() as server:
        page.open(server.url)
        page.press("Maps")
        page.type("New map", "my hem")
        page.press("Add painted map")
        page.drag([-0.1, 0.65, 0.28], [0.1, 0.65, 0.28])
        weights = page.tinted("Skirt")
        assert weights.max() == 1 and weights[page.bind_shape("Skirt")[:, 2] < 0].max() == 0
        page.type("Where the map is 1", 0.3)
        page.press("Use for Skirt")
        page.press("Vertices")
        assert page.tinted("Skirt") == pytest.approx(0.3 * weights)
        assert_saves_what_it_shows(page, "hero.glb", "Skirt")


def test_cloth_is_made_from_an_empty_spec_and_a_bad_value_is_refused(page):
    with sample("") as server:
        page.open(server.url)
        page.drag([0, 0.7, 0.25])
        page.press("Make selection cloth")
        automatic = bake_positions("hero.glb", "--cloth=Skirt", "--clip=Twirl", "--node=Skirt")
        assert np.array_equal(page.baked("Skirt"), automatic)
        page.press("Settings")
        text = page.read("editor.state.text")
        page.type("Damping", 7)
        field = page.control("Damping")
        reason = page.driver.find_element("id", field.get_attribute("aria-describedby")).text
        assert "from 0 to 1" in reason and page.read("editor.state.text") == text
        page.type("Damping", "0,3")
        page.press("Wind")
        page.type("Wind velocity x", 2)
        assert "damping = 0.3  # The share" in page.read("editor.state.text")
        assert_saves_what_it_shows(page, "hero.glb", "Skirt")
        assert "velocity = [2, 0, -3]" in Path("hero.toml").read_text()


def test_the_chosen_cloth_stays_chosen_when_another_is_removed_or_comes_back(page):
    table = '[[cloth]]\nmesh = "{}"\nmax_distance = 0\n'
    with sample("".join(map(table.format, ("Cape", "Skirt", "Body")))) as server:
        page.open(server.url)
        page.press("Skirt")
        for step in ("Remove cloth Cape", "Undo"):
            page.press(step)
            assert page.read("[editor.cloth.name, editor.focus]") == ["Skirt", [page.node("Skirt")]]
        page.press("Remove cloth Skirt")
        assert page.read("[editor.cloth.name, editor.focus]") == ["Body", [page.node("Body")]]


def test_paint_that_changes_nothing_is_no_edit(page):
    with sample() as server:
        page.open(server.url)
        page.choose("Brush mode", "Erase paint")
        page.drag([0, 0.7, 0.25])
        assert page.read("editor.spec.isSaved") and not page.control("Undo").is_enabled()


def test_a_name_may_be_digits_and_a_number_may_have_a_typographic_minus(page):
    with sample('[bake]\nclip = "Wal*"\n' + SKIRT) as server:
        page.open(server.url)
        assert page.read("bake.clip") == "Walk"
        page.press("Settings")
        page.type("Name", "01")
        page.type("Distance bias", "\N{MINUS SIGN}0,5")
        assert page.read("editor.state.text").endswith('name = "01"\nmax_distance_bias = -0.5\n')


def test_unsaved_work_outlasts_a_reload_and_the_program(page):
    with sample(port=None) as server:
        page.open(server.url)
        page.press("Paint")
        page.drag([0, 0.7, 0.25])
        first = page.tinted("Skirt")
        leaving = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"
        assert page.read(leaving) is False
        page.open(server.url)
        assert np.array_equal(page.tinted("Skirt"), first) and "not saved" in page.text()
        page.press("Paint")
        page.baked("Skirt")
        page.read(
            "editor.spec.poll = () => {}"
        )  # So the page learns of it only by the next stroke.
    settle, page.settle = page.settle, lambda: page.wait_for("editor.spec.server.isLost")
    page.drag([0.15, 0.65, 0.25])
    second, page.settle = page.tinted("Skirt"), settle
    assert "program has stopped" in page.text() and not np.array_equal(second, first)
    with Server("hero.glb", port=None) as server:
        page.open(server.url)
        assert page.tinted("Skirt") == pytest.approx(second, abs=1e-6)
        page.press("Save")
        assert page.read(leaving) is True


def test_a_spec_that_was_changed_elsewhere_is_not_overwritten_unasked(page):
    with sample() as server:
        page.open(server.url)
        page.press("Settings")
        page.type("Density", 0.4)
        Path("hero.toml").write_text(SKIRT + "friction = 0.7\n")
        page.press("Save")
        assert "changed outside" in page.text() and "density" not in Path("hero.toml").read_text()
        page.press("Save mine over it")
        assert Path("hero.toml").read_text() == SKIRT + "density = 0.4\n"
        Path("hero.toml").write_text(SKIRT + "friction = 0.7\n")
        page.wait_for("document.body.innerText.includes('changed outside')")
        page.control("Load that").click()
        page.wait_for("editor?.state.text.includes('friction')")


def show_where_the_cloth_strays(page):
    check = "[...document.querySelectorAll('.check')].find(each => /strays/.test(each.innerText))"
    page.wait_for(check)
    page.read(f"{check}.querySelector('button')").click()


def test_a_failed_check_leads_to_its_frame_and_place(page):
    with sample(SKIRT + "[check]\nmax_offset = 0.001\n") as server:
        page.open(server.url)
        offsets = page.baked("Skirt") - bake_positions("hero.glb", "--clip=Twirl", "--node=Skirt")
        lengths = np.linalg.norm(offsets, axis=2)
        show_where_the_cloth_strays(page)
        worst = lengths[page.read("player.frame"), page.selected("Skirt")[0]]
        assert worst == pytest.approx(lengths.max(), rel=1e-3)


def test_a_failed_check_leads_to_the_right_one_of_two_meshes_with_one_name(page):
    figure = Figure().wear("Skirt", *skirt(rows=4, hem=0.2, bottom=0.9))
    model = figure.wear("Skirt", *skirt(top=0.25, hem=0.4)).sway().save()
    below = "{ gradient = { from = [0, 0.8, 0], to = [0, 0, 0] }, range = [0, 0.5] }"
    Path(model).with_suffix(".toml").write_text(
        f'[[cloth]]\nmesh = "Skirt"\nmax_distance = {below}\n[check]\nmax_offset = 0.001\n'
    )
    with Server(model) as server:
        page.open(server.url)
        show_where_the_cloth_strays(page)
        assert page.read("[...editor.selection.keys()]") == [len(figure.nodes) - 1]


def test_the_view_turns_and_the_vertex_under_the_pointer_shows_its_limits(page):
    with sample(SKIRT + "max_distance_bias = 0.5\ncollision_sphere_distance = 0.1\n") as server:
        page.open(server.url)
        page.hover([0, 0.7, 0.25])
        reach = 0.5 * (1 - page.read("view.limits.position.y"))
        assert page.read("view.limits.visible")
        semi_axes = page.read("view.limits.ellipsoid.scale.toArray()")
        assert semi_axes == pytest.approx([reach, reach, reach / 2])
        assert page.read("view.limits.sphere.position.z") == pytest.approx(-0.6)
        page.drag([0, 1, 0], [0.3, 1, 0], button=MouseButton.RIGHT)
        assert (
            page.read("view.viewport.camera.position.x") < -1 and len(page.selected("Skirt")) == 0
        )


def hold_the_next_bake(page, has_focus):
    """Choose another clip, whose first bake gets no answer until `cancelBake()` refuses it."""
    page.wait_for("bake.isCurrent")
    script = """
        document.hasFocus = () => arguments[0];
        const send = window.fetch;
        window.bakes = 0;
        window.fetch = (url, options) =>
          url.startsWith('api/bake') && ++window.bakes === 1
            ? new Promise((answer) => {
                window.cancelBake = () => answer(new Response('', { status: 409 }));
              })
            : send(url, options);
    """
    page.driver.execute_script(script, has_focus)
    page.choose("Clip", "Walk")


@pytest.mark.parametrize("has_focus", [False, True])
def test_a_bake_that_another_window_cancelled_is_repeated_only_with_the_focus(page, has_focus):
    with sample() as server:
        page.open(server.url)
        hold_the_next_bake(page, has_focus)
        page.read("cancelBake()")
        page.wait_for("!bake.running")
        assert page.read("[bakes, bake.isCurrent]") == ([2, True] if has_focus else [1, False])
        page.read("dispatchEvent(new Event('focus'))")
        assert page.read("bakes") == 2
        assert_saves_what_it_shows(page, "hero.glb", "Skirt")


def test_a_bake_that_saving_cancelled_is_repeated_without_the_focus(page):
    with sample() as server:
        page.open(server.url)
        hold_the_next_bake(page, has_focus=False)
        page.press("Save")
        page.read("cancelBake()")
        page.wait_for("!bake.running")
        assert page.read("[bakes, bake.isCurrent]") == [2, True]


def test_names_stay_text_in_the_editor_and_in_a_saved_viewer(page):
    name = "</script><img src=x onerror=alert(1)>"
    model = Figure().wear(name, *skirt()).sway().save()
    with Server(model, "--cloth", name) as server:
        page.open(server.url)
        assert name in page.text() and page.read("document.images.length") == 0
    run("bake", model, "--cloth", name, "-o", "out.pc2", "--preview", "out.html")
    assert name not in Path("out.html").read_text()


def test_a_saved_viewer_plays_each_clip_with_no_program(page):
    options = ("--cloth=Skirt", "--clip=Walk", "--clip=Twirl")
    run("preview", DANCER, *options, "-o", "bake.html")
    page.open(Path("bake.html").resolve().as_uri())
    skirt = "player.views.find(each => each.surface.name === 'Skirt')"
    shown = f"{skirt}.geometry.attributes.position.array"
    for clip in ("Walk", "Twirl"):
        page.choose("Clip", clip)
        page.control("Frame").send_keys(Keys.END)
        for cloth in (["--cloth=Skirt"], []):
            expected = bake_positions(DANCER, *cloth, "--clip", clip, "--node=Skirt")[-1]
            assert page.floats(shown).reshape(-1, 3) == pytest.approx(expected, abs=2e-4)
            page.press("Plain skinning")
    page.press("Play")
    page.wait_for("player.frame > 0 && player.frame < player.clip.frames - 1")


@pytest.mark.skipif(not SHARED.exists(), reason="../shared is absent")
def test_sleeves_that_share_a_primitive_with_the_body_become_cloth(page):
    Path("cat.toml").write_text("")
    with Server(shutil.copy(SHARED / "models/FestivalPlayer.glb", "cat.glb")) as server:
        page.open(server.url)
        page.press("Wireframe")
        page.drag([0.45, 1.85, 0], [1.25, 0.95, 0])
        page.drag([-0.45, 1.85, 0], [-1.25, 0.95, 0], held=Keys.SHIFT)
        chosen = page.selected("allplayer")
        page.press("Make selection cloth")
        skin = bake_positions("cat.glb", "--clip", page.read("bake.clip"), "--node=allplayer")
        offsets = np.linalg.norm(page.baked("allplayer") - skin, axis=2).max(axis=0)
        x = page.bind_shape("allplayer")[:, 0]
        assert offsets[x > 0].max() > 0.03 and offsets[x < 0].max() > 0.03
        assert np.delete(offsets, chosen).max() == 0
        assert_saves_what_it_shows(page, "cat.glb", "allplayer")


@pytest.mark.skipif(not SHARED.exists(), reason="../shared is absent")
def test_a_clicked_coat_takes_its_pockets_along_and_is_pinned_down_to_a_line(page):
    Path("maya.toml").write_text("")
    with Server(shutil.copy(SHARED / "wardrobe/Maya.glb", "maya.glb")) as server:
        page.open(server.url)
        page.drag([0.3, 1.25, 0])
        page.press("Make selection cloth")
        heights, before = page.bind_shape("char:labcoat")[:, 1], page.tinted("char:labcoat")
        assert not np.isnan(before).any() and before[heights > 0.72].max() > 0
        page.press("Wireframe")
        page.drag([-0.6, 1.6, 0], [0.6, 0.7, 0])
        page.type("Max distance of the selection", 0)
        after = page.tinted("char:labcoat")
        assert after[heights > 0.74].max() == 0
        assert np.array_equal(after[heights < 0.66], before[heights < 0.66])
        assert_saves_what_it_shows(page, "maya.glb", "char:labcoat")
