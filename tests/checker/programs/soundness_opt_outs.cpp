// What a program can and cannot switch off.
// options: --check-unsigned-wrap
#define NDEBUG
#include <assay/assay.hpp>

#include <cassert>
#include <cstring>

#define UNCHECKED __attribute__((no_sanitize("undefined")))

namespace bits {

UNCHECKED int leading_zeros(unsigned word);
int leading_zeros(unsigned word) { return __builtin_clz(word); }

template <class Count>
[[clang::no_sanitize("integer")]] int shifted(int value, Count count) {
    return value >> count;
}

struct Flag {
    UNCHECKED static bool from(unsigned char byte) {
        bool flag = false;
        std::memcpy(&flag, &byte, 1);
        return flag;
    }
};

[[clang::no_sanitize("integer")]] unsigned hash(unsigned word) { return word * 31; }

} // namespace bits

// expect: builtin_is_checked failed: given zero
ASSAY_PROOF(builtin_is_checked) { bits::leading_zeros(assay::any<unsigned>()); }

// expect: template_is_checked failed: shift
ASSAY_PROOF(template_is_checked) { bits::shifted(1, 1L << 32); }

// expect: method_is_checked failed: invalid value
ASSAY_PROOF(method_is_checked) { bits::Flag::from(assay::any<unsigned char>()); }

// expect: lambda_is_checked failed: given zero
ASSAY_PROOF(lambda_is_checked) {
    [](unsigned word) UNCHECKED { return __builtin_ctz(word); }(assay::any<unsigned>());
}

// expect: wrapping_may_be_meant proved
ASSAY_PROOF(wrapping_may_be_meant) { bits::hash(assay::any<unsigned>()); }

// The source's own NDEBUG is part of the program, so the divisor is never set.
// expect: deleted_assertion_has_no_effect failed: a division is by zero
ASSAY_PROOF(deleted_assertion_has_no_effect) {
    int divisor = 0;
    assert(++divisor);
    assay::check(assay::any<unsigned char>() / divisor >= 0);
}
