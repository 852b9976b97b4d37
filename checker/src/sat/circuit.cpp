#include "sat/circuit.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

namespace assay {
namespace {

constexpr std::size_t widest_parity = 64;

} // namespace

void Circuit::add_clause(std::initializer_list<Bit> clause) {
    clauses_.insert(clauses_.end(), clause);
    clauses_.push_back(0);
}

Bit Circuit::output_of(const Gate& gate) {
    const auto [entry, is_new] = gates_.try_emplace(gate);
    if (!is_new) return entry->second;
    const Bit out = entry.value() = input();
    const auto [a, b, c] = gate.inputs;
    if (gate.kind == Kind::both) {
        add_clause({-out, a});
        add_clause({-out, b});
        add_clause({out, -a, -b});
        return out;
    }
    for (const int sign : {1, -1}) {
        if (gate.kind == Kind::differ) {
            add_clause({-out, sign * a, sign * b});
            add_clause({out, -sign * a, sign * b});
        } else {
            const Bit second = gate.kind == Kind::select ? a : sign * a;
            const Bit first = gate.kind == Kind::select ? -a : sign * a;
            add_clause({-sign * out, first, sign * b});
            add_clause({-sign * out, second, sign * c});
            add_clause({-sign * out, sign * b, sign * c});
        }
    }
    return out;
}

Bit Circuit::both(Bit a, Bit b) {
    if (a == zero || b == zero || a == -b) return zero;
    if (a == one || a == b) return b;
    if (b == one) return a;
    return output_of({Kind::both, {std::min(a, b), std::max(a, b), 0}});
}

Bit Circuit::differ(Bit a, Bit b) {
    if (a < 0) return -differ(-a, b);
    if (b < 0) return -differ(a, -b);
    if (a == b) return zero;
    if (a > b) std::swap(a, b);
    if (a == one) return -b;
    const auto variables_of = [this](const Bit& bit) {
        const Parity* known = std::size_t(bit) < parity_of_.size() ? parity_of_[bit] : nullptr;
        return known != nullptr ? std::span<const Bit>(known->variables) : std::span(&bit, 1);
    };
    Parity parity;
    parity.variables.reserve(variables_of(a).size() + variables_of(b).size());
    std::ranges::set_symmetric_difference(variables_of(a), variables_of(b), std::back_inserter(parity.variables));
    if (parity.variables.size() == 1) return parity.variables.front();
    if (parity.variables.size() > widest_parity) return output_of({Kind::differ, {a, b, 0}});
    const auto [entry, is_new] = by_parity_.try_emplace(std::move(parity));
    if (!is_new) return entry->second;
    entry->second = output_of({Kind::differ, {a, b, 0}});
    parity_of_.resize(variables_ + 1);
    parity_of_[entry->second] = &entry->first;
    return entry->second;
}

Bit Circuit::select(Bit condition, Bit then, Bit otherwise) {
    if (condition < 0) return select(-condition, otherwise, then);
    if (condition == one || then == otherwise) return then;
    if (then == -otherwise) return differ(condition, otherwise);
    if (then < 0) return -select(condition, -then, -otherwise);
    if (then == one || then == condition) return either(condition, otherwise);
    if (otherwise == zero || otherwise == condition) return both(condition, then);
    if (otherwise == one || otherwise == -condition) return either(-condition, then);
    return output_of({Kind::select, {condition, then, otherwise}});
}

Bit Circuit::majority(Bit a, Bit b, Bit c) {
    std::array<Bit, 3> sorted{a, b, c};
    std::ranges::sort(sorted, {}, [](Bit bit) { return std::abs(bit); });
    const auto [x, y, z] = sorted;
    if (x < 0) return -majority(-x, -y, -z);
    if (x == y || y == z) return y;
    if (x == -y) return z;
    if (y == -z) return x;
    return x == one ? either(y, z) : output_of({Kind::majority, sorted});
}

} // namespace assay
