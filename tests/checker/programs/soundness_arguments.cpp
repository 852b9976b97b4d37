// Arguments of a fixed size, which no bound on containers may cut short.
#include <assay/contracts.hpp>

struct Cell {
    int value;
};

int last_cell(std::span<const Cell, 3> cells) { return cells[2].value; }
int last_of(const int (&values)[3]) { return values[2]; }

// expect: ReadsLastCell proved
ASSAY_CONTRACT(ReadsLastCell, &last_cell, std::span<const Cell, 3> cells) { call.ensures(call() == cells[2].value); }

// expect: ReadsFirstCell failed: postcondition
ASSAY_CONTRACT(ReadsFirstCell, &last_cell, std::span<const Cell, 3> cells) { call.ensures(call() == cells[0].value); }

// expect: ReadsLastValue proved
ASSAY_CONTRACT(ReadsLastValue, &last_of, const int (&values)[3]) { call.ensures(call() == values[2]); }

// expect: ReadsFirstValue failed: postcondition
ASSAY_CONTRACT(ReadsFirstValue, &last_of, const int (&values)[3]) { call.ensures(call() == values[0]); }

// expect: uses_both proved
ASSAY_PROOF(uses_both) {
    assay::use<ReadsLastCell, ReadsLastValue>();
    const int values[3] = {1, 2, 3};
    const auto cells = assay::any<std::array<Cell, 3>>();
    assay::check(last_of(values) == 3 && last_cell(cells) == cells[2].value);
}
