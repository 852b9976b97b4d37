#pragma once

#include "csv/table.hpp"
#include "text/number.hpp"

#include <aliquot/amount.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace aliquot::cli {

// Reads the numbers of a table's wanted column under one decimal mark: the first that a number shows beyond doubt.
// Refusals name the row and the column. A read voids earlier views into the current row.
class NumberColumn {
public:
    // `mark` binds every number. `fallback` counts only where no number shows a mark.
    NumberColumn(Table& table, std::optional<char> mark, std::optional<char> fallback = std::nullopt);

    // The current row's number, in the form that it has under the column's mark.
    const WrittenNumber& read();

    // The current row's number in minor units. A sign beside it must fit `currency`, unless that is empty.
    Amount read_amount(int places, std::string_view currency);

    // The same with no checks, and no effect on later rows.
    std::optional<Amount> guess_amount(int places);

    // Whether the current row's cell is empty, or a dash that says so.
    [[nodiscard]] bool is_blank() const;

    // A point, where nothing says otherwise.
    [[nodiscard]] char mark() const { return mark_ == 0 ? '.' : mark_; }

    // The problem, after the place and the text of the current cell.
    [[nodiscard]] std::string describe(std::string_view problem) const;
    [[noreturn]] void refuse(std::string_view problem) const;

private:
    // Reads ahead, if that is still to do, until a number settles the mark or the table ends.
    // The table is then back on its current row.
    void settle_mark();
    bool scan();
    [[noreturn]] void refuse_unreadable() const;
    void adopt_mark();
    void apply_mark();

    Table& table_;
    WrittenNumber number_;
    char mark_;
    char fallback_;
    std::string mark_source_;
    bool read_ahead_ = false;
    int expected_places_ = 0;
};

} // namespace aliquot::cli
