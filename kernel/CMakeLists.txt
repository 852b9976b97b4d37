include(GNUInstallDirs)

add_library(aliquot-kernel INTERFACE)
add_library(aliquot::aliquot ALIAS aliquot-kernel)
set_target_properties(aliquot-kernel PROPERTIES EXPORT_NAME aliquot)
set(includes $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(aliquot-kernel INTERFACE ${includes})
target_compile_features(aliquot-kernel INTERFACE cxx_std_20)

# The C library needs nothing of the C++ runtime. A project that adds this one builds it only by linking it.
file(STRINGS c/flags.txt c_flags)
add_library(aliquot-c-objects OBJECT EXCLUDE_FROM_ALL c/aliquot.cpp)
target_link_libraries(aliquot-c-objects PRIVATE aliquot-kernel)
# g++ would mark the kernel's tables as unique symbols, which objcopy cannot hide.
target_compile_options(aliquot-c-objects PRIVATE ${c_flags} $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
set_target_properties(aliquot-c-objects PROPERTIES POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF)

function(aliquot_c_library name kind)
    add_library(aliquot-${name} ${kind} $<TARGET_OBJECTS:aliquot-c-objects>)
    add_library(aliquot::${name} ALIAS aliquot-${name})
    target_include_directories(aliquot-${name} INTERFACE ${includes})
    set_target_properties(aliquot-${name} PROPERTIES
        EXPORT_NAME ${name} OUTPUT_NAME aliquot LINKER_LANGUAGE CXX EXCLUDE_FROM_ALL $<NOT:$<BOOL:${ALIQUOT_INSTALL}>>)
endfunction()

aliquot_c_library(c_static STATIC)
set(libraries aliquot-kernel aliquot-c_static)
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
    aliquot_c_library(c SHARED)
    list(APPEND libraries aliquot-c)
    # The soname changes only when a call or a type does.
    set_target_properties(aliquot-c PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # Neither library shows the kernel's inline functions, which a linker would mix with another version's.
    target_link_options(aliquot-c PRIVATE LINKER:--as-needed,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map)
    add_custom_command(TARGET aliquot-c_static POST_BUILD
        COMMAND ${CMAKE_OBJCOPY} --remove-section=.group --wildcard --keep-global-symbol=aliquot_*
                $<TARGET_FILE:aliquot-c_static>
        VERBATIM)
endif()

if(NOT ALIQUOT_INSTALL)
    return()
endif()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.hpp)
set(single_header ${PROJECT_BINARY_DIR}/single/aliquot/aliquot.hpp)
add_custom_command(OUTPUT ${single_header}
    COMMAND ${CMAKE_COMMAND} -DINCLUDE=${CMAKE_CURRENT_SOURCE_DIR}/include -DOUTPUT=${single_header}
            -DVERSION=${PROJECT_VERSION} -P ${PROJECT_SOURCE_DIR}/cmake/single_header.cmake
    DEPENDS ${headers} ${PROJECT_SOURCE_DIR}/cmake/single_header.cmake
    VERBATIM)
add_custom_target(single-header ALL DEPENDS ${single_header})

install(DIRECTORY include/ TYPE INCLUDE)
install(FILES ${single_header} DESTINATION ${CMAKE_INSTALL_DATADIR}/aliquot)
install(TARGETS ${libraries} EXPORT aliquot)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/aliquot)
write_basic_package_version_file(aliquot-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT aliquot NAMESPACE aliquot:: FILE aliquot-targets.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_SOURCE_DIR}/cmake/aliquot-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/aliquot-config-version.cmake
        DESTINATION ${package_folder})

# Paths start from the .pc file itself, so that a tarball works wherever it is unpacked.
function(aliquot_pkg_config name description libs)
    file(RELATIVE_PATH to_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(${PROJECT_SOURCE_DIR}/cmake/aliquot.pc.in ${name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
aliquot_pkg_config(aliquot "C++20 headers that split money to the last unit" "")
aliquot_pkg_config(aliquot-c "A C library that splits money to the last unit" [[-L${pcfiledir}/.. -laliquot]])
