// Arbitrary weights, and the kernel's two ways to split by them.
#pragma once

#include "proofs/inputs.hpp"
#include "reference/rules.hpp"

#include <limits>

namespace aliquot::proofs {

using reference::Natural;
using reference::Naturals;
using reference::Wide;

template <class Value>
Natural magnitude(Value value) {
    return value < 0 ? -Natural(value) : Natural(value);
}

// In two's complement, to be compared with a part that is extended by its sign.
template <class Value>
Natural with_sign_of(Value value, Natural size) {
    return value < 0 ? -size : size;
}

template <class Value, std::size_t Count>
Naturals<Count> naturals(const std::array<Value, Count>& values) {
    Naturals<Count> wide;
    for (std::size_t index = 0; index < Count; ++index) {
        wide[index] = values[index];
    }
    return wide;
}

// Every list whose sum fits 64 bits and is not zero.
template <std::size_t Count>
std::array<std::uint64_t, Count> any_weights() {
    const auto list = assay::any<std::array<std::uint64_t, Count>>();
    assay::assume(reference::total(naturals(list)) != 0);
    assay::assume(reference::total(naturals(list)) <= std::numeric_limits<std::uint64_t>::max());
    return list;
}

// The same, with a Plan or a WeightsView of it.
template <class Splitter, Rule Chosen, std::size_t Count>
class AnyWeights {
public:
    static constexpr std::size_t part_count = reference::part_count(Chosen, Count);

    AnyWeights() = default;
    AnyWeights(const AnyWeights&) = delete;

    const std::array<std::uint64_t, Count> list = any_weights<Count>();
    const Naturals<Count> weights = naturals(list);
    const Splitter splitter = make();

    template <class Part>
    std::array<Part, part_count> split(Part amount) const {
        std::array<Part, part_count> parts; // Left undefined, so that a part that is not written fails the proof.
        assay::check(splitter.split(amount, parts) == Status::ok);
        return parts;
    }

private:
    Splitter make() const {
        const auto made = Splitter::from_weights(list, Chosen);
        assay::check(made.status() == Status::ok);
        return *made;
    }
};

} // namespace aliquot::proofs
