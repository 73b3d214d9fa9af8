# shellcheck shell=bash disable=SC2034
# The set-up that tools/conform and tools/check share: dependencies, configuration and the build.
# What is missing is found by trying it, since a lab may have installed it without apt.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
cores=$(nproc)

library_packages=(libfmt-dev nlohmann-json3-dev libgtest-dev)
python_packages=(python3 python3-pytest python3-jinja2 python3-yaml)
run_packages=(g++ cmake ninja-build "${library_packages[@]}" "${python_packages[@]}")

has() { command -v "$1" >/dev/null; }

# Tests start hundreds of commands, and each would spend half its time compiling Python and
# templates. The folder goes when the script ends, so nothing in it is ever stale.
cache_compiled_code() {
  GREENCTS_TEMPLATE_CACHE=$(mktemp -d)
  trap 'rm -rf "$GREENCTS_TEMPLATE_CACHE"' EXIT
  export GREENCTS_TEMPLATE_CACHE PYTHONPYCACHEPREFIX=$GREENCTS_TEMPLATE_CACHE/python
  unset PYTHONDONTWRITEBYTECODE
}

has_compiler() { [[ -n ${CXX:-} ]] || has c++ || has g++ || has clang++; }

missing_programs() {
  has_compiler || echo g++
  has cmake || echo cmake
  has ninja || has make || echo ninja-build
  "$root/tools/find-python" >/dev/null || printf '%s\n' "${python_packages[@]}"
}

# Includes libbenchmark-dev, which a conformance run can do without.
missing_libraries() {
  local scratch
  scratch=$(mktemp -d)
  if has cmake && has_compiler &&
    CMAKE_GENERATOR=$(generator) cmake -S "$root/tools/probe" -B "$scratch" &>/dev/null; then
    cat "$scratch/missing"
  else
    printf '%s\n' "${library_packages[@]}" libbenchmark-dev
  fi
  rm -rf "$scratch"
}

generator() {
  if has ninja; then echo "${CMAKE_GENERATOR:-Ninja}"; else echo "Unix Makefiles"; fi
}

# install_packages PACKAGE... installs them as root, and otherwise says how to and exits.
install_packages() {
  (($#)) || return 0
  if ! has apt-get; then
    echo "Install your system's equivalents of these Debian packages, then run this again:" >&2
    echo "  $*" >&2
    exit 2
  fi
  if (($(id -u) != 0)); then
    echo "Some dependencies are missing. Install them, then run this again:" >&2
    echo "  sudo sh -c 'apt-get update && apt-get install -y --no-install-recommends $*'" >&2
    exit 2
  fi
  echo "Installing: $*"
  # One unreachable source fails the update, though the others may have all that is needed.
  apt-get update -qq || true
  if ! DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"; then
    echo "apt-get failed. With no network, bring these packages: $*" >&2
    exit 2
  fi
}

# configure FOLDER [cmake option...]. A folder that exists keeps its generator and its settings.
configure() {
  CMAKE_GENERATOR=$(generator) cmake -S "$root" -B "$1" --log-level=WARNING "${@:2}"
}

configure_main_build() {
  configure "$build" ${GREENCTS_PYTHON:+"-DGREENCTS_PYTHON=$GREENCTS_PYTHON"} "$@"
}
