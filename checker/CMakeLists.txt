find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)
find_program(LLVM_CONFIG llvm-config-19 REQUIRED)

# Only the parts of LLVM that are used, statically: loading all of it would double the time of a small run.
function(ask_llvm_config result)
    execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE
                    COMMAND_ERROR_IS_FATAL ANY)
    separate_arguments(answer)
    set(${result} ${answer} PARENT_SCOPE)
endfunction()
ask_llvm_config(llvm_includes --includedir)
ask_llvm_config(llvm_libraries --link-static --libfiles analysis bitreader linker transformutils)
add_library(assay_llvm INTERFACE)
target_include_directories(assay_llvm SYSTEM INTERFACE ${llvm_includes})
target_link_libraries(assay_llvm INTERFACE ${llvm_libraries} z zstd)

# One library for each layer, from the sources of its folder.
function(assay_layer name)
    file(GLOB sources CONFIGURE_DEPENDS src/${name}/*.cpp)
    add_library(assay_${name} STATIC ${sources})
    target_include_directories(assay_${name} PUBLIC src)
    target_link_libraries(assay_${name} PUBLIC ${ARGN})
endfunction()

assay_layer(support ${GMP_LIBRARY} fmt::fmt)
assay_layer(term assay_support)
assay_layer(sat assay_term ${CADICAL_LIBRARY})
assay_layer(integer assay_term)
assay_layer(solve assay_integer assay_sat)
assay_layer(ir assay_term)
assay_layer(frontend assay_ir assay_llvm)
target_include_directories(assay_frontend PRIVATE plugin)
assay_layer(exec assay_ir)
assay_layer(verify assay_exec assay_solve nlohmann_json::nlohmann_json)

file(GLOB command_sources CONFIGURE_DEPENDS src/command/*.cpp)
add_executable(assay ${command_sources})
target_link_libraries(assay PRIVATE assay_frontend assay_verify CLI11::CLI11)
target_link_options(assay PRIVATE -Wl,--gc-sections)
target_compile_definitions(assay PRIVATE ASSAY_VERSION="${PROJECT_VERSION}")

# assay finds its headers, its runtime and its plugin in ../share/assay, seen from the program.
set(ASSAY_RESOURCES ${PROJECT_BINARY_DIR}/share/assay)
foreach(header assay.hpp cbmc.h checked.h replay.hpp)
    configure_file(include/assay/${header} ${ASSAY_RESOURCES}/include/assay/${header} COPYONLY)
endforeach()
add_subdirectory(runtime)

# clang supplies every symbol of the plugin as it loads it.
add_library(assay_plugin MODULE plugin/plugin.cpp)
target_include_directories(assay_plugin SYSTEM PRIVATE ${llvm_includes})
set_target_properties(assay_plugin PROPERTIES PREFIX "" OUTPUT_NAME plugin LIBRARY_OUTPUT_DIRECTORY ${ASSAY_RESOURCES})
add_dependencies(assay assay_runtime assay_plugin)
