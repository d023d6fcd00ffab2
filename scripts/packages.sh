# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that each job needs, and their installation.

# shellcheck disable=SC2034
{
  BUILD_PACKAGES=(g++ cmake ninja-build libcli11-dev libfmt-dev libglm-dev libhwy-dev
    libtinygltf-dev libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev libpng-dev libstb-dev
    libassimp-dev libdraco-dev libmeshoptimizer-dev zlib1g-dev libeigen3-dev libtinyexr-dev
    libabsl-dev libcsv-dev libpugixml-dev libtinyobjloader-dev liburiparser-dev fonts-dejavu-core
    libcpp-httplib-dev pkgconf)
  command -v npm >/dev/null || BUILD_PACKAGES+=(nodejs npm)
  PACKAGING_PACKAGES=(dpkg-dev file patchelf python3)
  TEST_PACKAGES=(assimp-testmodels gltfpack make parallel python3-jsonschema python3-numpy
    python3-pil python3-pytest strace xxhash chromium chromium-driver python3-selenium
    "${PACKAGING_PACKAGES[@]}")
  # Catch2's package has another name from Debian 13 on.
  TEST_PACKAGES+=("$(grep -qsE '^VERSION_CODENAME=(bookworm|jammy|noble)' /etc/os-release && echo catch2 || echo libcatch2-dev)")
  BENCH_PACKAGES=(blender libbullet-dev python3-matplotlib python3-numpy python3-pytest time
    chromium chromium-driver python3-selenium)
  CONSUMER_PACKAGES=(blender chromium)
  SLURM_PACKAGES=(munge slurm-wlm)
  FUZZ_PACKAGES=(clang libclang-rt-dev libomp-dev gltfpack python3-numpy)
  LINT_PACKAGES=(clang-format clang-tidy libbullet-dev libomp-dev flake8 mypy shellcheck)
}

# Debian's Python modules are for its own interpreter, which may not be the first on the PATH.
PYTHON=${PYTHON:-$([[ -f /etc/debian_version ]] && echo /usr/bin/python3 || echo python3)}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs what the package-lock.json in the given folder lists, unless that is there already.
install_npm_packages() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund)
}
