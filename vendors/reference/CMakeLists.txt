greencts_adapter(reference adapter.cpp)
target_link_libraries(greencts-adapter-reference PRIVATE greencts_defects greencts_mirror)
target_compile_definitions(greencts-adapter-reference PRIVATE GREENCTS_VERSION="${PROJECT_VERSION}")
