// Equality that looks at every element. The `==` of an array stops at the first difference, and the checker would have
// to carry a path for each.
#pragma once

#include "model/ledger.hpp"

#include <type_traits>

namespace aliquot::proofs {

// The bindings name every member, so that a new one cannot be left out.
template <class T>
bool same(const T& a, const T& b) {
    if constexpr (std::is_same_v<T, model::Ledger>) {
        const auto& [books, splits] = a;
        return same(books, b.books) && same(splits, b.splits);
    } else if constexpr (std::is_same_v<T, model::Books>) {
        const auto& [balances, custody, fees] = a;
        return same(balances, b.balances) && custody == b.custody && fees == b.fees;
    } else if constexpr (std::is_same_v<T, model::Split>) {
        const auto& [size, shares, recipients] = a;
        return size == b.size && same(shares, b.shares) && same(recipients, b.recipients);
    } else if constexpr (requires { a.size(); }) {
        bool holds = true;
        for (std::size_t index = 0; index < a.size(); ++index) {
            holds &= same(a[index], b[index]);
        }
        return holds;
    } else {
        return a == b;
    }
}

} // namespace aliquot::proofs
