set(GREENCTS_CUDA_RUNTIME_ROOT "" CACHE PATH
    "A CUDA runtime of 13.1 or later, for the cuda-runtime adapter; nvcc's toolkit if empty")
set(root "${GREENCTS_CUDA_RUNTIME_ROOT}")
if(NOT root AND GREENCTS_NVCC)
  get_filename_component(root ${GREENCTS_NVCC} REALPATH)
  get_filename_component(root ${root}/../.. ABSOLUTE)
endif()

set(version 0)
if(root)
  # The layouts of NVIDIA's installer, conda and PyPI.
  set(search PATHS ${root} ${root}/targets/${CMAKE_SYSTEM_PROCESSOR}-linux ${root}/targets/sbsa-linux
             NO_DEFAULT_PATH NO_CACHE)
  find_path(runtime_headers cuda_runtime_api.h ${search} PATH_SUFFIXES include)
  find_library(runtime_library libcudart_static.a ${search} PATH_SUFFIXES lib64 lib)
  if(runtime_headers AND runtime_library)
    file(STRINGS ${runtime_headers}/cuda_runtime_api.h version REGEX "^#define CUDART_VERSION ")
    string(REGEX MATCH "[0-9]+" version "${version}")
  endif()
endif()
if(NOT version GREATER_EQUAL 13010)
  if(GREENCTS_CUDA_RUNTIME_ROOT)
    message(FATAL_ERROR "GREENCTS_CUDA_RUNTIME_ROOT: ${root} does not hold the cuda_runtime_api.h "
                        "and libcudart_static.a of CUDA 13.1 or later.")
  endif()
  message(STATUS "No CUDA runtime of 13.1 or later, so no cuda-runtime adapter; "
                 "GREENCTS_CUDA_RUNTIME_ROOT names one")
  return()
endif()

greencts_adapter(cuda-runtime adapter.cpp declarations_check.cpp linked_runtime.cpp)
set(target greencts-adapter-cuda-runtime)
# The static runtime cannot be mistaken for an older libcudart.so.13 on the machine that runs it.
target_link_libraries(${target} PRIVATE greencts_mirror ${runtime_library} Threads::Threads rt)
target_link_options(${target} PRIVATE -Wl,--exclude-libs,libcudart_static.a)
# As an option, so that nvcc keeps its own headers: it may be older than the runtime.
target_compile_options(${target} PRIVATE "SHELL:-isystem \"${runtime_headers}\"")
if(GREENCTS_NVCC)
  greencts_cuda_architectures(architectures)
  greencts_nvcc_command(nvcc ${architectures})
  greencts_embed_probes(${target} COMMAND ${nvcc} -fatbin -DGCTS_WITH_FILL)
  greencts_launcher(cuda-runtime first-use first_use.cu ${nvcc} -Xcompiler -fPIC,-fvisibility=hidden)
  greencts_cuda_children(cuda-runtime ${architectures})
else()
  greencts_embed_probes(${target})
endif()

if(GREENCTS_BUILD_TESTS)
  add_subdirectory(tests)
endif()
