find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_executable(aliquot-command line_reader.cpp main.cpp parse.cpp split_command.cpp)
# std::from_chars reads 128-bit integers only with the GNU extensions on.
set_target_properties(aliquot-command PROPERTIES OUTPUT_NAME aliquot CXX_EXTENSIONS ON)
target_compile_definitions(aliquot-command PRIVATE ALIQUOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(aliquot-command PRIVATE aliquot::aliquot CLI11::CLI11 fmt::fmt)
