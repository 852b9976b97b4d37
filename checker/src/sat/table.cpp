#include "sat/table.hpp"

#include <algorithm>
#include <ranges>

namespace assay {
namespace {

constexpr std::size_t fewest_entries = 15;
constexpr std::size_t most_index_bits = 12;

// The last selector chooses between the two halves of the column.
Bit decide(Circuit& circuit, std::span<const char> column, std::span<const Bit> selectors) {
    if (selectors.empty()) return column.front() != 0 ? Circuit::one : Circuit::zero;
    const auto rest = selectors.first(selectors.size() - 1);
    const Bit low = decide(circuit, column.first(column.size() / 2), rest);
    return circuit.select(selectors.back(), decide(circuit, column.last(column.size() / 2), rest), low);
}

} // namespace

std::optional<Table> as_table(Term term) {
    Table table{term->op == Op::ite ? tested_value(term->operand[0]) : nullptr, {}, 0};
    if (table.index == nullptr) return std::nullopt;
    for (; term->op == Op::ite && tested_value(term->operand[0]) == table.index && term->operand[1]->is_constant();
         term = term->operand[2]) {
        table.entries.emplace_back(term->operand[0]->operand[1]->value(), term->operand[1]->value());
    }
    if (!term->is_constant() || table.entries.size() < fewest_entries) return std::nullopt;
    table.otherwise = term->value();
    return table;
}

std::optional<std::vector<Bit>> look_up(Circuit& circuit, const Table& table, const std::vector<Bit>& index,
                                        unsigned width) {
    std::vector<Bit> selectors = index;
    std::erase_if(selectors, [](Bit bit) { return bit == Circuit::zero || bit == Circuit::one; });
    if (selectors.size() > most_index_bits) return std::nullopt;
    std::vector<Integer> rows(std::size_t{1} << selectors.size(), table.otherwise);
    for (const auto& [key, value] : std::views::reverse(table.entries)) {
        std::size_t row = 0;
        bool is_possible = true;
        for (auto place = unsigned(index.size()); place-- > 0;) {
            if (index[place] == Circuit::zero || index[place] == Circuit::one) {
                is_possible = is_possible && key.bit(place) == (index[place] == Circuit::one);
            } else {
                row = 2 * row + (key.bit(place) ? 1 : 0);
            }
        }
        if (is_possible) rows[row] = value;
    }
    std::vector<Bit> bits(width);
    std::vector<char> column(rows.size());
    for (unsigned place = 0; place < width; ++place) {
        std::ranges::transform(rows, column.begin(), [place](const Integer& value) { return char(value.bit(place)); });
        bits[place] = decide(circuit, column, selectors);
    }
    return bits;
}

} // namespace assay
