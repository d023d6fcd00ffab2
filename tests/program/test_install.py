"""The program and its libraries, as cmake --install and the Debian packages lay them out."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import DANCER, PROGRAM, bake_positions, options_by_command, run
from installed import BUILD, build_against, installation, needs_plain_build, output_of

pytestmark = needs_plain_build


@pytest.fixture(scope="module")
def prefix():
    with installation() as folder:
        yield folder


def test_an_ordinary_user_bakes_the_installed_sample_in_another_folder(prefix):
    work = prefix / "work"
    work.mkdir()
    work.chmod(0o777)
    user = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.geteuid() == 0 else {}
    sample = prefix / "share/clothbake/dancer"
    bake = ("bake", f"{sample}.glb", "-s", f"{sample}.toml", "-o", "a.pc2", "--preview", "a.png")
    output_of(prefix / "bin/clothbake", *bake, cwd=work, **user)
    bake_positions(DANCER, "-s", DANCER.with_suffix(".toml"))
    assert (work / "a.pc2").read_bytes() == Path("positions.pc2").read_bytes()


EXAMPLE_SPEC = """
[bake]
anim = "clips.glb"
clip = "Walk"
output = ["a.glb", "a.pc2"]
tolerance = "1mm"

[check]
max_mean_stretch = 0.05
max_bytes = {}

[[cloth]]
mesh = "Skirt"
max_distance = {{ distance_from = {{ attached = true }}, range = [0, 0.3] }}
"""


def test_the_example_bakes_as_the_program_does_through_the_public_header_alone(prefix):
    example = prefix / "share/clothbake/examples/library"
    assert re.findall('#include [<"].*/.*', (example / "main.cpp").read_text()) == [
        "#include <clothbake/clothbake.h>"
    ]
    build_against(prefix, example)
    shutil.copy(DANCER, "clips.glb")
    for most_bytes, status in ((1e9, 0), (10, 1)):
        Path("spec.toml").write_text(EXAMPLE_SPEC.format(most_bytes))
        log = run("bake", DANCER, "-s", "spec.toml", status=status).stderr
        expected = {name: Path(name).read_bytes() for name in ("a.glb", "a.pc2")}
        for name in expected:
            os.remove(name)
        done = subprocess.run(["./lowest_hem", DANCER, "spec.toml"], capture_output=True, text=True)
        assert done.returncode == status
        assert done.stderr.splitlines() == re.findall("error: (.*)", log)
        assert {name: Path(name).read_bytes() for name in expected} == expected
    Path("spec.toml").write_text(EXAMPLE_SPEC.format(1e9).replace('tolerance = "1mm"', ""))
    lowest = bake_positions(DANCER, "-s", "spec.toml", "--node", "Skirt")[..., 1].min()
    assert f"Skirt: {lowest:.4f}\n" in output_of("./lowest_hem", DANCER, "spec.toml")


def test_the_public_header_needs_only_the_standard_library(prefix):
    header = (prefix / "include/clothbake/clothbake.h").read_text()
    assert all(re.fullmatch("<[a-z_]+>", name) for name in re.findall("#include (.*)", header))
    assert not list(prefix.glob("include/**/pipeline"))


def test_the_installed_manual_has_what_it_links_to(prefix):
    pages = list((prefix / "share/doc/clothbake").glob("**/*.md"))
    assert len(pages) > 30
    for page in pages:
        for path in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
            assert (page.parent / path).exists(), (page.name, path)


def test_the_man_page_has_every_option(prefix):
    page = (prefix / "share/man/man1/clothbake.1").read_text().replace("\\-", "-")
    for command, flags in options_by_command().items():
        section = page.split(f".SS {command}\n")[1].split(".SS")[0]
        for flag in flags:
            assert re.search(rf"^\\fB.*{flag}[,\\]", section, re.M), flag


@pytest.mark.parametrize(
    "words, expected",
    [
        ("ba", "bake batch"),
        ("batch --s", "--shard --state --summary"),
        ("bake --engine u", "unity unreal"),
        ("bake he", ""),
    ],
)
def test_bash_completes_commands_options_and_choices(prefix, words, expected):
    script = f"""source {prefix}/share/bash-completion/completions/clothbake
        COMP_WORDS=({prefix}/bin/clothbake {words}) COMP_CWORD={len(words.split())}
        _clothbake $COMP_WORDS ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"""
    assert sorted(output_of("bash", "-c", script).split()) == expected.split()


@pytest.mark.skipif(
    not shutil.which("dpkg-shlibdeps") or "CLOTHBAKE_IN_CONDA" in os.environ,
    reason="the libraries are not Debian's",
)
def test_the_package_depends_on_every_library_that_the_program_needs():
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", Path.cwd())
    (package,) = Path().glob("clothbake_*.deb")
    depends = re.findall(r"(?:^|, )([^ ,\n]+)", output_of("dpkg-deb", "-f", package, "Depends"))
    output_of("dpkg-deb", "-x", package, "root")
    for library in re.findall(
        r"NEEDED +(\S+)", output_of("objdump", "-p", "root/usr/bin/clothbake")
    ):
        owners = re.findall(r"^([^:]+):", output_of("dpkg", "-S", f"*/{library}"), re.M)
        provided = re.findall(r"[^ ,]+", output_of("dpkg-query", "-Wf", "${Provides} ", *owners))
        assert {*owners, *provided} & set(depends), library
    assert output_of("root/usr/bin/clothbake", "--version") == output_of(PROGRAM, "--version")
    assert Path("root/usr/share/clothbake/dancer.glb").exists()
