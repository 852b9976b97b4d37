#include "run/session.hpp"

#include "report/csv.hpp"
#include "report/progress.hpp"
#include "report/text.hpp"
#include "run/replay.hpp"
#include "run/result_cache.hpp"
#include "store/digest.hpp"
#include "store/files.hpp"
#include "support/deadline.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

// Results are merged on other machines, where the checkout lies elsewhere.
Lines with_short_paths(const Lines& lines) {
    Lines shortened;
    for (const auto& [file, numbers] : lines) shortened[short_path(file)] = numbers;
    return shortened;
}

} // namespace

Chosen choose_some(const Suite& suite, const Selection& selection) {
    if (suite.entries().empty()) {
        throw InputError(
            "these files have no ASSAY_PROOF, contract or machine; to check each function with no harness written, use "
            "`assay auto`, or for a whole program add --entry main");
    }
    Chosen chosen = suite.choose(selection);
    if (!chosen.whole.empty()) return chosen;
    const std::string wanted = !selection.skipped.empty() ? "is left after --skip"
                               : !selection.name.empty()  ? fmt::format("is named \"{}\"", selection.name)
                                                          : fmt::format("has \"{}\" in its name", selection.filter);
    throw InputError(fmt::format("no harness {}; `assay list` shows them all", wanted));
}

Session::Session(const Settings& settings)
    : settings_(settings), start_(Deadline::now()), final_outputs_(settings.outputs) {
    const std::string csv = std::exchange(final_outputs_.csv, "");
    check_outputs(settings.outputs, settings.sources.files);
    if (settings.resumes && csv.empty()) throw InputError("--resume needs the --csv file of the run to go on with");
    if (settings.resumes && std::filesystem::exists(csv)) earlier_rows_ = run_from_csv(read_file(csv), csv).results;
    clear_outputs(settings.resumes ? final_outputs_ : settings.outputs, settings.selection.shard);
    make_folder(settings.verification.export_folder);
}

Results Session::resumed(const Suite& suite, const Chosen& chosen) const {
    // A row cannot stand for these.
    if (asks_for_lines(settings_.verification) || !settings_.verification.export_folder.empty()) return {};
    std::map<std::string, const Result*> passes;
    for (const Result& row : earlier_rows_) passes[row.hash] = row.verdict == Verdict::proved ? &row : nullptr;
    Results results;
    for (const std::size_t place : chosen.entries) {
        const Entry& entry = suite.entries()[place];
        const Result* row = passes[hash_of(entry, settings_.verification)];
        if (row == nullptr ||
            !std::ranges::all_of(entry.needs, [&](std::size_t need) { return results.contains(need); }))
            continue;
        Result& result = results[place] = *row;
        result.name = entry.name;
        result.source = entry.source;
    }
    return results;
}

// Beside the resumed ones, the rows that this run does not replace and cannot tell to be out of date.
std::vector<Result> Session::rows_to_keep(const Suite& suite, const Chosen& chosen, const Results& resumed) const {
    std::set<std::string> files;
    std::set<std::string> left_out;
    for (std::size_t place = 0; place < suite.entries().size() && !earlier_rows_.empty(); ++place) {
        files.insert(suite.entries()[place].source.file);
        if (!std::ranges::binary_search(chosen.entries, place))
            left_out.insert(hash_of(suite.entries()[place], settings_.verification));
    }
    std::vector<Result> rows;
    std::ranges::copy_if(earlier_rows_, std::back_inserter(rows), [&](const Result& row) {
        return files.contains(row.source.file) ? left_out.contains(row.hash) : std::filesystem::exists(row.source.file);
    });
    for (const auto& [place, result] : resumed) rows.push_back(result);
    return rows;
}

std::string Session::offer_replay(Suite& suite, const Entry& entry, const Result& result) const {
    if (result.verdict != Verdict::failed || !result.has_counterexample) return "";
    if (settings_.replay_folder.empty()) {
        return fmt::format("    to run these inputs natively, add: --filter {} --replay FOLDER\n",
                           shell_word(one_line(result.name)));
    }
    const Replay replay = make_replay(suite.program_of(entry), suite.harness_of(entry), result, settings_.sources,
                                      settings_.replay_folder);
    write_file(replay.stem + ".cpp", replay.source);
    write_file(replay.stem + ".sh", replay.script);
    return fmt::format("    replay: sh {}\n", shell_word(short_path(replay.stem + ".sh")));
}

int Session::run(Suite& suite, const std::vector<Result>& skipped,
                 const std::function<std::string(const Run&)>& tabulate) {
    const Chosen chosen = skipped.empty() ? choose_some(suite, settings_.selection) : suite.choose(settings_.selection);
    Run run;
    run.dropped_flags = suite.dropped_flags();
    run.shard = settings_.selection.shard;
    Digest whole;
    for (const std::size_t place : chosen.whole) whole.add(hash_of(suite.entries()[place], settings_.verification));
    run.suite = whole.hex();
    if (!run.dropped_flags.empty())
        fmt::print("checked without these flags, which could hide a fault: {}\n", fmt::join(run.dropped_flags, " "));

    const Results known = resumed(suite, chosen);
    std::optional<CsvLog> csv;
    if (!settings_.outputs.csv.empty()) csv.emplace(settings_.outputs.csv, rows_to_keep(suite, chosen, known));
    Results results;
    int stop_signal = 0;
    try {
        Progress progress(chosen.entries.size());
        const auto receive = [&](std::size_t place, const Result& result) {
            if (csv && !known.contains(place)) csv->add(result);
            results.emplace(place, result).first->second.reached = with_short_paths(result.reached);
            progress.add(describe(result) + offer_replay(suite, suite.entries()[place], result),
                         needs_attention(result));
        };
        prove(suite, chosen.entries, settings_, known, receive, [&](const std::vector<RunningTask>& running) {
            progress.show(running, [&](std::size_t place) { return suite.entries()[place].name; });
        });
    } catch (const Interrupted& interruption) {
        stop_signal = interruption.signal;
        run.gaps.push_back(fmt::format("interrupted with {} of {} harnesses left",
                                       chosen.entries.size() - results.size(), chosen.entries.size()));
    }
    for (auto& [place, result] : results) run.results.push_back(std::move(result));
    for (const Result& result : run.shard.index == 1 ? skipped : std::vector<Result>()) {
        if (!tabulate) fmt::print("{}", describe(result));
        run.results.push_back(result);
    }
    if (tabulate) fmt::print("{}", tabulate(run));
    if (settings_.verification.records_reach) run.code = with_short_paths(code_lines(suite.sources()));
    write_outputs(final_outputs_, run);
    fmt::print("{}", summarise(run, Deadline::now() - start_));
    settings_.sources.cache.prune();
    return stop_signal != 0 ? 128 + stop_signal : exit_status(run);
}

} // namespace assay
