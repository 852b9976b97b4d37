# Installs the commands beside the library, and packs it all. The parent sets `programs`.
include(GNUInstallDirs)

set(help ${CMAKE_CURRENT_BINARY_DIR}/share)
foreach(program IN LISTS programs)
    string(REPLACE -command "" name ${program})
    add_custom_command(OUTPUT ${help}/man/man1/${name}.1.gz
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/write-help $<TARGET_FILE:${program}> ${help}
        DEPENDS ${program} write-help completion.awk
        VERBATIM)
    add_custom_target(${name}-manuals ALL DEPENDS ${help}/man/man1/${name}.1.gz)
endforeach()

install(TARGETS ${programs})
install(DIRECTORY ${help}/ TYPE DATA)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/aliquot)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${docs})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${docs})
if(ALIQUOT_BUILD_CHECKER)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/share/assay DESTINATION share) # assay looks in ../share from itself.
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME aliquot)
set(CPACK_PACKAGE_CONTACT "The Aliquot developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Splits money to the last unit, and proves C++ code")
set(CPACK_PACKAGE_DESCRIPTION "The C++ headers, the C library, the aliquot command and the assay model checker.")
set(CPACK_PACKAGE_DIRECTORY ${ALIQUOT_PACKAGES})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-19, libclang-rt-19-dev") # Only assay needs them.
include(CPack)
