# The library's own source is compiled again here, so that the sanitizers see into it.
file(STRINGS ${PROJECT_SOURCE_DIR}/kernel/c/flags.txt c_flags)
add_library(c-sanitized OBJECT ${PROJECT_SOURCE_DIR}/kernel/c/aliquot.cpp)
target_compile_options(c-sanitized PRIVATE ${c_flags} -O0 -fsanitize=address,undefined -fno-sanitize-recover=all)
target_link_options(c-sanitized INTERFACE -fsanitize=address,undefined)
target_link_libraries(c-sanitized PUBLIC aliquot::aliquot)
set_target_properties(c-sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(c-tests calls_test.c constants.cpp)
target_link_libraries(c-tests PRIVATE c-sanitized)
set_target_properties(c-tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
add_test(NAME c.calls COMMAND c-tests)
