find_package(fmt REQUIRED)

add_executable(bench-c c_bench.cpp)
target_link_libraries(bench-c PRIVATE aliquot::aliquot aliquot::c_static fmt::fmt)

set(wheel ${CMAKE_CURRENT_BINARY_DIR}/wheel)
add_custom_target(bench-interfaces
    COMMAND bench-c
    COMMAND npm run --silent --prefix ${PROJECT_SOURCE_DIR}/bindings/javascript bench
    COMMAND /usr/bin/python3 -m wheel unpack --dest ${wheel} ${ALIQUOT_PACKAGES}/aliquot-${PROJECT_VERSION}-*.whl
    COMMAND PYTHONPATH=${wheel}/aliquot-${PROJECT_VERSION} /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/python_bench.py
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/command_bench.sh $<TARGET_FILE:aliquot-command>
    DEPENDS npm wheel
    USES_TERMINAL)
