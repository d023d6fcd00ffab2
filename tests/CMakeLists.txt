find_package(Catch2 REQUIRED)
include(Catch)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(unit_tests ${sources})
target_link_libraries(unit_tests PRIVATE clothbake_cli fuzz_targets Catch2::Catch2)
target_compile_definitions(unit_tests PRIVATE CLOTHBAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The time goes into the code under test, so the tests themselves are built for speed of building.
target_compile_options(unit_tests PRIVATE -O0)
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ON)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
catch_discover_tests(unit_tests PROPERTIES FAIL_REGULAR_EXPRESSION "No test cases matched")

# The example is a target here only for the linter. A test builds it against an installed copy.
add_executable(library_example EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/data/examples/library/main.cpp)
target_link_libraries(library_example PRIVATE clothbake_io)

add_executable(concurrent_bakes api/concurrent_bakes.cpp)
target_link_libraries(concurrent_bakes PRIVATE clothbake_io)
add_test(NAME concurrent_bakes COMMAND concurrent_bakes ${PROJECT_SOURCE_DIR}/data)

# The end-to-end tests run the program itself. One that skips is listed as such.
set(PYTHON python3 CACHE STRING "A Python with pytest and numpy")
file(GLOB scripts CONFIGURE_DEPENDS program/test_*.py)
foreach(script ${scripts})
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND ${PYTHON} -B -m pytest -q -rs -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT CLOTHBAKE=$<TARGET_FILE:clothbake>
    SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in "
    COST 10)
endforeach()
