include(${CMAKE_CURRENT_SOURCE_DIR}/Probes.cmake)

add_library(greencts_mirror STATIC bind.cpp launch.cpp open.cpp properties.cpp)
target_include_directories(greencts_mirror PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(greencts_mirror PUBLIC greencts_abi PRIVATE ${CMAKE_DL_LIBS})
target_compile_features(greencts_mirror PUBLIC cxx_std_20)
