#pragma once

#include "csv/table.hpp"
#include "io/output.hpp"
#include "split/splitter.hpp"
#include "text/currency.hpp"

#include <optional>
#include <string>

namespace aliquot::cli {

// What to do with a row that seems to be the total of others.
enum class TotalsRow { refuse, skip, split };

struct TableOptions {
    std::string path;
    std::string column = "amount";
    Layout layout;
    std::optional<int> decimals;
    std::optional<Currency> currency;
    std::optional<std::string> currency_column;
    bool allow_blank = false;
    TotalsRow totals_row = TotalsRow::refuse;
    bool quiet = false;
};

// Writes a table again with a column for each part, and finishes the output. Progress and totals go to standard error.
void split_table(Splitter& splitter, const TableOptions& options, const Notation& notation, Output& output);

} // namespace aliquot::cli
