/* Preconditions for `assay auto` in C, and in C++ before C++20. They mean what their namesakes in assay.hpp mean. */
#pragma once

#include <assay/detail/primitives.h>

#define ASSAY_ASSUME(condition) __assay_assume((condition) ? 1 : 0)
#define ASSAY_CAN_READ(pointer) __assay_can_access(pointer, sizeof *(pointer), __alignof__(*(pointer)), 0)
#define ASSAY_CAN_WRITE(pointer) __assay_can_access(pointer, sizeof *(pointer), __alignof__(*(pointer)), 1)
