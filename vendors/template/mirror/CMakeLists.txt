cmake_minimum_required(VERSION 3.22)
project(greencts-adapter-@NAME@ LANGUAGES CXX)

# The hint is the GreenCTS that wrote this file; -DGreenCTS_ROOT=DIR chooses another.
find_package(GreenCTS @VERSION@ REQUIRED HINTS "@PREFIX@")

# TODO: give both their values. With no compiler, the adapter runs on an emulated driver only.
set(PROBE_COMPILER "" CACHE STRING
    "The command, as a list, that compiles CUDA C++ to an image that the driver loads")
set(PROBE_MP_ID "" CACHE STRING
    "A device expression that gives the id of the block's MP; if empty, PTX's %smid")

greencts_adapter(@NAME@ adapter.cpp CONTRACT @NAME@.json)
target_link_libraries(greencts-adapter-@NAME@ PRIVATE GreenCTS::mirror)
if(NOT PROBE_MP_ID STREQUAL "")
  set(mp_id_option "-DGCTS_MP_ID=${PROBE_MP_ID}")
endif()
if(PROBE_COMPILER)
  list(APPEND PROBE_COMPILER -DGCTS_WITH_FILL)  # For an API that fills only bytes.
endif()
greencts_embed_probes(greencts-adapter-@NAME@ COMMAND ${PROBE_COMPILER} MP_ID_OPTIONS ${mp_id_option})

enable_testing()
greencts_add_conformance(@NAME@ ADAPTER greencts-adapter-@NAME@)
