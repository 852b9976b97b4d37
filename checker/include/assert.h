/* Stands in front of the C library's header, so that a `#define NDEBUG` in the source deletes no assertion. */
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include_next <assert.h>
#pragma pop_macro("NDEBUG")
