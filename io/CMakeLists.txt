find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tomlplusplus REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(clothbake_io STATIC ${sources})
target_compile_definitions(clothbake_io PUBLIC CLOTHBAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(clothbake_io
  PUBLIC clothbake_core
  PRIVATE nlohmann_json::nlohmann_json PNG::PNG ${STB_LIBRARY} TinyGLTF::TinyGLTF 
    tomlplusplus::tomlplusplus)
