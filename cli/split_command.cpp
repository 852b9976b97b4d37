#include "split_command.hpp"

#include "line_reader.hpp"
#include "parse.hpp"
#include "refusal.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <span>
#include <system_error>

namespace aliquot::cli {
namespace {

void print_parts(const Plan& plan, Amount amount) {
    std::array<Amount, max_recipients> storage;
    const auto parts = std::span(storage).first(plan.size());
    if (const Status status = plan.split(amount, parts); status != Status::ok) {
        throw Refusal(describe(status));
    }
    fmt::print("{}\n", fmt::join(parts, ","));
}

// Runs `step`, and starts any refusal's message with what `place` returns.
template <class Place, class Step>
auto refusing_at(const Place& place, const Step& step) {
    try {
        return step();
    } catch (const Refusal& refusal) {
        throw Refusal(fmt::format("{}: {}", place(), refusal.what()));
    }
}

// All are read before any is split, so that a mistyped command prints no parts.
void split_arguments(const Plan& plan, const std::vector<std::string>& arguments) {
    std::vector<Amount> amounts;
    amounts.reserve(arguments.size());
    for (const std::string& argument : arguments) {
        amounts.push_back(refusing_at([&] { return fmt::format("amount {}", amounts.size() + 1); },
                                      [&] { return parse_amount(argument); }));
    }
    for (const Amount amount : amounts) {
        print_parts(plan, amount);
    }
}

void split_lines(const Plan& plan, std::FILE* input) {
    LineReader reader(input);
    const auto split_each = [&] {
        while (const auto line = reader.next()) {
            if (!trim(*line).empty()) {
                print_parts(plan, parse_amount(*line));
            }
        }
    };
    refusing_at([&] { return fmt::format("line {}", reader.line_number()); }, split_each);
}

} // namespace

void run_split(const SplitOptions& options) {
    const Plan plan = refusing_at([] { return "--shares"; }, [&] { return parse_shares(options.shares); });
    if (options.amounts.empty()) {
        split_lines(plan, stdin);
    } else {
        split_arguments(plan, options.amounts);
    }
    if (std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write the parts");
    }
}

} // namespace aliquot::cli
