# greencts_embed_probes(TARGET [COMMAND compiler flag...] [MP_ID_OPTIONS flag...])
# Compiles probes.cu to two device images with COMMAND, and defines embedded_probes() in TARGET.
# With no COMMAND the images are empty, and the adapter runs on an emulated driver only.
function(greencts_embed_probes target)
  cmake_parse_arguments(ARG "" "" "COMMAND;MP_ID_OPTIONS" ${ARGN})
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  if(NOT ARG_COMMAND)
    target_sources(${target} PRIVATE ${here}/embedded_probes.cpp)
    return()
  endif()
  set(probes ${CMAKE_CURRENT_BINARY_DIR}/${target}-probes.bin)
  set(mp_id ${CMAKE_CURRENT_BINARY_DIR}/${target}-mp-id.bin)
  set(compile ${ARG_COMMAND} -std=c++17 ${here}/probes.cu
      "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
  set(inputs ${here}/probes.cu ${here}/probe_args.h ${here}/probe_timer.cuh)
  add_custom_command(OUTPUT ${probes} COMMAND ${compile} -o ${probes}
    DEPENDS ${inputs} COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_command(OUTPUT ${mp_id}
    COMMAND ${compile} -DGCTS_MP_ID_MODULE ${ARG_MP_ID_OPTIONS} -o ${mp_id}
    DEPENDS ${inputs} COMMAND_EXPAND_LISTS VERBATIM)
  greencts_embed_images(${target} ${probes} ${mp_id})
endfunction()

# greencts_embed_images(TARGET PROBES MP_ID) does the same with two images that are compiled already.
function(greencts_embed_images target probes mp_id)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_sources(${target} PRIVATE ${here}/embedded_probes.cpp)
  # A compiler cache would not see a change in the included images.
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
  set_source_files_properties(${here}/embedded_probes.cpp PROPERTIES
    OBJECT_DEPENDS "${probes};${mp_id}")
  target_compile_definitions(${target} PRIVATE
    GCTS_PROBES_IMAGE="${probes}" GCTS_MP_ID_IMAGE="${mp_id}")
endfunction()

# greencts_launcher(ADAPTER_NAME KIND SOURCE compiler flag...) builds libgreencts-KIND-NAME.so,
# which launchers.cpp loads. It is for the adapters of this tree alone.
function(greencts_launcher name kind source)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(library ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libgreencts-${kind}-${name}.so)
  add_custom_command(OUTPUT ${library}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}
    COMMAND ${ARGN} -std=c++17 -shared -I${PROJECT_SOURCE_DIR}/harness/abi/include
            ${here}/${source} -o ${library}
    DEPENDS ${here}/${source} ${here}/probes.cu ${here}/probe_args.h ${here}/probe_timer.cuh
    VERBATIM)
  add_custom_target(greencts-${kind}-${name} ALL DEPENDS ${library})
  add_dependencies(greencts-adapter-${name} greencts-${kind}-${name})
  install(PROGRAMS ${library} DESTINATION lib)
endfunction()
