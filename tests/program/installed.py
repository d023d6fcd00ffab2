"""Installs the build under test, and builds other projects against it."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from harness import PROGRAM

BUILD = PROGRAM.parent
CACHE = BUILD / "CMakeCache.txt"
needs_plain_build = pytest.mark.skipif(
    not CACHE.exists() or "SANITIZE:BOOL=ON" in CACHE.read_text(),
    reason="only a plain build is installed",
)


def output_of(*command, **options):
    return subprocess.check_output([str(word) for word in command], text=True, **options)


@contextmanager
def installation():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        output_of("cmake", "--install", BUILD, "--prefix", folder, umask=0o022)
        yield Path(folder)


def build_against(prefix, project):
    """Build a CMake project in the working directory."""
    output_of("cmake", "-S", project, "-B", ".", f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", ".")
