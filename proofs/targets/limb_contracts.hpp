// The double-word product and quotient, where the compiler has no 128-bit integer. Each is proved to give what such
// an integer would. Included first, this makes every harness of a file use that in place of their code.
#pragma once

#include <aliquot/aliquot.hpp>
#include <assay/loops.hpp>

// NOLINTBEGIN(readability-identifier-naming): a contract is a type, but is named as its result is.
namespace aliquot::proofs {

// This is uint64_t on the Cortex-M4. On x86-64 it is another type, which the kernel has no double for either.
using Limb = unsigned long long;
using Limbs = detail::TwoWords<Limb>;
using Joined = unsigned _BitInt(128);

inline Joined joined(Limbs limbs) { return Joined{limbs.high} << 64 | limbs.low; }

ASSAY_CONTRACT(contract_multiply_add, &detail::multiply_add<Limb>, Limb a, Limb b, Limb c, Limb d) {
    const Joined sum = Joined{a} * b + c + d;
    call.gives(Limbs{static_cast<Limb>(sum >> 64), static_cast<Limb>(sum)});
}

// After `bit` rounds, the low limb holds the dividend's unused bits above that many bits of the quotient, and
// quotient * divisor + high is the number that the used bits make.
ASSAY_LOOP(dividing, "divide_long", 1, Limbs& dividend, Limb& divisor, int& bit) {
    const Limbs start = loop.on_entry(dividend);
    loop.writes(dividend);
    loop.decreases(64 - bit);
    loop.by_cases(bit, 64);
    loop.invariant(bit >= 0 && bit <= 64);
    const Joined used = Joined{1} << bit;
    const Joined unused = Joined{1} << (64 - bit);
    loop.invariant(dividend.high < divisor);
    loop.invariant(dividend.low / used == start.low % unused);
    loop.invariant(dividend.low % used * divisor + dividend.high == start.high * used + start.low / unused);
}

ASSAY_CONTRACT(contract_divide_long, &detail::divide_long<Limb>, Limbs dividend, Limb divisor) {
    assay::use<dividing>();
    call.expects(dividend.high < divisor);
    const Joined quotient = joined(dividend) / divisor;
    call.gives(detail::Divided<Limb, Limb>{static_cast<Limb>(quotient),
                                           static_cast<Limb>(joined(dividend) - quotient * divisor)});
}

} // namespace aliquot::proofs
// NOLINTEND(readability-identifier-naming)

#undef ASSAY_PROOF
#define ASSAY_PROOF(name)                                                                                  \
    static void name##_body();                                                                             \
    ASSAY_HARNESS(name, #name, "proof") {                                                                  \
        ::assay::use<::aliquot::proofs::contract_multiply_add, ::aliquot::proofs::contract_divide_long>(); \
        name##_body();                                                                                     \
    }                                                                                                      \
    static void name##_body()
