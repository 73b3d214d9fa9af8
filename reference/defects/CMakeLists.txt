# Objects and not an archive, from which the linker would drop the files that only register defects.
file(GLOB defect_sources CONFIGURE_DEPENDS *.cpp kinds/*.cpp)
list(FILTER defect_sources EXCLUDE REGEX "/list\\.cpp$")
add_library(greencts_defects OBJECT ${defect_sources})
greencts_compile_by_folder(greencts_defects)
# Little time is spent in a defect, and optimising them all would double their build time.
target_compile_options(greencts_defects PRIVATE -O0)
target_link_libraries(greencts_defects PUBLIC greencts_reference)

add_executable(greencts-defects list.cpp)
target_link_libraries(greencts-defects PRIVATE greencts_defects)

greencts_unit_test(defects_test SOURCES tests/defects_test.cpp LIBRARIES greencts_defects)
