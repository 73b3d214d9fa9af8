# The CMake package, the install rules and the archive; docs/installing.md shows the layout.
# The build folder has the same layout. Its names are fixed, with no lib64, because the programs
# find each other by relative paths.
include(CMakePackageConfigHelpers)

set(package lib/cmake/GreenCTS)
set(data share/greencts)

# stage(DESTINATION FOLDER file...) puts files of FOLDER in both the build folder and the prefix.
function(stage destination folder)
  foreach(file ${ARGN})
    configure_file(${folder}/${file} ${destination}/${file} COPYONLY)
    install(FILES ${folder}/${file} DESTINATION ${destination})
  endforeach()
endfunction()

# config_file(OUTPUT COMMAND_FOLDER), where the folder of `greencts` is relative to the prefix.
function(config_file output command_folder)
  configure_file(cmake/GreenCTSConfig.cmake.in ${output}/GreenCTSConfig.cmake @ONLY)
endfunction()

# The programs
get_target_property(programs greencts-runtime MANUALLY_ADDED_DEPENDENCIES)
list(REMOVE_ITEM programs greencts-commit)
# A libfmt or GoogleTest outside the system's folders must still be found.
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs} RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
if(TARGET greencts-benchmark)
  # tools/conform does not build it.
  set_target_properties(greencts-benchmark PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS greencts-benchmark RUNTIME DESTINATION bin OPTIONAL)
endif()
file(CONFIGURE OUTPUT ${data}/version CONTENT "${PROJECT_VERSION}\n")
install(FILES ${PROJECT_BINARY_DIR}/${data}/version ${PROJECT_BINARY_DIR}/${data}/commit
        DESTINATION ${data})

# The published contracts. One that has left the sources must leave the build folder too.
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/${data}/contracts)
file(GLOB contracts CONFIGURE_DEPENDS vendors/*/contracts/*.json)
foreach(contract ${contracts})
  cmake_path(GET contract PARENT_PATH folder)
  cmake_path(GET contract FILENAME file)
  stage(${data}/contracts ${folder} ${file})
endforeach()

# How each API spells a reproducer.
file(GLOB dialects CONFIGURE_DEPENDS vendors/*/dialects/*.yaml)
foreach(dialect ${dialects})
  cmake_path(GET dialect PARENT_PATH folder)
  cmake_path(GET dialect FILENAME file)
  stage(${data}/dialects ${folder} ${file})
endforeach()
stage(${data}/dialects vendors/common driver_symbols.h runtime_symbols.h)

if(SKBUILD)
  # pip installs the Python packages and the launcher. The prefix is then
  # ENVIRONMENT/lib/python3.N/site-packages/greencts/prefix.
  config_file(to-install ../../../../../bin)
else()
  config_file(to-install bin)
  install(PROGRAMS tools/installed-launcher DESTINATION bin RENAME greencts)
  install(PROGRAMS tools/find-python DESTINATION ${data})
  install(DIRECTORY tools/greencts harness/greencts_runner reports/greencts_reports
          DESTINATION ${data}/python
          PATTERN tests EXCLUDE PATTERN __pycache__ EXCLUDE PATTERN launcher.in EXCLUDE)
endif()

# The adapter kit
install(DIRECTORY harness/abi/include/greencts DESTINATION include)
install(TARGETS greencts_abi greencts_mirror EXPORT GreenCTSTargets ARCHIVE DESTINATION lib)
install(EXPORT GreenCTSTargets NAMESPACE GreenCTS:: DESTINATION ${package})
export(EXPORT GreenCTSTargets NAMESPACE GreenCTS:: FILE ${package}/GreenCTSTargets.cmake)
config_file(${package} .)
# Adapters keep working with later releases.
write_basic_package_version_file(${package}/GreenCTSConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/to-install/GreenCTSConfig.cmake
              ${PROJECT_BINARY_DIR}/${package}/GreenCTSConfigVersion.cmake DESTINATION ${package})
stage(${package} cmake Adapter.cmake Conformance.cmake)
stage(${data}/mirror vendors/common Probes.cmake attributes.h codes.h declarations.h
      embedded_probes.cpp mirror.h probe_args.h probe_timer.cuh probes.cu)
stage(${data}/template/plain vendors/template/plain CMakeLists.txt NAME.json adapter.c)
stage(${data}/template/mirror vendors/template/mirror CMakeLists.txt NAME.json adapter.cpp)
stage(${data}/template/runtime vendors/template/runtime adapter.cpp)

install(DIRECTORY vendors/cuda/findings DESTINATION ${data})
stage(${data}/scenarios docs/scenarios decode.yaml sensor_loop.yaml)

stage(share/doc/greencts docs adapters.md)
install(DIRECTORY docs/ DESTINATION share/doc/greencts)
install(FILES LICENSE DESTINATION share/doc/greencts)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME greencts-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "/build[^/]*/" "/__pycache__/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
