# Bundles the page into main.js and main.css, which io/viewer/page.cpp builds into the program.
find_program(NPM npm REQUIRED)

set(folder ${CMAKE_CURRENT_BINARY_DIR})
set(installed ${folder}/node_modules/.package-lock.json)
set(manifests ${CMAKE_CURRENT_SOURCE_DIR}/package.json ${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json)
add_custom_command(OUTPUT ${installed}
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} ${folder}
  COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
  DEPENDS ${manifests}
  COMMENT "Installing the page's libraries")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
add_custom_command(OUTPUT ${folder}/main.js ${folder}/main.css
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${folder}/node_modules ${folder}/node_modules/.bin/esbuild
    ${CMAKE_CURRENT_SOURCE_DIR}/src/main.ts --bundle --minify --target=es2022 --log-level=warning
    --outdir=${folder}
  DEPENDS ${installed} ${sources}
  COMMENT "Bundling the page")
add_custom_target(page DEPENDS ${folder}/main.js ${folder}/main.css)
set(CLOTHBAKE_PAGE ${folder}/main PARENT_SCOPE)
