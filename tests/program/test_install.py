"""The program and its libraries, as cmake --install and the Debian packages lay them out."""

import os
import re
import shutil
from pathlib import Path

import pytest
from harness import DANCER, PROGRAM, bake_positions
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


def test_another_project_finds_the_libraries(prefix):
    build_against(prefix, prefix / "share/clothbake/examples/library")
    spec = DANCER.with_suffix(".toml")
    lowest = bake_positions(DANCER, "-s", spec, "--node", "Skirt")[..., 1].min()
    assert output_of("./lowest_hem", DANCER, spec, "Skirt") == f"Twirl: {lowest:.4f}\n"


def test_the_man_page_has_every_option(prefix):
    page = (prefix / "share/man/man1/clothbake.1").read_text().replace("\\-", "-")
    commands = re.findall(r"^  ([a-z]+) ", output_of(PROGRAM, "--help").split("Example")[0], re.M)
    assert {"bake", "diff", "batch"} <= set(commands)
    for command in commands:
        section = page.split(f".SS {command}\n")[1].split(".SS")[0]
        for flag in re.findall(r"^  (?:-\w,)?(--[\w-]+)", output_of(PROGRAM, command, "-h"), re.M):
            assert flag in section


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


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="this is not Debian")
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
