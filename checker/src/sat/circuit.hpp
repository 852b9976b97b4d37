// Logic gates as clauses. Equal gates are made once, and constant inputs are folded away.
#pragma once

#include "support/hash.hpp"

#include <tsl/robin_map.h>

#include <array>
#include <initializer_list>
#include <numeric>
#include <unordered_map>
#include <utility>
#include <vector>

namespace assay {

// A DIMACS literal: a variable's number, or its negative for the complement.
using Bit = int;

class Circuit {
public:
    static constexpr Bit one = 1;
    static constexpr Bit zero = -1;

    Circuit() { require(one); }

    Bit input() { return ++variables_; }
    Bit both(Bit a, Bit b);
    Bit either(Bit a, Bit b) { return -both(-a, -b); }
    Bit differ(Bit a, Bit b);
    Bit select(Bit condition, Bit then, Bit otherwise);
    Bit majority(Bit a, Bit b, Bit c);
    void require(Bit bit) { add_clause({bit}); }

    int variables() const { return variables_; }
    // The clauses made since the last call, each ended by a zero.
    std::vector<Bit> take_clauses() { return std::exchange(clauses_, {}); }

private:
    enum class Kind : unsigned char { both, differ, select, majority };
    struct Gate {
        Kind kind;
        std::array<Bit, 3> inputs;
        bool operator==(const Gate&) const = default;
        std::size_t hash() const {
            return mix_hash(mix_hash(mix_hash(std::size_t(kind) << 40, inputs[0]), inputs[1]), inputs[2]);
        }
    };

    // The variables whose exclusive or something is, in rising order.
    struct Parity {
        std::vector<Bit> variables;
        bool operator==(const Parity&) const = default;
        std::size_t hash() const {
            return std::accumulate(variables.begin(), variables.end(), std::size_t{0}, mix_hash);
        }
    };

    Bit output_of(const Gate& gate);
    void add_clause(std::initializer_list<Bit> clause);

    int variables_ = 1;
    std::vector<Bit> clauses_;
    tsl::robin_map<Gate, Bit, MemberHash> gates_;
    // Exclusive ors of the same variables are one gate, in whatever order they were combined.
    std::unordered_map<Parity, Bit, MemberHash> by_parity_;
    // By variable; null for one that is no such gate.
    std::vector<const Parity*> parity_of_;
};

} // namespace assay
