# The targets themselves are in every build of the tests, which replays their past findings.
add_library(fuzz_targets STATIC targets.cpp)
target_link_libraries(fuzz_targets PUBLIC clothbake_io)
if(NOT CLOTHBAKE_FUZZ)
  return()
endif()

foreach(name abc bvh csv fbx gltf obj pc2 spec)
  add_executable(fuzz_${name} main.cpp)
  target_compile_definitions(fuzz_${name} PRIVATE CLOTHBAKE_FUZZ_TARGET="${name}")
  target_link_libraries(fuzz_${name} PRIVATE fuzz_targets)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
