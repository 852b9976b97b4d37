add_library(aliquot-kernel INTERFACE)
add_library(aliquot::aliquot ALIAS aliquot-kernel)
target_include_directories(aliquot-kernel INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_compile_features(aliquot-kernel INTERFACE cxx_std_20)
