find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp editor/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(clothbake_cli STATIC ${sources})
# CLI11 is slow to compile, so these files are one unit at -O1. At -O0, the linker could pick this
# unit's slow copies of inline functions for the whole program.
set_target_properties(clothbake_cli PROPERTIES UNITY_BUILD ON)
target_compile_options(clothbake_cli PRIVATE -O1)
target_link_libraries(clothbake_cli PUBLIC clothbake_io PRIVATE CLI11::CLI11)
if(CLOTHBAKE_EDITOR)
  # Where cpp-httplib is a compiled library, pkg-config knows it. Elsewhere it is one header.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib IMPORTED_TARGET QUIET cpp-httplib)
  if(httplib_FOUND)
    target_link_libraries(clothbake_cli PRIVATE PkgConfig::httplib)
  else()
    find_path(HTTPLIB_FOLDER httplib.h REQUIRED)
    target_include_directories(clothbake_cli SYSTEM PRIVATE ${HTTPLIB_FOLDER})
  endif()
  set_source_files_properties(editor/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS CLOTHBAKE_HAS_EDITOR)
endif()

add_executable(clothbake main.cpp)
target_link_libraries(clothbake PRIVATE clothbake_cli)
add_custom_command(TARGET clothbake POST_BUILD
  COMMAND clothbake --manual > ${PROJECT_BINARY_DIR}/clothbake.1)
