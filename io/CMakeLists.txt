find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(tinyexr REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(clothbake_io STATIC ${sources})
target_compile_definitions(clothbake_io PUBLIC CLOTHBAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(clothbake_io
  PUBLIC clothbake_core nlohmann_json::nlohmann_json
  PRIVATE assimp::assimp ${DRACO_LIBRARY} meshoptimizer::meshoptimizer ${XXHASH_LIBRARY}
    PNG::PNG ${STB_LIBRARY} tinyexr::tinyexr TinyGLTF::TinyGLTF tomlplusplus::tomlplusplus
    ZLIB::ZLIB)
