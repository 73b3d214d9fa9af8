file(GLOB case_files CONFIGURE_DEPENDS api/*.cpp errors/*.cpp lifecycle/*.cpp events/*.cpp
     isolation/*.cpp qos/*.cpp)
add_library(greencts_suites OBJECT ${case_files})
greencts_compile_by_folder(greencts_suites)
# Everything that is timed runs in the harness, so optimising the cases would only slow the build.
target_compile_options(greencts_suites PRIVATE -O0)
target_link_libraries(greencts_suites PRIVATE greencts_harness)

add_executable(greencts-worker)
target_link_libraries(greencts-worker PRIVATE greencts_suites greencts_worker_main)
# The linker keeps the first copy of a template, so the harness's optimised ones must come first.
target_link_options(greencts-worker PRIVATE
                    "LINKER:--whole-archive,$<TARGET_FILE:greencts_harness>,--no-whole-archive")
