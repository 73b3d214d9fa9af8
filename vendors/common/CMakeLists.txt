include(${CMAKE_CURRENT_SOURCE_DIR}/Probes.cmake)

add_library(greencts_mirror STATIC launchers.cpp library.cpp nodes.cpp open.cpp resources.cpp
  driver_graphs.cpp driver_kernels.cpp driver_shape.cpp
  runtime_graphs.cpp runtime_kernels.cpp runtime_shape.cpp)
target_include_directories(greencts_mirror PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:share/greencts/mirror>)
target_link_libraries(greencts_mirror PUBLIC greencts_abi PRIVATE ${CMAKE_DL_LIBS})
target_compile_features(greencts_mirror PUBLIC cxx_std_20)
set_target_properties(greencts_mirror PROPERTIES EXPORT_NAME mirror)
add_library(GreenCTS::mirror ALIAS greencts_mirror)
