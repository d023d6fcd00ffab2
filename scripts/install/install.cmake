# What `cmake --install` copies, and the two Debian packages that CPack makes of it.
include(CMakePackageConfigHelpers)

set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS clothbake COMPONENT program)
install(FILES ${PROJECT_BINARY_DIR}/clothbake.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1
  COMPONENT program)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/completion.sh RENAME clothbake
  DESTINATION ${share}/bash-completion/completions COMPONENT program)
install(DIRECTORY data/ DESTINATION ${share}/clothbake USE_SOURCE_PERMISSIONS COMPONENT program
  REGEX "/(\\.clothbake|baked|out)$" EXCLUDE)
install(FILES README.md TYPE DOC COMPONENT program)
if(CLOTHBAKE_EDITOR)
  foreach(licence three/LICENSE three-mesh-bvh/LICENSE preact/LICENSE idb-keyval/LICENCE)
    cmake_path(GET licence PARENT_PATH library)
    install(FILES ${PROJECT_BINARY_DIR}/cli/editor/page/node_modules/${licence} RENAME ${library}.txt
      DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences COMPONENT program)
  endforeach()
endif()
install(DIRECTORY docs TYPE DOC COMPONENT program)
# The manual links to the examples as ../data.
file(RELATIVE_PATH data_from_docs ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/clothbake)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
file(CREATE_LINK ${data_from_docs} ${PROJECT_BINARY_DIR}/links/data SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/links/data TYPE DOC COMPONENT program)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/clothbake)
set(released ${PROJECT_BINARY_DIR}/released_headers)
file(GLOB_RECURSE todays_headers CONFIGURE_DEPENDS core/*.h io/*.h)
add_custom_command(OUTPUT ${released}/core/base/error.h
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${released}
    -P ${CMAKE_CURRENT_LIST_DIR}/released_headers.cmake
  DEPENDS ${todays_headers} io/compat/released_headers.txt
    ${CMAKE_CURRENT_LIST_DIR}/released_headers.cmake
  COMMENT "Generating the headers of 0.2.0")
add_custom_target(installable ALL DEPENDS ${released}/core/base/error.h)
add_dependencies(installable clothbake core io)

set(config ${CMAKE_INSTALL_LIBDIR}/cmake/clothbake)
install(TARGETS core io EXPORT clothbake-targets COMPONENT libraries
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${headers})
install(FILES io/api/clothbake.h DESTINATION ${headers} COMPONENT libraries)
install(DIRECTORY ${released}/ DESTINATION ${headers} COMPONENT libraries)
install(EXPORT clothbake-targets NAMESPACE clothbake:: DESTINATION ${config} COMPONENT libraries)
write_basic_package_version_file(clothbake-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/clothbake-config.cmake
  ${PROJECT_BINARY_DIR}/clothbake-config-version.cmake DESTINATION ${config} COMPONENT libraries)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The clothbake project")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME clothbake)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
  "Reads a glTF or FBX, simulates its garments, and writes vertex caches.")
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_NAME libclothbake-dev)
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARIES_DESCRIPTION "The static libraries and headers, for find_package.")
string(JOIN ", " CPACK_DEBIAN_LIBRARIES_PACKAGE_DEPENDS
  libabsl-dev libcsv-dev libpugixml-dev libtinyobjloader-dev liburiparser-dev
  libassimp-dev libdraco-dev libeigen3-dev libfmt-dev libglm-dev libhwy-dev libmeshoptimizer-dev
  libpng-dev libstb-dev libtinyexr-dev libtinygltf-dev libtomlplusplus-dev libxxhash-dev
  nlohmann-json3-dev zlib1g-dev)
include(CPack)
