greencts_adapter(cuda adapter.cpp)
target_link_libraries(greencts-adapter-cuda PRIVATE greencts_mirror)

find_program(GREENCTS_NVCC nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda
             PATH_SUFFIXES bin DOC "nvcc, for the probe kernels; OFF builds without them")
if(NOT GREENCTS_NVCC)
  message(STATUS "No nvcc: the CUDA adapter will run on the emulated driver only")
  greencts_embed_probes(greencts-adapter-cuda)
  return()
endif()

include(${CMAKE_CURRENT_SOURCE_DIR}/Architectures.cmake)
greencts_cuda_architectures(architectures)
greencts_nvcc_command(nvcc ${architectures})
greencts_embed_probes(greencts-adapter-cuda COMMAND ${nvcc} -fatbin)
greencts_launcher(cuda launch runtime_launch.cu ${nvcc} -Xcompiler -fPIC,-fvisibility=hidden)
greencts_launcher(cuda first-use first_use.cu ${nvcc} -Xcompiler -fPIC,-fvisibility=hidden)
greencts_cuda_children(cuda ${architectures})

get_filename_component(toolkit ${GREENCTS_NVCC} REALPATH)
get_filename_component(toolkit ${toolkit}/../.. ABSOLUTE)
find_path(GREENCTS_CUDA_INCLUDE cuda.h HINTS ${toolkit}/include
          DOC "The folder of the cuda.h that our declarations are checked against")
if(GREENCTS_CUDA_INCLUDE AND GREENCTS_BUILD_TESTS)
  add_library(cuda_declarations_check OBJECT tests/declarations_check.cpp)
  target_include_directories(cuda_declarations_check SYSTEM PRIVATE ${GREENCTS_CUDA_INCLUDE})
  target_link_libraries(cuda_declarations_check PRIVATE greencts_mirror)

  # Only compiled, so that the linters see them; docs/findings.md says how to run one.
  file(GLOB findings findings/*.c)
  file(STRINGS ${GREENCTS_CUDA_INCLUDE}/cuda.h version REGEX "define CUDA_VERSION")
  string(REGEX MATCH "[0-9]+" version "${version}")
  if(version GREATER_EQUAL 12050)
    add_library(cuda_findings OBJECT ${findings})
    target_include_directories(cuda_findings SYSTEM PRIVATE ${GREENCTS_CUDA_INCLUDE})
  endif()
endif()
