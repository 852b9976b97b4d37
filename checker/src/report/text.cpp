#include "report/text.hpp"

#include "store/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <span>
#include <sstream>

namespace assay {
namespace {

constexpr std::size_t most_shown_inputs = 40;

bool is_in_own_header(const SourceLine& where) { return where.file.find("/share/assay/include/") != std::string::npos; }
bool is_system(const SourceLine& where) { return where.file.starts_with("/usr/") || is_in_own_header(where); }

std::string text_of(const SourceLine& where) {
    static std::map<std::string, std::vector<std::string>> files;
    const auto [file, is_new] = files.try_emplace(where.file);
    if (is_new) file->second = lines_of(where.file);
    if (where.line == 0 || where.line > file->second.size()) return "";
    std::string text = one_line(file->second[where.line - 1]);
    text.erase(0, text.find_first_not_of(' '));
    text.erase(text.find_last_not_of(' ') + 1);
    return text;
}

std::string describe_stack(std::vector<SourceLine> stack) {
    if (!std::ranges::all_of(stack, is_in_own_header)) std::erase_if(stack, is_in_own_header);
    std::string text;
    // The innermost line is shown, and the innermost one that is not in a system header.
    bool has_shown_own_line = false;
    for (const SourceLine& frame : stack) {
        const bool is_first = &frame == &stack.front();
        text += fmt::format("    {} {}{}\n", is_first ? "at" : "from", position(frame),
                            frame.function.empty() ? "" : " in " + frame.function);
        const bool is_own = !is_system(frame);
        if (is_first || (is_own && !has_shown_own_line)) text += fmt::format("        {}\n", text_of(frame));
        has_shown_own_line |= is_own;
    }
    return text;
}

std::string describe_inputs(const std::vector<InputValue>& inputs) {
    std::string text = inputs.empty() ? "" : "    with\n";
    for (const InputValue& input : std::span(inputs).first(std::min(inputs.size(), most_shown_inputs))) {
        if (input.values.empty() && input.text.empty()) {
            text += fmt::format("        {}: {}\n", input.name, input.type);
            continue;
        }
        const std::string values = fmt::format("{}", fmt::join(input.values, ", "));
        text += fmt::format("        {}{} = {}\n",
                            input.name.empty() ? "the input at " + position(input.source) : input.name,
                            input.type.empty() ? "" : " (" + input.type + ")",
                            !input.text.empty()        ? input.text
                            : input.values.size() == 1 ? values
                                                       : "{" + values + "}");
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

template <class Row, class Kind>
std::string count_each(const std::vector<Row>& rows, Kind Row::* field, std::initializer_list<Kind> kinds,
                       std::string (*name_of)(Kind)) {
    std::vector<std::string> counts;
    for (const Kind kind : kinds) {
        const auto count = std::ranges::count(rows, kind, field);
        if (count != 0 || counts.empty()) counts.push_back(fmt::format("{} {}", count, name_of(kind)));
    }
    return fmt::format("{}", fmt::join(counts, ", "));
}

template <class Row>
double total_seconds(const std::vector<Row>& rows) {
    double sum = 0;
    for (const Row& row : rows) sum += row.seconds;
    return sum;
}

std::string describe_reach(const Run& run) {
    if (run.code.empty()) return "";
    Lines reached;
    for (const Result& result : run.results) add_lines(reached, result.reached);
    std::size_t all = 0;
    std::size_t met = 0;
    for (const auto& [file, lines] : run.code) {
        all += lines.size();
        for (const unsigned line : lines) met += has_line(reached, file, line) ? 1 : 0;
    }
    return fmt::format("{} of {} lines of code are reached\n", met, all);
}

// Whatever a program or a file name holds, it must not drive the terminal.
std::string printable(std::string text) {
    std::ranges::replace_if(text, [](unsigned char each) { return (each < ' ' && each != '\n') || each == 0x7f; }, ' ');
    return text;
}

} // namespace

std::string short_path(const std::string& file) {
    static const std::filesystem::path here = std::filesystem::current_path();
    const std::string relative = std::filesystem::path(file).lexically_proximate(here);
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

std::string position(const SourceLine& where) {
    return short_path(where.file) + (where.line == 0 ? "" : ":" + std::to_string(where.line));
}

std::string one_line(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    return printable(std::move(text));
}

bool needs_attention(const Result& result) {
    return result.verdict != Verdict::proved && result.verdict != Verdict::skipped;
}

bool needs_attention(const MutantResult& mutant) {
    return mutant.outcome == Outcome::survived || mutant.outcome == Outcome::unknown;
}

SourceLine place_to_blame(const Result& result) {
    const auto own = std::ranges::find_if(result.stack,
                                          [](const SourceLine& frame) { return frame.line != 0 && !is_system(frame); });
    return own == result.stack.end() ? result.source : *own;
}

std::string details_of(const Result& result) {
    std::string text;
    if (!result.reason.empty()) {
        text += fmt::format("    {}{}\n", result.verdict == Verdict::unsupported ? "not modelled: " : "",
                            one_line(result.reason));
    }
    text += describe_stack(result.stack) + describe_inputs(result.inputs) +
            describe_lines("because of these assumptions", result.clashing_assumptions) +
            describe_lines("the proof does not need these assumptions", result.unneeded_assumptions);
    if (!result.contracts.empty())
        text += fmt::format("    rests on the contracts: {}\n", fmt::join(result.contracts, ", "));
    if (!result.trusted.empty()) text += fmt::format("    trusts: {}\n", fmt::join(result.trusted, ", "));
    return printable(text);
}

std::string details_of(const MutantResult& mutant) {
    std::string text = mutant.by.empty() ? "" : fmt::format("    by {}\n", mutant.by);
    if (!mutant.reason.empty()) text += fmt::format("    {}\n", one_line(mutant.reason));
    if (!mutant.diff.empty())
        text += fmt::format("    at {}{}\n", position(mutant.source),
                            mutant.source.function.empty() ? "" : " in " + mutant.source.function);
    std::istringstream diff(mutant.diff);
    for (std::string line; std::getline(diff, line);) text += fmt::format("    {}\n", line);
    if (!mutant.inputs.empty()) text += "    it differs from the original\n";
    return printable(text + describe_inputs(mutant.inputs));
}

std::string describe(const Result& result) {
    return fmt::format("{:<11} {} ({}{:.2f} s{})\n", verdict_name(result.verdict), one_line(result.name),
                       result.bounded ? "bounded, " : "", result.seconds, result.reused ? ", cached" : "") +
           details_of(result);
}

std::string describe(const MutantResult& mutant) {
    const bool is_caught = mutant.outcome == Outcome::caught;
    return fmt::format("{:<11} {}{} ({:.2f} s)\n", outcome_name(mutant.outcome), one_line(mutant.name),
                       is_caught ? " by " + one_line(mutant.by) : "", mutant.seconds) +
           (is_caught ? "" : details_of(mutant));
}

std::string summarise(const Run& run, std::optional<double> seconds) {
    std::string text;
    if (const std::size_t count = run.results.size(); count != 0 || run.mutants.empty()) {
        const auto reused = std::ranges::count(run.results, true, &Result::reused);
        text += fmt::format("{} harness{} in {:.1f} s: {}{}\n", count, count == 1 ? "" : "es",
                            seconds.value_or(total_seconds(run.results)),
                            count_each(run.results, &Result::verdict,
                                       {Verdict::proved, Verdict::failed, Verdict::vacuous, Verdict::unknown,
                                        Verdict::unsupported, Verdict::skipped},
                                       verdict_name),
                            reused == 0 ? "" : fmt::format(" ({} cached)", reused));
    }
    if (const std::size_t count = run.mutants.size(); count != 0) {
        text += fmt::format(
            "{} mutant{} in {:.1f} s: {}\n", count, count == 1 ? "" : "s", seconds.value_or(total_seconds(run.mutants)),
            count_each(run.mutants, &MutantResult::outcome,
                       {Outcome::caught, Outcome::equivalent, Outcome::exempt, Outcome::survived, Outcome::unknown},
                       outcome_name));
    }
    text += describe_bounds(run.results) + describe_reach(run);
    for (const std::string& gap : run.gaps) text += fmt::format("incomplete: {}\n", gap);
    return printable(text);
}

} // namespace assay
