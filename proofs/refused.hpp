// A refused call writes nothing.
#pragma once

#include "proofs/inputs.hpp"

#include <span>

namespace aliquot::proofs {

// Runs the call on a buffer of arbitrary content.
template <class Part, std::size_t Size, class Call>
void check_refused(Status expected, const Call& call) {
    const auto before = assay::any<std::array<Part, Size>>();
    auto buffer = before;
    assay::check(call(std::span<Part>(buffer)) == expected);
    for (std::size_t place = 0; place < Size; ++place) {
        assay::check(buffer[place] == before[place]);
    }
}

} // namespace aliquot::proofs
