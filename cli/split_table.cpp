#include "split_table.hpp"

#include "csv/number_column.hpp"
#include "csv/table_writer.hpp"
#include "csv/total_rows.hpp"
#include "csv/totals.hpp"
#include "io/input.hpp"
#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <vector>

namespace aliquot::cli {
namespace {

constexpr std::size_t rows_between_reports = 1'000'000;

// The rows of one currency, or all of them where no currency is known.
struct Account {
    std::string_view currency;
    std::string spelling; // As the last of its rows had it.
    int places;
    Totals totals;
};

class TableSplit {
public:
    TableSplit(Splitter& splitter, const TableOptions& options, const Notation& notation, Output& output)
        : splitter_(splitter),
          options_(options),
          input_(options.path, notation.encoding),
          table_(input_, std::array{std::string_view(options.column)}, options.layout),
          currency_column_(find_currency_column()),
          amounts_(table_, notation.decimal_mark),
          writer_(table_, splitter.names(), output),
          parts_(splitter.names().size()) {
        if (const std::string& encoding = input_.source().encoding(); !encoding.empty()) {
            output.encode_as(encoding);
        }
    }

    void run() {
        for (std::size_t done = 1; table_.next_row(); ++done) {
            split_row();
            if (done % rows_between_reports == 0 && !options_.quiet) {
                report_progress(done);
            }
        }
        writer_.finish();
    }

    void report_totals() const {
        const auto note = [](std::size_t rows, std::string_view what) {
            if (rows != 0) {
                fmt::print(stderr, "{} {}\n", count_of(rows, "row"), what);
            }
        };
        note(table_.title_rows(), "above the header left out");
        note(skipped_totals_, "of totals left out");
        note(blank_rows_, "without an amount passed through");
        for (const std::string& name : table_.names()) {
            if (std::ranges::find(splitter_.names(), name) != splitter_.names().end()) {
                fmt::print(stderr, "two columns are now named {}; the later one has the parts\n", quote(name));
            }
        }
        for (const Account& account : accounts_) {
            fmt::print(stderr, "{}", account.totals.describe(splitter_.names(), account.currency, account.places));
        }
        if (accounts_.empty()) {
            fmt::print(stderr, "0 rows\n");
        }
    }

private:
    // The money may then be of a kind that ISO 4217 lacks.
    [[nodiscard]] bool ignores_currencies() const {
        return options_.decimals && !options_.currency && !options_.currency_column;
    }

    [[nodiscard]] std::optional<std::size_t> find_currency_column() const {
        if (ignores_currencies() && !splitter_.is_for_one_currency()) {
            return std::nullopt;
        }
        const std::string name = options_.currency_column.value_or("currency");
        const auto column = table_.find_column(std::array{std::string_view(name)});
        if (!column && options_.currency_column) {
            throw Refusal(fmt::format("the header has no column named {}; check --currency-column", quote(name)));
        }
        if (!column && !options_.currency && !options_.decimals) {
            throw WrongUsage("--input needs --decimals, --currency or a currency column, to know the decimal places");
        }
        return column;
    }

    Account& account_of_row() {
        const std::string_view spelling = currency_column_ ? table_.cell(*currency_column_) : "";
        const auto known = std::ranges::find(accounts_, spelling, &Account::spelling);
        if (known != accounts_.end()) {
            return *known;
        }
        Account& account = refusing_at([&] { return table_.place(*currency_column_); },
                                       [&] { return std::ref(open_account(spelling)); });
        account.spelling = spelling;
        return account;
    }

    Account& open_account(std::string_view spelling) {
        std::optional<Currency> currency = options_.currency;
        if (ignores_currencies()) {
            if (!accounts_.empty() && fold_name(spelling) != fold_name(accounts_.front().spelling)) {
                refuse_second_currency(spelling);
            }
        } else if (currency_column_ && !(currency && trim(spelling).empty())) {
            const Currency written = parse_currency(spelling);
            if (currency && currency->code != written.code) {
                throw Refusal(fmt::format("{} is not {}; leave out --currency to take each row's own", quote(spelling),
                                          currency->code));
            }
            currency = written;
        }
        const std::string_view code = currency ? currency->code : "";
        if (const auto known = std::ranges::find(accounts_, code, &Account::currency); known != accounts_.end()) {
            return *known;
        }
        if (!accounts_.empty() && splitter_.is_for_one_currency()) {
            refuse_second_currency(spelling);
        }
        const int places = options_.decimals ? *options_.decimals : currency->places;
        return accounts_.emplace_back(Account{code, "", places, Totals(parts_.size())});
    }

    [[noreturn]] void refuse_second_currency(std::string_view spelling) const {
        throw Refusal(
            fmt::format("{} follows {}, but a running total, a fixed fee or a step is in one currency; "
                        "split each currency's rows on their own",
                        quote(spelling), quote(accounts_.front().spelling)));
    }

    void split_row() {
        if (options_.allow_blank && amounts_.is_blank()) {
            writer_.write_row({}, 0, 0);
            ++blank_rows_;
            return;
        }
        const bool looks_for_totals = options_.totals_row != TotalsRow::split;
        if (looks_for_totals && is_bare_total(table_.cells())) {
            warn_unless_sum();
            return skip_total("is labelled as a total");
        }
        Account& account = account_of_row();
        const Amount amount = amounts_.read_amount(account.places, account.currency);
        if (looks_for_totals && account.totals.sum_to(amount) && mentions_total(table_.cells(), first_payment_)) {
            return skip_total("is the total of the rows above");
        }
        refusing_at([&] { return table_.place(table_.wanted_column()); }, [&] { splitter_.split(amount, parts_); });
        account.totals.add(amount, parts_);
        writer_.write_row(parts_, account.places, amounts_.mark());
        if (first_payment_.empty()) {
            first_payment_ = texts_of(table_.cells());
        }
    }

    // The row may be a total of figures that were rounded since, or a payment to someone named Total or Suma.
    void warn_unless_sum() {
        const auto is_sum = [&](const Account& account) {
            const auto amount = amounts_.guess_amount(account.places);
            return amount && account.totals.sum_to(*amount);
        };
        if (options_.totals_row == TotalsRow::skip && std::ranges::none_of(accounts_, is_sum)) {
            fmt::print(stderr, "aliquot: warning: {}\n",
                       amounts_.describe("is left out for its label, but is not the total of the rows above; if it is "
                                         "a payment, change the label"));
        }
    }

    void skip_total(std::string_view evidence) {
        if (options_.totals_row == TotalsRow::refuse) {
            amounts_.refuse(fmt::format(
                "{}, and would be paid out twice; give --totals-row skip, or --totals-row split if it is a payment",
                evidence));
        }
        ++skipped_totals_;
        for (Account& account : accounts_) {
            account.totals.pass_subtotal();
        }
    }

    void report_progress(std::size_t rows) const {
        const std::size_t size = input_.source().size();
        const std::string share = size == 0 ? "" : fmt::format(", {}% of the file", input_.position() * 100 / size);
        fmt::print(stderr, "{} rows so far{}\n", rows, share);
    }

    Splitter& splitter_;
    const TableOptions& options_;
    Input input_;
    Table table_;
    std::optional<std::size_t> currency_column_;
    NumberColumn amounts_;
    TableWriter writer_;
    std::vector<Amount> parts_;
    std::vector<Account> accounts_;
    std::vector<std::string> first_payment_;
    std::size_t blank_rows_ = 0;
    std::size_t skipped_totals_ = 0;
};

} // namespace

void split_table(Splitter& splitter, const TableOptions& options, const Notation& notation, Output& output) {
    refusing_at([&] { return options.path == "-" ? "standard input" : options.path; },
                [&] {
                    TableSplit split(splitter, options, notation, output);
                    split.run();
                    if (!options.quiet) {
                        split.report_totals();
                    }
                });
}

} // namespace aliquot::cli
