include(${CMAKE_CURRENT_SOURCE_DIR}/Sdk.cmake)

greencts_adapter(musa adapter.cpp)
target_link_libraries(greencts-adapter-musa PRIVATE GreenCTS::mirror)
greencts_use_musa_sdk(greencts-adapter-musa)
