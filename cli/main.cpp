// The `aliquot` command's options and exit statuses.
#include "request.hpp"
#include "text/number.hpp"
#include "text/refusal.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdio>
#include <exception>
#include <map>

namespace aliquot::cli {
namespace {

constexpr int exit_done = 0;
constexpr int exit_refused = 1;
constexpr int exit_wrong_usage = 2;

constexpr const char* split_examples =
    "  aliquot split --weights 70,25,5 1999\n"
    "  aliquot split --weights 70,25,5 --running --total 0 99 99\n"
    "  aliquot split --weights ann=70%,bob=30% --input export.csv --currency EUR\n";
constexpr const char* refund_examples = "  aliquot refund --paid 450,450,100 --refunded 0 999\n";

// Leaves out which options need or exclude which. A command that gets it wrong is told.
class HelpFormatter : public CLI::Formatter {
public:
    HelpFormatter() { column_width(32); }

    std::string make_option_opts(const CLI::Option* option) const override {
        return option->get_type_size() == 0 || option->get_items_expected_max() == 0
                   ? ""
                   : " " + option->get_type_name() + (option->get_required() ? " REQUIRED" : "");
    }
};

// An option that takes one of a few words.
template <class Value, class Target>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Target& target,
                        const std::map<std::string, Value>& choices, const std::string& help) {
    const auto store = [name, &target, choices](const std::string& word) {
        if (!choices.contains(word)) {
            std::string known;
            for (const auto& choice : choices) {
                known += " '" + choice.first + "'";
            }
            throw CLI::ValidationError(name, "'" + word + "' is not one of" + known);
        }
        target = choices.at(word);
    };
    return command.add_option_function<std::string>(name, store, help)->type_name("WORD");
}

CLI::Option* add_text(CLI::App& command, const std::string& name, std::optional<std::string>& target,
                      const std::string& type, const std::string& help) {
    return command.add_option_function<std::string>(
                      name, [&target](const std::string& text) { target = text; }, help)
        ->type_name(type);
}

void add_amount_options(CLI::App& command, Request& request) {
    command
        .add_option("amounts", request.amounts.amounts,
                    "Whole minor units, such as cents. Default: a line each on stdin")
        ->type_name("INTEGER");
    command.add_flag("--json", request.amounts.json, "Print an object for each amount, with amounts as strings")
        ->group("Output");
    command.add_flag("--explain", request.amounts.explain, "Show each exact share, its floor, and who got the dust")
        ->group("Output");
    command.add_option("--output", request.output, "Write to this file, which is replaced only on success")
        ->type_name("FILE")
        ->group("Output");
}

void add_recipient_options(CLI::App& split, SplitterOptions& options) {
    const std::string group = "Recipients (give one)";
    const std::array sources{
        add_text(split, "--shares", options.shares, "LIST", "1 to 32 shares that sum to 10000, such as 7000,3000"),
        add_text(split, "--weights", options.weights, "LIST",
                 "Any proportions: 2,1 or 0.5,0.25 or ann=66.5%,bob=33.5%"),
        add_text(split, "--recipients", options.recipients_file, "FILE", "A CSV file with the columns name and weight"),
        add_text(split, "--plan", options.plan_file, "FILE", "A JSON file of fees and nested splits")};
    for (CLI::Option* const source : sources) {
        source->group(group);
        std::for_each(sources.begin(), std::ranges::find(sources, source),
                      [&](auto* other) { source->excludes(other); });
    }
}

void add_rule_options(CLI::App& split, SplitterOptions& options) {
    auto* const rule = add_text(split, "--rule", options.rule, "RULE",
                                "Who gets the dust: last (default), separate, round-robin,\n"
                                "largest-weight, largest-remainder or monotone");
    auto* const running =
        split.add_flag("--running")->description("Split one stream of payments, so that rounding does not add up");
    auto* const total = add_text(split, "--total", options.total, "INTEGER",
                                 "Needed by --running: the sum of the stream so far, 0 at first");
    auto* const step =
        add_text(split, "--step", options.step, "INTEGER", "Make each part a multiple of this, such as 5");
    auto* const leftover = add_text(split, "--leftover", options.leftover, "WHO",
                                    "The name or number of the recipient who takes what is below\n"
                                    "one step. Default: it is one more part");
    total->needs(running);
    leftover->needs(step);
    step->excludes(running);
    for (CLI::Option* const option : {rule, running, total, step, leftover}) {
        option->group("Rule")->excludes("--plan");
    }
}

void add_table_options(CLI::App& split, TableOptions& table, std::optional<std::string>& currency, Request& request) {
    auto* const input =
        split.add_option("--input", table.path, "A CSV file, or - for stdin, to write again with its parts");
    input->type_name("FILE")->group("Tables")->excludes("amounts", "--json", "--explain");
    const std::map<std::string, char> delimiters{{"comma", ','}, {",", ','},    {"semicolon", ';'}, {";", ';'},
                                                 {"tab", '\t'},  {"\\t", '\t'}, {"pipe", '|'},      {"|", '|'}};
    const std::array options{
        split.add_option("--column", table.column, "The column of amounts, in major units. Default: amount")
            ->type_name("NAME"),
        split.add_option("--decimals", table.decimals, "The decimal places of a minor unit, such as 2 for cents")
            ->type_name("N")
            ->check(CLI::Range(0, most_places).description("")),
        add_text(split, "--currency", currency, "CODE", "Take the places from this ISO 4217 currency"),
        add_text(split, "--currency-column", table.currency_column, "NAME",
                 "Take them from each row's currency. Default: currency"),
        add_choice(split, "--delimiter", table.layout.delimiter, delimiters,
                   "comma, semicolon, tab or pipe. Default: as in the header"),
        split
            .add_option("--header-row", table.layout.header_row,
                        "The line of the header. Default: the first that has --column")
            ->type_name("N")
            ->check(CLI::Range(1, 1'000'000).description("")),
        split
            .add_flag("--no-header", table.layout.lacks_header, "The file has none; --column is then a number, from 1")
            ->needs("--delimiter", "--column")
            ->excludes("--header-row"),
        split.add_flag("--allow-blank", table.allow_blank, "Pass rows with an empty amount through, without parts"),
        add_choice<TotalsRow>(split, "--totals-row", table.totals_row,
                              {{"skip", TotalsRow::skip}, {"split", TotalsRow::split}},
                              "skip or split a row that is a total. Default: refuse it"),
        split.add_flag("--quiet", table.quiet, "Print no progress or totals")};
    for (CLI::Option* const option : options) {
        option->group("Tables")->needs(input);
    }
    add_choice<char>(split, "--decimal-mark", request.notation.decimal_mark,
                     {{"point", '.'}, {".", '.'}, {"comma", ','}, {",", ','}},
                     "point or comma, where a file does not tell")
        ->group("Tables");
    split
        .add_option("--encoding", request.notation.encoding,
                    "Of files without a byte-order mark, such as windows-1252.\nDefault: UTF-8")
        ->type_name("NAME")
        ->group("Tables");
}

std::string explain_failure(const CLI::App* app, const CLI::Error& error) {
    const auto commands = app->get_subcommands();
    if (commands.empty()) {
        return "aliquot: start with a subcommand, split or refund; see aliquot --help\n";
    }
    return "aliquot: " + std::string(error.what()) + "; see aliquot " + commands.front()->get_name() + " --help\n";
}

std::string footer(std::string_view examples) {
    return "Examples:\n" + std::string(examples) + "\nExit status: 0 done, 1 input refused, 2 wrong usage.";
}

int run(int argc, char** argv) {
    CLI::App app("Splits amounts of money to the last unit.", "aliquot");
    app.set_version_flag("--version", "aliquot " ALIQUOT_VERSION);
    app.require_subcommand(1);
    app.footer(footer(std::string(split_examples) + refund_examples));
    app.failure_message(explain_failure);
    app.formatter(std::make_shared<HelpFormatter>());

    Request request;
    SplitterOptions& how = request.splitter;
    TableOptions table;
    std::optional<std::string> currency;
    CLI::App& split = *app.add_subcommand("split", "Print each amount's parts, which sum to it exactly.");
    split.footer(footer(split_examples));
    add_recipient_options(split, how);
    add_rule_options(split, how);
    add_amount_options(split, request);
    add_table_options(split, table, currency, request);

    CLI::App& refund = *app.add_subcommand("refund", "Print who returns what of each refund of one payment.");
    refund.footer(footer(refund_examples));
    add_text(refund, "--paid", how.paid, "LIST", "The recorded parts, such as 450,450,100 or ann=70,bob=30")
        ->required();
    add_text(refund, "--refunded", how.refunded, "INTEGER", "The sum of its refunds so far; 0 at first")->required();
    add_amount_options(refund, request);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exit_done : exit_wrong_usage;
    }
    // CLI11 unpacks an amount in brackets as a list, which would turn [1,000] into two amounts.
    const auto was_unpacked = [&](std::string_view argument) {
        return argument.starts_with('[') && argument.ends_with(']') && argument != table.column;
    };
    if (std::any_of(argv + 1, argv + argc, was_unpacked)) {
        throw Refusal("an argument in brackets is not a whole number; give each amount on its own");
    }
    if (split.count("--running") != 0 && !how.total) {
        throw WrongUsage(
            "--running needs --total, the sum of the stream so far: 0 at first, then what the last run printed");
    }
    if (split.count("--input") != 0) {
        if (currency) {
            table.currency = refusing_at([] { return "--currency"; }, [&] { return parse_currency(*currency); });
        }
        request.table = table;
    }
    serve(request);
    return exit_done;
}

} // namespace
} // namespace aliquot::cli

int main(int argc, char** argv) {
    using namespace aliquot::cli;
    std::setlocale(LC_CTYPE, "C.UTF-8"); // For the letter case of column names, whatever the user's locale.
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "aliquot: %s\n", error.what());
        return dynamic_cast<const WrongUsage*>(&error) != nullptr ? exit_wrong_usage : exit_refused;
    }
}
