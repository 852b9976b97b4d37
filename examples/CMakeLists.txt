# Builds NAME.cpp, and tests that it prints exactly the lines that follow.
function(add_example name)
    string(REPLACE _ - program example-${name})
    string(CONCAT output ${ARGN})
    add_executable(${program} ${name}.cpp)
    target_link_libraries(${program} PRIVATE aliquot::aliquot)
    add_test(NAME example.${name} COMMAND ${program})
    set_tests_properties(example.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${output}$")
endfunction()

add_example(split_payment "33 33 34\n")
add_example(marketplace
    "paid: processor 320 platform 968 courier 872 potter 5227 weaver 2614\n"
    "returned: processor 80 platform 242 courier 218 potter 1307 weaver 653\n"
    "returned: processor 240 platform 726 courier 654 potter 3919 weaver 1961\n"
    "returned: potter 1\n")
add_example(royalties
    "1: 2 1 0\n"
    "10: 21 8 1\n"
    "100000: 210000 75000 15000\n")

add_custom_target(sample
    COMMAND sh -c [["$0" split --shares 7000,2500,500 < payments.txt]] $<TARGET_FILE:aliquot-command>
    COMMENT "aliquot split --shares 7000,2500,500 < examples/payments.txt"
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS aliquot-command
    USES_TERMINAL VERBATIM)
