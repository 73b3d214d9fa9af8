set(GREENCTS_CUDA_ARCHITECTURES all CACHE STRING
    "The architectures to build the probes for, such as 87;90, or all that nvcc knows")

# greencts_cuda_architectures(OUTPUT) gives the chosen ones, oldest first. Major versions are not
# enough: a Jetson Orin (8.7) loads no machine code of 8.0.
function(greencts_cuda_architectures output)
  execute_process(COMMAND ${GREENCTS_NVCC} --list-gpu-code
                  OUTPUT_VARIABLE listed ERROR_VARIABLE listed)
  string(REGEX MATCHALL "sm_[0-9]+" known "${listed}")
  list(TRANSFORM known REPLACE sm_ "")
  if(NOT known)
    message(FATAL_ERROR "`${GREENCTS_NVCC} --list-gpu-code` names no architecture: ${listed}\n"
                        "-DGREENCTS_NVCC=FILE names another nvcc, and OFF builds without one.")
  endif()
  string(REGEX MATCHALL "[^;, ]+" chosen "${GREENCTS_CUDA_ARCHITECTURES}")
  list(TRANSFORM chosen REPLACE "^sm_|[.]" "")
  if("${chosen}" MATCHES "^(all)?$")
    set(chosen ${known})
  endif()
  foreach(each ${chosen})
    if(NOT each IN_LIST known)
      list(JOIN known " " known)
      message(FATAL_ERROR "GREENCTS_CUDA_ARCHITECTURES: this nvcc does not know '${each}'. "
                          "Give all, or some of: ${known}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES chosen)
  list(SORT chosen COMPARE NATURAL)
  set(${output} ${chosen} PARENT_SCOPE)
endfunction()

# greencts_nvcc_command(OUTPUT architecture...) gives nvcc with the flags for machine code of each,
# and for PTX of the first, which any later device can compile.
function(greencts_nvcc_command output oldest)
  set(command ${GREENCTS_NVCC} -Wno-deprecated-gpu-targets)
  foreach(each ${oldest} ${ARGN})
    list(APPEND command -gencode=arch=compute_${each},code=sm_${each})
  endforeach()
  set(${output} ${command} -gencode=arch=compute_${oldest},code=compute_${oldest} PARENT_SCOPE)
endfunction()

# Kernels that launch kernels link to a device library, which a toolkit has only for its own kind of
# machine: the one for x86 lacks the Jetsons'. Trying takes seconds, so the answer is kept.
function(_greencts_link_children output oldest)
  file(TIMESTAMP ${GREENCTS_NVCC} installed)
  string(SHA1 key "${GREENCTS_NVCC} ${installed} ${oldest} ${ARGN}")
  if(NOT DEFINED greencts_children_${key})
    set(trial ${CMAKE_CURRENT_BINARY_DIR}/children-trial)
    file(WRITE ${trial}.cu "__global__ void a() {}\n__global__ void b() { a<<<1, 1>>>(); }\n")
    execute_process(COMMAND ${GREENCTS_NVCC} -gencode=arch=compute_${oldest},code=compute_${oldest}
                            -rdc=true -c ${trial}.cu -o ${trial}.o OUTPUT_QUIET ERROR_QUIET)
    set(linked "")
    foreach(each ${oldest} ${ARGN})
      execute_process(COMMAND ${GREENCTS_NVCC} -arch=sm_${each} -dlink ${trial}.o -o ${trial}-linked.o
                      RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
      if(NOT failed)
        list(APPEND linked ${each})
      endif()
    endforeach()
    file(REMOVE ${trial}.o)
    set(greencts_children_${key} "${linked}" CACHE INTERNAL "")
  endif()
  set(${output} "${greencts_children_${key}}" PARENT_SCOPE)
endfunction()

# greencts_cuda_children(ADAPTER_NAME architecture...) builds the launcher of child kernels.
function(greencts_cuda_children name)
  _greencts_link_children(linked ${ARGN})
  if(NOT linked)
    message(WARNING "nvcc links child kernels for none of ${ARGN}, so their cases are unsupported.")
    file(REMOVE ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libgreencts-children-${name}.so)
    return()
  endif()
  greencts_nvcc_command(nvcc ${linked})
  greencts_launcher(${name} children child_launch.cu ${nvcc} -Xcompiler -fPIC,-fvisibility=hidden
                    -rdc=true)
endfunction()
