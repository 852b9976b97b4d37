include(${CMAKE_CURRENT_LIST_DIR}/aliquot-targets.cmake)
