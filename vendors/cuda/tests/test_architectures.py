"""The probes are built for every architecture that nvcc knows, or for those that are chosen."""

import re
import struct

import pytest
from kit import BUILD, ROOT, run

PTX, MACHINE_CODE = 1, 2


def images_in(fatbin):
    """The kind and the architecture of each image."""
    data = fatbin.read_bytes()
    at, size = struct.unpack_from("<HQ", data, 6)
    end, found = at + size, set()
    while at < end:
        kind, _, header, payload = struct.unpack_from("<HHIQ", data, at)
        found.add((kind, struct.unpack_from("<I", data, at + 28)[0]))
        at += header + payload
    return found


def test_the_build_has_machine_code_for_all_and_ptx_of_the_oldest():
    cache = (BUILD / "CMakeCache.txt").read_text()
    nvcc = re.search(r"^GREENCTS_NVCC:\w+=(/.*)", cache, re.MULTILINE)
    if not nvcc or "GREENCTS_CUDA_ARCHITECTURES:STRING=all\n" not in cache:
        pytest.skip("needs a build with nvcc, for all architectures")
    known = [int(each) for each in re.findall(r"sm_(\d+)", run(nvcc[1], "--list-gpu-code"))]
    fatbins = list(BUILD.glob("vendors/cuda*/greencts-adapter-*.bin"))
    assert fatbins
    for fatbin in fatbins:
        assert images_in(fatbin) == {(PTX, min(known)), *((MACHINE_CODE, n) for n in known)}


def chosen(folder, choice, status=0):
    """What the build prints with a stand-in nvcc, which links no child kernel for 8.7."""
    nvcc = folder / "nvcc"
    nvcc.write_text(
        '#!/bin/sh\necho sm_100 sm_75 sm_87 sm_90\ncase "$*" in *sm_87\\ -dlink*) exit 1;; esac\n'
    )
    nvcc.chmod(0o755)
    (folder / "script.cmake").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        include("{ROOT}/vendors/cuda/Architectures.cmake")
        function(greencts_launcher)
          message("children: ${{ARGN}}")
        endfunction()
        greencts_cuda_architectures(architectures)
        greencts_nvcc_command(nvcc ${{architectures}})
        message("probes: ${{nvcc}}")
        greencts_cuda_children(cuda ${{architectures}})
    """)
    options = (f"-DGREENCTS_NVCC={nvcc}", f"-DGREENCTS_CUDA_ARCHITECTURES={choice}")
    return run("cmake", *options, "-P", "script.cmake", cwd=folder, status=status)


@pytest.mark.parametrize(
    ("choice", "probes", "children"),
    [
        ("all", "sm_75 sm_87 sm_90 sm_100 compute_75", "sm_75 sm_90 sm_100 compute_75"),
        ("sm_100;9.0", "sm_90 sm_100 compute_90", "sm_90 sm_100 compute_90"),
        ("87", "sm_87 compute_87", ""),
    ],
)
def test_an_option_chooses_and_child_kernels_take_what_links(tmp_path, choice, probes, children):
    first, _, rest = chosen(tmp_path, choice).partition("\n")
    assert re.findall(r",code=(\w+)", first) == probes.split()
    assert re.findall(r",code=(\w+)", rest) == children.split()
    assert ("links child kernels for none" in rest) == (not children)


def test_an_unknown_architecture_is_refused(tmp_path):
    assert "does not know '88'" in chosen(tmp_path, "90,88", status=1)
