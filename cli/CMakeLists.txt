find_package(Boost REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# What reads users' text. The fuzzer compiles these again, with its own instruments.
add_library(aliquot-parsers INTERFACE)
target_sources(aliquot-parsers INTERFACE
    csv/number_column.cpp csv/row_reader.cpp csv/table.cpp csv/table_writer.cpp
    io/input.cpp io/line_reader.cpp io/output.cpp io/recoder.cpp io/source.cpp
    split/plan_file.cpp split/recipients.cpp
    text/currency.cpp text/number.cpp text/text.cpp)
target_include_directories(aliquot-parsers INTERFACE .)
target_link_libraries(aliquot-parsers INTERFACE aliquot::aliquot fmt::fmt nlohmann_json::nlohmann_json ${CSV_LIBRARY})

add_executable(aliquot-command
    csv/total_rows.cpp csv/totals.cpp
    split/reasons.cpp split/recipients_file.cpp split/splitters.cpp split/tree_splitter.cpp
    text/columns.cpp
    main.cpp request.cpp split_amounts.cpp split_table.cpp)
set_target_properties(aliquot-command PROPERTIES OUTPUT_NAME aliquot)
target_compile_definitions(aliquot-command PRIVATE ALIQUOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(aliquot-command PRIVATE aliquot-parsers Boost::headers CLI11::CLI11)
