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

bool NumberColumn::scan() {
    const std::string_view text = table_.cell(table_.wanted_column());
    return scan_number(text, number_) || (is_accounting_zero(text) && scan_number("0", number_));
}

bool NumberColumn::is_blank() const {
    const std::string_view text = trim(table_.cell(table_.wanted_column()));
    return text.empty() || text == "-";
}

void NumberColumn::refuse_unreadable() const {
    if (!is_utf8(number_.text)) {
        refuse("is not UTF-8; give the file's encoding, such as --encoding windows-1252 for Excel's plain CSV");
    }
    if (has_dash_for_places(number_.text)) {
        refuse("has a dash that may mean a round amount or a minus; write zeros in its place, and any minus in front");
    }
    refuse(is_blank() ? "is no amount; --allow-blank lets such rows through, without parts"
                      : "is not a number such as 1234.57, -1.234,57 or ($20.00); correct the cell");
}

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
        refuse_unreadable();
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
    apply_mark();
    return number_;
}

// The other mark separates thousands.
void NumberColumn::apply_mark() {
    if (number_.mark != mark_) {
        number_.mark = mark_;
        number_.places = 0;
    }
}

std::optional<Amount> NumberColumn::guess_amount(int places) {
    if (!scan()) {
        return std::nullopt;
    }
    if (!shows_mark(number_)) {
        apply_mark();
    }
    return scale_exactly(number_, places);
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
    if (!number.unit.empty() && !currency.empty() && !may_stand_for(number.unit, currency)) {
        refuse(fmt::format("is not in {}; give each row's currency in a column, with --currency-column", currency));
    }
    if (const auto amount = scale_exactly(number, places)) {
        return *amount;
    }
    if (const std::size_t needed = needed_places(number); needed > static_cast<std::size_t>(places)) {
        refuse(
            fmt::format("has digits beyond {}, and nothing is rounded; correct it, or give "
                        "--decimals {}",
                        count_of(static_cast<std::size_t>(places), "decimal place"), needed));
    }
    refuse("is outside the range -2^127 to 2^127 - 1 in minor units; check --column and --decimals");
}

std::string NumberColumn::describe(std::string_view problem) const {
    return fmt::format("{}: {} {}", table_.place(table_.wanted_column()),
                       quote(trim(table_.cell(table_.wanted_column()))), problem);
}

void NumberColumn::refuse(std::string_view problem) const { throw Refusal(describe(problem)); }

} // namespace aliquot::cli
