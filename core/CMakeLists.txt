find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(OpenMP REQUIRED)
find_package(Threads REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
find_file(CLOTHBAKE_FONT DejaVuSans.ttf REQUIRED DOC "The font that is built in for pictures"
  PATHS /usr/share/fonts PATH_SUFFIXES share truetype/dejavu dejavu dejavu-sans-fonts TTF truetype)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(clothbake_core STATIC ${sources})
compile_in_units(clothbake_core base,scene,skin cloth,collision garment,settings,frames
  sim,bake,analysis pack,compare,decomposition retarget,binding)
target_precompile_headers(clothbake_core PRIVATE ${common_headers})
target_include_directories(clothbake_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_features(clothbake_core PUBLIC cxx_std_20)
# Inline functions that are compiled into a user's program must round as ours do.
target_compile_options(clothbake_core INTERFACE -ffp-contract=off)
target_link_libraries(clothbake_core
  PUBLIC fmt::fmt glm::glm
  PRIVATE Eigen3::Eigen hwy::hwy OpenMP::OpenMP_CXX Threads::Threads ${STB_LIBRARY} ${XXHASH_LIBRARY})

# Kernels are built only for targets with fused multiply-add and a fixed width, and the portable
# one, so that all of them give the same bits.
target_compile_definitions(clothbake_core PRIVATE
  CLOTHBAKE_FONT="${CLOTHBAKE_FONT}"
  HWY_COMPILE_ALL_ATTAINABLE
  "HWY_DISABLED_TARGETS=~(HWY_AVX2|HWY_AVX3|HWY_NEON|HWY_EMU128|HWY_SCALAR)")

# Eigen would order its sums by the machine's threads and caches.
set_source_files_properties(pack/matrices.cpp binding/screened_poisson.cpp PROPERTIES
  COMPILE_DEFINITIONS "EIGEN_DONT_PARALLELIZE;EIGEN_NO_CPUID" SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)

# Each of these includes itself once for every vector target.
set_source_files_properties(garment/wrap_kernel.cpp collision/contact_kernel.cpp
  collision/proximity_kernel.cpp collision/search_kernel.cpp cloth/limit_kernels.cpp
  cloth/sweep_kernels.cpp pack/product_kernel.cpp skin/skin_kernel.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_installed_library(core)
