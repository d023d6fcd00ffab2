find_package(absl REQUIRED)
find_package(assimp REQUIRED)
find_package(Iconv REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(uriparser REQUIRED COMPONENTS char)
find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)
find_library(TINYEXR_LIBRARY tinyexr REQUIRED)
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/io/compat/")
add_library(clothbake_io STATIC ${sources})
compile_in_units(clothbake_io files,platform,sinks,cache,masks,pictures,formats gltf,read
  write,skinned_export obj,bvh,model,alembic pipeline,report,batch,api editing,viewer)
target_precompile_headers(clothbake_io PRIVATE ${common_headers} <nlohmann/json.hpp> <tiny_gltf.h>)
# The time of a bake goes into core. More optimisation would only slow the build, most of all in the
# units that read specs and write reports. Only GCC 12 takes one precompiled header at both levels.
target_compile_options(clothbake_io PRIVATE $<$<CONFIG:Release>:-O2>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  set(units ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/clothbake_io.dir/Unity)
  set_source_files_properties(${units}/unity_pipeline_cxx.cxx ${units}/unity_spec_cxx.cxx
    ${units}/unity_editing_cxx.cxx PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endif()
if(CLOTHBAKE_EDITOR)
  add_dependencies(clothbake_io page)
  set_source_files_properties(viewer/page_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS CLOTHBAKE_PAGE="${CLOTHBAKE_PAGE}"
    OBJECT_DEPENDS "${CLOTHBAKE_PAGE}.js;${CLOTHBAKE_PAGE}.css")
endif()
# Users include the public header as <clothbake/clothbake.h>, and so do the example and its tests.
configure_file(api/clothbake.h ${PROJECT_BINARY_DIR}/include/clothbake/clothbake.h COPYONLY)
target_include_directories(clothbake_io INTERFACE ${PROJECT_BINARY_DIR}/include)
target_compile_definitions(clothbake_io PUBLIC CLOTHBAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(clothbake_io
  PUBLIC clothbake_core nlohmann_json::nlohmann_json
  PRIVATE absl::strings ${CSV_LIBRARY} ${DRACO_LIBRARY} Iconv::Iconv meshoptimizer::meshoptimizer
    OpenMP::OpenMP_CXX PNG::PNG pugixml::pugixml ${TINYEXR_LIBRARY} ${TINYGLTF_LIBRARY} ${STB_LIBRARY}
    tinyobjloader::tinyobjloader tomlplusplus::tomlplusplus uriparser::uriparser ${XXHASH_LIBRARY}
    ZLIB::ZLIB)

add_installed_library(io)
# Only a function that release 0.2.0 installed still needs Assimp.
target_link_libraries(io PRIVATE assimp::assimp)
