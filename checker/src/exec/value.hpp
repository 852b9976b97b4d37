// A word in a register or in memory, and which of its bits were never written.
#pragma once

#include "support/hash.hpp"
#include "term/terms.hpp"

namespace assay {

struct Value {
    // Meaningless where uninitialised. Every use that could tell is a fault.
    Term bits = nullptr;
    // A mask of the uninitialised bits, or null if there are none.
    Term undefined = nullptr;

    static Value with_mask(Term bits, Term mask) { return {bits, mask->is_zero() ? nullptr : mask}; }
    static Value uninitialised(Terms& terms, unsigned width) {
        return {terms.constant(width, 0), terms.constant(width, -1)};
    }

    unsigned width() const { return bits->width; }
    Term mask(Terms& terms) const { return undefined != nullptr ? undefined : terms.constant(width(), 0); }
    bool is_uninitialised() const { return undefined != nullptr && undefined->is_all_ones(); }
    bool operator==(const Value&) const = default;
};

// Zero for a value that is not a pointer.
inline std::size_t pointer_hash(std::size_t place, const Value& value) {
    return value.bits != nullptr && value.bits->has_address ? mix_hash(mix_hash(1, place), value.bits->id) : 0;
}

inline Value choose(Terms& terms, Term condition, const Value& then, const Value& otherwise) {
    if (then == otherwise) return then;
    const Term bits = then.is_uninitialised()        ? otherwise.bits
                      : otherwise.is_uninitialised() ? then.bits
                                                     : terms.ite(condition, then.bits, otherwise.bits);
    if (then.undefined == otherwise.undefined) return {bits, then.undefined};
    return Value::with_mask(bits, terms.ite(condition, then.mask(terms), otherwise.mask(terms)));
}

inline Value bytes_of(Terms& terms, const Value& value, std::uint64_t first, std::uint64_t count) {
    const auto cut = [&](Term word) { return terms.extract(word, unsigned(first * 8), unsigned(count * 8)); };
    return value.undefined != nullptr ? Value::with_mask(cut(value.bits), cut(value.undefined))
                                      : Value{cut(value.bits)};
}

// Little-endian. `low` may be empty.
inline Value append_bytes(Terms& terms, const Value& low, const Value& high) {
    if (low.bits == nullptr) return high;
    const Term bits = terms.concat(high.bits, low.bits);
    if (low.undefined == nullptr && high.undefined == nullptr) return {bits};
    return {bits, terms.concat(high.mask(terms), low.mask(terms))};
}

} // namespace assay
