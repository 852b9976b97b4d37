#include "csv/number_column.hpp"

#include "text/currency.hpp"
#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace aliquot::cli {
namespace {

const char* name_of(char mark) { return mark == '.' ? "point" : "comma"; }

// Nothing is a thousand per cent of the whole.
bool shows_mark(const WrittenNumber& number) {
    return number.mark != 0 && (!number.mark_may_group || number.unit == "%");
}

} // namespace

NumberColumn::NumberColumn(Table& table, std::optional<char> mark, std::optional<char> fallback)
    : table_(table), mark_(mark.value_or(0)), fallback_(fallback.value_or(0)), mark_source_("--decimal-mark") {}

bool NumberColumn::scan() { return scan_number(table_.cell(table_.wanted_column()), number_); }

void NumberColumn::adopt_mark() {
    mark_ = number_.mark;
    mark_source_ = fmt::format("{} in {}", quote(number_.text), table_.rows().place());
}

void NumberColumn::settle_mark() {
    if (mark_ != 0 || read_ahead_) {
        return;
    }
    read_ahead_ = true;
    table_.rows().remember();
    do {
        if (scan() && shows_mark(number_)) {
            adopt_mark();
        }
    } while (mark_ == 0 && table_.next_row());
    table_.rows().rewind();
    mark_ = mark_ == 0 ? fallback_ : mark_;
}

const WrittenNumber& NumberColumn::read() {
    if (!scan()) {
        if (!is_utf8(number_.text)) {
            refuse("has a sign or a space in an older encoding; save the file as CSV UTF-8");
        }
        refuse(number_.text.empty() ? "is empty; --allow-blank lets such rows through, without parts"
                                    : "is not a number such as 1234.57, -1.234,57 or ($20.00); correct the cell");
    }
    if (number_.has_exponent) {
        refuse(
            "has an exponent, so a spreadsheet may have cut its digits; format the column as a number or as text, "
            "and export the file again");
    }
    if (number_.mark == mark_ || number_.mark == 0) {
        return number_;
    }
    if (mark_ == 0) {
        settle_mark();
        scan();
    }
    if (mark_ != 0 && number_.mark != mark_ && shows_mark(number_)) {
        refuse(fmt::format("needs a decimal {}, but {} sets a decimal {}; write every number the same way",
                           name_of(number_.mark), mark_source_, name_of(mark_)));
    }
    if (mark_ == 0) {
        // Between cells that commas separate, a point before exactly the currency's places is no separator.
        if (number_.mark != '.' || table_.delimiter() != ',' || expected_places_ != 3) {
            refuse(
                fmt::format("may have a decimal {} or a separator of thousands, and no other row tells which; give "
                            "--decimal-mark {} for the first, or --decimal-mark {} for the second",
                            name_of(number_.mark), name_of(number_.mark), name_of(other_mark(number_.mark))));
        }
        adopt_mark();
    }
    if (number_.mark != mark_) {
        number_.mark = mark_;
        number_.places = 0;
    }
    return number_;
}

Amount NumberColumn::read_amount(int places, std::string_view currency) {
    expected_places_ = places;
    if (places > 0 && mark_ == 0) {
        settle_mark(); // The parts of even a whole amount are written with it.
    }
    const WrittenNumber& number = read();
    if (number.unit == "%") {
        refuse("is a percentage, not an amount; check --column");
    }
    if (!number.unit.empty() && !currency.empty() && number.unit != currency && find_currency(number.unit)) {
        refuse(fmt::format("is not in {}; give each row's currency in a column, with --currency-column", currency));
    }
    if (const auto amount = scale_exactly(number, places)) {
        return *amount;
    }
    if (const std::size_t needed = needed_places(number); needed > static_cast<std::size_t>(places)) {
        refuse(
            fmt::format("has digits beyond {} decimal place{}, and nothing is rounded; correct it, or give "
                        "--decimals {}",
                        places, places == 1 ? "" : "s", needed));
    }
    refuse("is outside the range -2^127 to 2^127 - 1 in minor units; check --column and --decimals");
}

void NumberColumn::refuse(std::string_view problem) const {
    throw Refusal(fmt::format("{}: {} {}", table_.place(table_.wanted_column()), quote(number_.text), problem));
}

} // namespace aliquot::cli
