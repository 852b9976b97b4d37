/* Comes after the user's flags and forced includes, so that none of them can switch an assertion off. */
#undef NDEBUG
#undef _FORTIFY_SOURCE
#undef _GLIBCXX_ASSERTIONS
#define _GLIBCXX_ASSERTIONS 1
#undef _LIBCPP_HARDENING_MODE
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_EXTENSIVE
