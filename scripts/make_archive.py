"""Usage: make_archive.py BUILD_FOLDER OUTPUT_FOLDER

Packs the program with its manual, every library that it needs but glibc, and their licences.
"""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

GLIBC = re.compile(r"ld-linux.*|lib(c|m|mvec|dl|rt|pthread|resolv|util)\.so.*")

# What is compiled into the program, and so is not among the libraries that it loads.
BUILT_IN_FROM_CONDA = "cli11 cpp-httplib eigen glm libhwy meshoptimizer nlohmann_json tomlplusplus"
BUILT_IN_FROM_SOURCES = "libcsv/COPYING* libstb/LICENSE tinyexr/README.md tinygltf/LICENSE"
BUILT_IN_FROM_DEBIAN = "libcli11-dev libeigen3-dev libglm-dev nlohmann-json3-dev fonts-dejavu-core"


def output_of(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def libraries_of(program: Path) -> list[Path]:
    paths = map(Path, re.findall(r"=> (/.*) \(0x", output_of("ldd", program)))
    return [path for path in paths if not GLIBC.fullmatch(path.name)]


def conda_licences(prefix: Path, libraries: list[Path]) -> Iterator[tuple[str, Path]]:
    files = {str(each.resolve().relative_to(prefix.resolve())) for each in libraries}
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_text())
        if package["name"] in BUILT_IN_FROM_CONDA.split() or files & set(package["files"]):
            folder = Path(package["extracted_package_dir"])
            found = [*folder.glob("info/licenses/**/*"), *folder.glob("share/licenses/**/*")]
            if not found:
                sys.exit(f"{folder} holds no licence")
            yield from ((package["name"], each) for each in found if each.is_file())
    for pattern in BUILT_IN_FROM_SOURCES.split():
        yield from ((each.parent.name, each) for each in prefix.glob(f"src/{pattern}"))
    yield "dejavu", next(prefix.glob("lib/**/LICENSE_DEJAVU"))


def debian_licences(libraries: list[Path]) -> Iterator[tuple[str, Path]]:
    owners = output_of("dpkg", "--search", *(f"*/{each.resolve().name}" for each in libraries))
    for name in {*re.findall(r"^[^:]+", owners, re.M), *BUILT_IN_FROM_DEBIAN.split()}:
        yield name, Path("/usr/share/doc", name, "copyright")
    yield from (("common", each) for each in Path("/usr/share/common-licenses").iterdir())


def oldest_glibc(files: list[Path]) -> str:
    versions = re.findall(r"GLIBC_2\.(\d+)", output_of("objdump", "--dynamic-syms", *files))
    return f"2.{max(map(int, versions))}"


def lay_out(build: Path, top: Path) -> None:
    output_of("cmake", "--install", build, "--prefix", top, "--component", "program", "--strip")
    libraries = libraries_of(build / "clothbake")
    own = top / "lib/clothbake"
    own.mkdir(parents=True)
    for library in libraries:
        copy = shutil.copyfile(library, own / library.name)
        output_of("strip", "--strip-unneeded", copy)
        output_of("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", copy)
    program = top / "bin/clothbake"
    output_of("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib/clothbake", program)

    is_conda = "CLOTHBAKE_IN_CONDA" in os.environ
    prefix = Path(os.environ.get("CONDA_PREFIX", ""))
    for name, file in conda_licences(prefix, libraries) if is_conda else debian_licences(libraries):
        folder = top / "share/doc/clothbake/licences" / name
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / file.name)
    print(f"The archive needs glibc {oldest_glibc([program, *own.iterdir()])} or later.")


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = "root"
    return entry


def main() -> None:
    build, output = map(Path, sys.argv[1:])
    version = output_of(build / "clothbake", "--version").split()[1]
    name = f"clothbake-{version}-linux-{platform.machine()}"
    with tempfile.TemporaryDirectory() as folder:
        lay_out(build, Path(folder, name))
        with tarfile.open(output / f"{name}.tar.xz", "w:xz") as archive:
            archive.add(Path(folder, name), name, filter=without_owner)
    print(output / f"{name}.tar.xz")


if __name__ == "__main__":
    main()
