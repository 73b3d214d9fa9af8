set(GREENCTS_MUSA_ROOT /usr/local/musa CACHE PATH "The MUSA SDK")
set(GREENCTS_MUSA_ARCH mp_31 CACHE STRING "mcc's target: mp_31 for an S5000, mp_22 for an S4000")
set(GREENCTS_MUSA_MP_ID "__musa_get_special_register(9)" CACHE STRING
    "A device expression that gives the id of the MP that runs the block")

greencts_adapter(musa adapter.cpp)
target_link_libraries(greencts-adapter-musa PRIVATE greencts_mirror)

if(EXISTS ${GREENCTS_MUSA_ROOT}/include/musa.h AND EXISTS ${GREENCTS_MUSA_ROOT}/bin/mcc)
  target_compile_definitions(greencts-adapter-musa PRIVATE GREENCTS_MUSA_SDK)
  target_include_directories(greencts-adapter-musa SYSTEM PRIVATE ${GREENCTS_MUSA_ROOT}/include)
  set(mcc ${GREENCTS_MUSA_ROOT}/bin/mcc -mtgpu --offload-arch=${GREENCTS_MUSA_ARCH} -O2)
  set(mp_id "-DGCTS_MP_ID=${GREENCTS_MUSA_MP_ID}")
  if(NOT GREENCTS_MUSA_MP_ID)
    # Every block then reports MP 0, which the harness's check of the probe detects.
    set(mp_id -DGCTS_MP_ID=0)
  endif()
  greencts_embed_probes(greencts-adapter-musa COMMAND ${mcc} --cuda-device-only
                        MP_ID_OPTIONS ${mp_id})
  greencts_launcher(musa launch runtime_launch.cu ${mcc} ${mp_id} -fPIC
                    -L${GREENCTS_MUSA_ROOT}/lib -lmusart -Wl,-rpath,${GREENCTS_MUSA_ROOT}/lib)
else()
  message(STATUS "No MUSA SDK: the MUSA adapter will run on the emulated driver only")
  greencts_embed_probes(greencts-adapter-musa)
endif()

# The SDK path, against a stand-in header in each arity that has been reported.
foreach(arity 2 3)
  greencts_unit_test(musa_sdk_arity_${arity}
    SOURCES tests/sdk_layout_test.cpp adapter.cpp LIBRARIES greencts_mirror)
  if(GREENCTS_BUILD_TESTS)
    target_include_directories(musa_sdk_arity_${arity} PRIVATE . tests/sdk)
    target_compile_definitions(musa_sdk_arity_${arity} PRIVATE GREENCTS_MUSA_SDK ARITY=${arity})
    add_library(musa_stand_in_${arity} MODULE tests/stand_in_driver.cpp)
    target_include_directories(musa_stand_in_${arity} PRIVATE tests/sdk)
    target_compile_definitions(musa_stand_in_${arity} PRIVATE ARITY=${arity})
    set_target_properties(musa_stand_in_${arity} PROPERTIES CXX_VISIBILITY_PRESET default
                          LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_dependencies(musa_sdk_arity_${arity} musa_stand_in_${arity})
    target_compile_definitions(musa_sdk_arity_${arity} PRIVATE
                               STAND_IN_DRIVER="$<TARGET_FILE:musa_stand_in_${arity}>")
  endif()
endforeach()
