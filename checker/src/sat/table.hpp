// A lookup in a table of constants, as a decision diagram on the index's bits. That is far smaller than a comparison
// for each entry, and a table that is linear, as a CRC's is, comes out as exclusive ors.
#pragma once

#include "sat/circuit.hpp"
#include "term/term.hpp"

#include <optional>

namespace assay {

// index == k1 ? v1 : index == k2 ? v2 : ... : otherwise
struct Table {
    Term index;
    std::vector<std::pair<Integer, Integer>> entries;
    Integer otherwise;
};

// Nothing if the term is not such a chain, or is a short one.
std::optional<Table> as_table(Term term);

// Nothing if the index has too many bits that can vary.
std::optional<std::vector<Bit>> look_up(Circuit& circuit, const Table& table, const std::vector<Bit>& index,
                                        unsigned width);

} // namespace assay
