#include "command/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <span>

namespace assay {
namespace {

constexpr std::size_t most_shown_inputs = 40;

std::string text_of(const SourceLine& where) {
    std::ifstream source(where.file);
    std::string text;
    for (unsigned line = 0; line < where.line; ++line) {
        if (!std::getline(source, text)) return "";
    }
    // Source text must not drive the terminal.
    std::ranges::replace_if(text, [](unsigned char each) { return each < ' ' || each == 0x7f; }, ' ');
    text.erase(0, text.find_first_not_of(' '));
    text.erase(text.find_last_not_of(' ') + 1);
    return text;
}

std::string position(const SourceLine& where) { return fmt::format("{}:{}", short_path(where.file), where.line); }

std::string describe_stack(const std::vector<SourceLine>& stack) {
    std::string text;
    // The innermost line is shown, and the innermost one that is not in a system header.
    bool has_shown_own_line = false;
    for (const SourceLine& frame : stack) {
        const bool is_first = &frame == &stack.front();
        text += fmt::format("    {} {}{}\n", is_first ? "at" : "from", position(frame),
                            frame.function.empty() ? "" : " in " + frame.function);
        const bool is_own = !frame.file.starts_with("/usr/");
        if (is_first || (is_own && !has_shown_own_line)) text += fmt::format("        {}\n", text_of(frame));
        has_shown_own_line |= is_own;
    }
    return text;
}

std::string describe_inputs(const std::vector<InputValue>& inputs) {
    std::string text = inputs.empty() ? "" : "    with\n";
    for (const InputValue& input : std::span(inputs).first(std::min(inputs.size(), most_shown_inputs))) {
        if (input.values.empty()) {
            text += fmt::format("        {}: {}\n", input.name, input.type);
            continue;
        }
        const std::string values = fmt::format("{}", fmt::join(input.values, ", "));
        text += fmt::format(
            "        {}{} = {}\n", input.name.empty() ? "the input at " + position(input.source) : input.name,
            input.type.empty() ? "" : " (" + input.type + ")", input.values.size() == 1 ? values : "{" + values + "}");
    }
    if (inputs.size() > most_shown_inputs)
        text += fmt::format("        and {} more, which --json lists\n", inputs.size() - most_shown_inputs);
    return text;
}

std::string describe_lines(const char* heading, const std::vector<SourceLine>& lines) {
    std::string text = lines.empty() ? "" : fmt::format("    {}\n", heading);
    for (const SourceLine& line : lines) text += fmt::format("        {}: {}\n", position(line), text_of(line));
    return text;
}

std::string describe_bounds(const std::vector<Result>& results) {
    const auto count = std::ranges::count(results, true, &Result::bounded);
    if (count == 0) return "";
    std::set<std::string> bounds;
    for (const Result& result : results) bounds.insert(result.bounds.begin(), result.bounds.end());
    std::string text = fmt::format("{} bounded: nothing is known of inputs beyond these limits\n", count);
    for (const std::string& bound : bounds) text += fmt::format("    {}\n", bound);
    return text;
}

} // namespace

std::string short_path(const std::string& file) {
    const std::string relative = std::filesystem::path(file).lexically_proximate(std::filesystem::current_path());
    return relative.starts_with("..") ? file : relative;
}

std::string shell_word(const std::string& word) {
    const auto is_plain = [](unsigned char each) {
        return std::isalnum(each) != 0 || std::string_view("-_./=+,:").find(char(each)) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
    std::string quoted = "'";
    for (const char each : word) quoted += each == '\'' ? std::string("'\\''") : std::string(1, each);
    return quoted + "'";
}

std::string describe(const Result& result) {
    std::string text = fmt::format("{:<11} {} ({}{:.2f} s)\n", verdict_name(result.verdict), result.name,
                                   result.bounded ? "bounded, " : "", result.seconds);
    if (!result.reason.empty())
        text +=
            fmt::format("    {}{}\n", result.verdict == Verdict::unsupported ? "not modelled: " : "", result.reason);
    if (!result.contracts.empty())
        text += fmt::format("    rests on the contracts: {}\n", fmt::join(result.contracts, ", "));
    if (!result.trusted.empty()) text += fmt::format("    trusts: {}\n", fmt::join(result.trusted, ", "));
    return text + describe_stack(result.stack) + describe_inputs(result.inputs) +
           describe_lines("because of these assumptions", result.clashing_assumptions) +
           describe_lines("the proof does not need these assumptions", result.unneeded_assumptions);
}

std::string summarise(const std::vector<Result>& results, double seconds) {
    std::vector<std::string> counts;
    for (const Verdict verdict : {Verdict::proved, Verdict::failed, Verdict::vacuous, Verdict::unknown,
                                  Verdict::unsupported, Verdict::skipped}) {
        const auto count = std::ranges::count(results, verdict, &Result::verdict);
        if (count != 0 || verdict == Verdict::proved)
            counts.push_back(fmt::format("{} {}", count, verdict_name(verdict)));
    }
    return fmt::format("{} harness{} in {:.1f} s: {}\n", results.size(), results.size() == 1 ? "" : "es", seconds,
                       fmt::join(counts, ", ")) +
           describe_bounds(results);
}

int exit_status(const std::vector<Result>& results) {
    const auto has = [&](Verdict verdict) { return std::ranges::count(results, verdict, &Result::verdict) != 0; };
    if (has(Verdict::failed) || has(Verdict::vacuous)) return 1;
    return has(Verdict::unknown) || has(Verdict::unsupported) ? 3 : 0;
}

} // namespace assay
