# Most of a small file's compile time goes into the libraries' headers and templates. So the headers
# are precompiled, and the sources are compiled as a few large units. Names that are private to a
# file must therefore not repeat within a target.

set(common_headers <algorithm> <array> <cmath> <deque> <filesystem> <functional> <map> <memory>
  <numeric> <optional> <set> <span> <string> <variant> <vector> <fmt/format.h> <glm/glm.hpp>)

# Each further argument lists the folders of one unit, as in "scene,skin". A folder that none lists
# is a unit by itself.
function(compile_in_units target)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME unit)
    foreach(folders ${ARGN})
      if(",${folders}," MATCHES ",${unit},")
        string(REGEX REPLACE ",.*" "" unit ${folders})
      endif()
    endforeach()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE ${CLOTHBAKE_UNITY})
endfunction()

# Adds the library that is installed for core or io: the program's own objects, plus what io/compat
# keeps for programs that were written against 0.2.0.
function(add_installed_library layer)
  file(GLOB adapters CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/io/compat/${layer}/*.cpp)
  add_library(${layer} STATIC $<TARGET_OBJECTS:clothbake_${layer}> ${adapters})
  set_target_properties(${layer} PROPERTIES OUTPUT_NAME clothbake_${layer} UNITY_BUILD ON
    LINKER_LANGUAGE CXX ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_link_libraries(${layer} PRIVATE $<BUILD_INTERFACE:clothbake_${layer}>)
  foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS LINK_LIBRARIES)
    get_property(values TARGET clothbake_${layer} PROPERTY INTERFACE_${property})
    list(TRANSFORM values REPLACE "^clothbake_core$" core)
    list(FILTER values EXCLUDE REGEX "^::@")
    set_property(TARGET ${layer} PROPERTY INTERFACE_${property} ${values})
  endforeach()
endfunction()
