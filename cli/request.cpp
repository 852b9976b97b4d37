#include "request.hpp"

#include "split/recipients_file.hpp"
#include "split/splitters.hpp"
#include "split/tree_splitter.hpp"
#include "text/number.hpp"
#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace aliquot::cli {
namespace {

template <class Parse>
auto parse_option(std::string_view name, const std::string& text, const Parse& parse) {
    return refusing_at([&] { return name; }, [&] { return parse(text); });
}

Recipients read_recipients(const SplitterOptions& options, const Notation& notation) {
    if (options.shares) {
        return parse_option("--shares", *options.shares, parse_shares);
    }
    if (options.weights) {
        return parse_option("--weights", *options.weights, parse_weights);
    }
    if (!options.recipients_file) {
        throw WrongUsage("say how to split with --shares, --weights, --recipients or --plan; see aliquot split --help");
    }
    return parse_option(*options.recipients_file, *options.recipients_file,
                        [&](const std::string& path) { return read_recipients_file(path, notation); });
}

std::size_t find_recipient(std::span<const std::string> names, std::string_view who) {
    if (const auto named = std::ranges::find(names, who); named != names.end()) {
        return static_cast<std::size_t>(named - names.begin());
    }
    const std::string advice = fmt::format("give a recipient's name, or a number from 1 to {}", names.size());
    const Amount number = parse_integer(who, advice);
    if (number < 1 || number > std::ssize(names)) {
        throw Refusal(fmt::format("there is no recipient {}; {}", number, advice));
    }
    return static_cast<std::size_t>(number - 1);
}

Rule read_rule(const SplitterOptions& options) {
    const Rule usual = options.total ? Rule::monotone : Rule::last;
    try {
        const Rule rule = options.rule ? parse_rule(*options.rule) : usual;
        if (options.total && rule != Rule::monotone) {
            throw Refusal(fmt::format("{}; leave out --rule", describe(Status::rule_not_monotone)));
        }
        return rule;
    } catch (const Refusal& refusal) {
        throw WrongUsage(fmt::format("--rule: {}", refusal.what()));
    }
}

std::unique_ptr<Splitter> make_splitter(const SplitterOptions& options, const Notation& notation) {
    if (options.paid) {
        return make_refund_splitter(parse_option("--paid", *options.paid, parse_paid),
                                    parse_option("--refunded", *options.refunded, parse_sum));
    }
    if (options.plan_file) {
        return parse_option(*options.plan_file, *options.plan_file,
                            [](const std::string& path) { return make_tree_splitter(read_plan(path)); });
    }
    const Rule rule = read_rule(options);
    Recipients recipients = read_recipients(options, notation);
    if (options.total) {
        return make_running_splitter(std::move(recipients), parse_option("--total", *options.total, parse_sum));
    }
    std::optional<CashStep> step;
    if (options.step) {
        step = CashStep{parse_option("--step", *options.step, parse_step)};
    }
    if (options.leftover) {
        step->odd_to = parse_option("--leftover", *options.leftover,
                                    [&](std::string_view who) { return find_recipient(recipients.names, who); });
    }
    return make_rule_splitter(std::move(recipients), rule, step);
}

void report_carry(const Splitter& splitter) {
    if (const auto carry = splitter.carry()) {
        fmt::print(stderr, "next time: --{} {}\n", carry->name, carry->value);
    }
}

void require_one_use_of_stdin(const Request& request) {
    const bool has_amounts = request.table ? request.table->path == "-" : request.amounts.amounts.empty();
    if (has_amounts && (request.splitter.plan_file == "-" || request.splitter.recipients_file == "-")) {
        throw WrongUsage("standard input cannot hold both the recipients and the amounts; name a file for one");
    }
}

// In `--weights 70 30 100` the 30 is an amount, which is seldom what was meant.
void warn_of_spaced_list(const Request& request) {
    const auto& weights = request.splitter.weights;
    if (weights && weights->find(',') == std::string::npos && request.amounts.amounts.size() > 1) {
        fmt::print(stderr,
                   "aliquot: --weights has one recipient, who gets all; join several with commas, as in 70,30\n");
    }
}

} // namespace

void serve(const Request& request) {
    require_one_use_of_stdin(request);
    const auto splitter = make_splitter(request.splitter, request.notation);
    warn_of_spaced_list(request);
    Output output(request.output);
    try {
        if (request.table) {
            split_table(*splitter, *request.table, request.notation, output);
        } else {
            split_amounts(*splitter, request.amounts, output);
        }
    } catch (const Refusal&) {
        // Parts that went out before the bad one count, so the user needs what they came to.
        if (output.is_stream() && request.amounts.amounts.empty()) {
            output.flush();
            report_carry(*splitter);
        }
        throw;
    }
    report_carry(*splitter);
}

} // namespace aliquot::cli
