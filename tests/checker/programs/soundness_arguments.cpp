// Arguments of a fixed size, which no bound on containers may cut short.
#include <assay/contracts.hpp>

struct Cell {
    int value;
};

int last_cell(std::span<const Cell, 3> cells) { return cells[2].value; }
int last_of(const int (&values)[3]) { return values[2]; }

// expect: reads_the_last_cell proved
ASSAY_CONTRACT(reads_the_last_cell, &last_cell, std::span<const Cell, 3> cells) {
    call.ensures(call() == cells[2].value);
}

// expect: reads_the_first_cell failed: postcondition
ASSAY_CONTRACT(reads_the_first_cell, &last_cell, std::span<const Cell, 3> cells) {
    call.ensures(call() == cells[0].value);
}

// expect: reads_the_last_value proved
ASSAY_CONTRACT(reads_the_last_value, &last_of, const int (&values)[3]) { call.ensures(call() == values[2]); }

// expect: reads_the_first_value failed: postcondition
ASSAY_CONTRACT(reads_the_first_value, &last_of, const int (&values)[3]) { call.ensures(call() == values[0]); }

// expect: uses_both proved
ASSAY_PROOF(uses_both) {
    assay::use<reads_the_last_cell, reads_the_last_value>();
    const int values[3] = {1, 2, 3};
    const auto cells = assay::any<std::array<Cell, 3>>();
    assay::check(last_of(values) == 3 && last_cell(cells) == cells[2].value);
}
