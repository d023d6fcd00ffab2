# For find_package(clothbake), which gives the targets clothbake::core and clothbake::io.
include(CMakeFindDependencyMacro)

find_dependency(Eigen3 NO_MODULE)
foreach(dependency absl assimp fmt glm hwy Iconv meshoptimizer nlohmann_json OpenMP PNG pugixml Threads
    tinyobjloader tomlplusplus uriparser ZLIB)
  find_dependency(${dependency})
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/clothbake-targets.cmake)
