find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(clothbake_cli STATIC ${sources})
target_link_libraries(clothbake_cli PUBLIC clothbake_io PRIVATE CLI11::CLI11 spdlog::spdlog)

add_executable(clothbake main.cpp)
target_link_libraries(clothbake PRIVATE clothbake_cli)
add_custom_command(TARGET clothbake POST_BUILD
  COMMAND clothbake --manual > ${PROJECT_BINARY_DIR}/clothbake.1)
