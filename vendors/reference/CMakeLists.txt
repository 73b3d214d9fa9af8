greencts_adapter(reference adapter.cpp)
target_link_libraries(greencts-adapter-reference PRIVATE greencts_defects ${CMAKE_DL_LIBS})
target_compile_definitions(greencts-adapter-reference PRIVATE GREENCTS_VERSION="${PROJECT_VERSION}")
