# Bundles the page into main.js and main.css, which io/viewer/page_files.cpp builds into the program.
find_program(NPM npm REQUIRED)

set(folder ${CMAKE_CURRENT_BINARY_DIR})
set(installed ${folder}/node_modules/.package-lock.json)
set(manifests ${CMAKE_CURRENT_SOURCE_DIR}/package.json ${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json)
add_custom_command(OUTPUT ${installed}
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} ${folder}
  COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
  DEPENDS ${manifests}
  COMMENT "Installing the page's libraries")

# The sources are copied, or esbuild would prefer the libraries that the lint installs beside them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
set(tsconfig ${CMAKE_CURRENT_SOURCE_DIR}/tsconfig.json)
add_custom_command(OUTPUT ${folder}/main.js ${folder}/main.css
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}/src
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/src ${folder}/src
  COMMAND ${CMAKE_COMMAND} -E copy ${tsconfig} ${folder}
  COMMAND ${folder}/node_modules/.bin/esbuild ${folder}/src/main.ts --bundle --minify --target=es2022
    --log-level=warning --outdir=${folder}
  DEPENDS ${installed} ${sources} ${tsconfig}
  COMMENT "Bundling the page")
add_custom_target(page DEPENDS ${folder}/main.js ${folder}/main.css)
set(CLOTHBAKE_PAGE ${folder}/main PARENT_SCOPE)
