add_executable(example-split-payment split_payment.cpp)
target_link_libraries(example-split-payment PRIVATE aliquot::aliquot)
add_test(NAME example.split_payment COMMAND example-split-payment)
set_tests_properties(example.split_payment PROPERTIES PASS_REGULAR_EXPRESSION "^33 33 34\n$")

add_custom_target(sample
    COMMAND sh -c [["$0" split --shares 7000,2500,500 < payments.txt]] $<TARGET_FILE:aliquot-command>
    COMMENT "aliquot split --shares 7000,2500,500 < examples/payments.txt"
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS aliquot-command
    USES_TERMINAL VERBATIM)
