# Neither package is part of the default build, since each needs tools of its own.
file(GLOB_RECURSE wheel_sources CONFIGURE_DEPENDS python/* ${PROJECT_SOURCE_DIR}/kernel/*)
add_custom_command(OUTPUT ${ALIQUOT_PACKAGES}/.wheel-built
    COMMAND ${PROJECT_SOURCE_DIR}/packaging/build-wheel ${ALIQUOT_PACKAGES}
    COMMAND ${CMAKE_COMMAND} -E touch ${ALIQUOT_PACKAGES}/.wheel-built
    DEPENDS ${wheel_sources} ${PROJECT_SOURCE_DIR}/CMakeLists.txt
    VERBATIM)
add_custom_target(wheel DEPENDS ${ALIQUOT_PACKAGES}/.wheel-built)

set(javascript ${CMAKE_CURRENT_SOURCE_DIR}/javascript)
add_custom_command(OUTPUT ${javascript}/node_modules/.package-lock.json
    COMMAND npm ci --no-audit --no-fund
    DEPENDS ${javascript}/package-lock.json
    WORKING_DIRECTORY ${javascript})
add_custom_target(npm-tools DEPENDS ${javascript}/node_modules/.package-lock.json)
add_custom_target(npm
    COMMAND ${CMAKE_COMMAND} -E make_directory ${ALIQUOT_PACKAGES}
    COMMAND npm pack --loglevel warn --pack-destination ${ALIQUOT_PACKAGES}
    DEPENDS npm-tools
    WORKING_DIRECTORY ${javascript}
    VERBATIM)

add_custom_target(test-bindings
    COMMAND bash ${PROJECT_SOURCE_DIR}/tests/packaging/wheel_test.sh ${ALIQUOT_PACKAGES} ${PROJECT_VERSION}
    COMMAND bash ${PROJECT_SOURCE_DIR}/tests/packaging/npm_test.sh ${ALIQUOT_PACKAGES} ${PROJECT_VERSION}
    DEPENDS npm wheel
    USES_TERMINAL VERBATIM)
