# For find_package(assay), which looks beside each folder of the PATH.
include(${CMAKE_CURRENT_LIST_DIR}/AssayProofs.cmake)
