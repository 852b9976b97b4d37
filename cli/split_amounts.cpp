#include "split_amounts.hpp"

#include "io/input.hpp"
#include "io/line_reader.hpp"
#include "text/columns.hpp"
#include "text/number.hpp"
#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <filesystem>

namespace aliquot::cli {
namespace {

using Json = nlohmann::ordered_json;

void append_plain(std::span<const Amount> parts, std::string& text) {
    std::array<char, longest_decimal> digits{};
    for (const Amount part : parts) {
        char* const end = write_decimal(digits.data(), part, 0, '.');
        *end = ',';
        text.append(digits.data(), end + 1);
    }
    text.back() = '\n';
}

void append_reasons(std::span<const Reason> reasons, std::string& text) {
    std::vector<Line> lines{{"  recipient", "exact", "floor", "part", "why"}};
    lines.reserve(reasons.size() + 1);
    for (const Reason& reason : reasons) {
        lines.push_back({"  " + reason.name, reason.exact, reason.floor, format_decimal(reason.part), reason.why});
    }
    text += align_columns(lines, "<<>><");
}

Json describe_reasons(std::span<const Reason> reasons) {
    Json list = Json::array();
    for (const Reason& reason : reasons) {
        Json entry{{"name", reason.name}};
        if (!reason.exact.empty()) {
            entry["exact"] = reason.exact;
            entry["floor"] = reason.floor;
        }
        entry["part"] = format_decimal(reason.part);
        entry["why"] = reason.why;
        list.push_back(std::move(entry));
    }
    return list;
}

class Printer {
public:
    Printer(Splitter& splitter, const AmountsOptions& options)
        : splitter_(splitter), options_(options), parts_(splitter.names().size()) {}

    void append_split(std::string_view amount_text, std::string& text) {
        const Amount amount = parse_amount(amount_text);
        splitter_.split(amount, parts_);
        if (options_.json) {
            text += describe(amount).dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
            return;
        }
        append_plain(parts_, text);
        if (options_.explain) {
            append_reasons(splitter_.explain(amount, parts_), text);
        }
    }

private:
    // Amounts are strings, since most readers of JSON round a number past 2^53.
    Json describe(Amount amount) {
        Json parts = Json::array();
        for (std::size_t index = 0; index < parts_.size(); ++index) {
            parts.push_back({{"name", splitter_.names()[index]}, {"amount", format_decimal(parts_[index])}});
        }
        Json result{{"amount", format_decimal(amount)}, {"parts", std::move(parts)}};
        if (const auto carry = splitter_.carry()) {
            result[std::string(carry->name)] = format_decimal(carry->value);
        }
        if (options_.explain) {
            result["explanation"] = describe_reasons(splitter_.explain(amount, parts_));
        }
        return result;
    }

    Splitter& splitter_;
    const AmountsOptions& options_;
    std::vector<Amount> parts_;
};

void split_arguments(Printer& printer, const std::vector<std::string>& arguments, Output& output) {
    std::string text;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const std::string& argument = arguments[index];
        const auto append = [&] {
            std::error_code no_file;
            if (WrittenNumber number;
                !scan_number(argument, number) && std::filesystem::is_regular_file(argument, no_file)) {
                throw Refusal(quote(argument) + " is a file; give a table to --input, or a list of amounts to stdin");
            }
            printer.append_split(argument, text);
        };
        refusing_at([&] { return fmt::format("amount {}", index + 1); }, append);
    }
    output.write(text);
}

void split_lines(Printer& printer, Output& output) {
    Input input("-");
    input.before_reading([&] { output.flush(); }); // Whoever writes the next amount may be waiting for these parts.
    LineReader reader(input);
    std::string text;
    const auto split_each = [&] {
        while (const auto line = reader.next()) {
            if (!trim(*line).empty()) {
                text.clear();
                printer.append_split(*line, text);
                output.write(text);
            }
        }
    };
    refusing_at([&] { return fmt::format("line {}", reader.line_number()); }, split_each);
}

} // namespace

void split_amounts(Splitter& splitter, const AmountsOptions& options, Output& output) {
    Printer printer(splitter, options);
    if (options.amounts.empty()) {
        split_lines(printer, output);
    } else {
        split_arguments(printer, options.amounts, output);
    }
    output.finish();
}

} // namespace aliquot::cli
