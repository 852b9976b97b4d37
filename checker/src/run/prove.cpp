#include "run/prove.hpp"

#include "run/result_cache.hpp"
#include "verify/reliance.hpp"
#include "verify/workers.hpp"

#include <algorithm>
#include <ctime>

namespace assay {
namespace {

std::string timestamp() {
    const std::time_t now = std::time(nullptr);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", std::gmtime(&now))};
}

// Holds each result back until those of its needs are final.
class Settlement {
public:
    using Receiver = std::function<void(std::size_t, const Result&)>;

    Settlement(const Suite& suite, const std::vector<std::size_t>& places, Receiver receiver)
        : entries_(suite.entries()), receiver_(std::move(receiver)) {
        for (const std::size_t place : places) {
            for (const std::size_t need : entries_[place].needs) dependents_[need].push_back(place);
        }
    }

    void add(std::size_t place, Result own) {
        waiting_.emplace(place, std::move(own));
        settle(place);
    }

private:
    void settle(std::size_t place) {
        const std::vector<std::size_t>& needs = entries_[place].needs;
        if (!waiting_.contains(place) ||
            !std::ranges::all_of(needs, [&](std::size_t need) { return final_.contains(need); }))
            return;
        std::vector<Result> needed(needs.size());
        std::ranges::transform(needs, needed.begin(), [&](std::size_t need) { return final_.at(need); });
        const Result result = rest_on(std::move(waiting_.extract(place).mapped()), needed);
        receiver_(place, result);
        if (!dependents_.contains(place)) return;
        final_.emplace(place, result);
        for (const std::size_t dependent : dependents_.at(place)) settle(dependent);
    }

    const std::vector<Entry>& entries_;
    Receiver receiver_;
    std::map<std::size_t, std::vector<std::size_t>> dependents_;
    Results waiting_;
    Results final_;
};

// Without a time from an earlier run, the one with more code goes first.
void put_longest_first(std::vector<std::size_t>& places, const Suite& suite, const Cache& cache) {
    std::map<std::size_t, std::tuple<double, std::size_t, std::size_t>> lengths;
    for (const std::size_t place : places)
        lengths[place] = {last_seconds(suite.entries()[place], cache), suite.entries()[place].size, ~place};
    std::ranges::sort(places, std::greater(), [&](std::size_t place) { return lengths[place]; });
}

std::set<std::string> own_files(const Sources& sources) {
    std::set<std::string> files;
    for (const Body& body : sources.bodies) files.insert(body.file);
    return files;
}

} // namespace

void prove(Suite& suite, const std::vector<std::size_t>& places, const Settings& settings, const Results& known,
           const std::function<void(std::size_t, const Result&)>& on_result, const Watcher& watch) {
    Settlement settlement(suite, places, [&](std::size_t place, Result result) {
        const Entry& entry = suite.entries()[place];
        result.kind = entry.kind;
        result.source = entry.source;
        result.hash = hash_of(entry, settings.verification);
        if (!result.reused) keep_result(entry, result, settings);
        on_result(place, result);
    });
    std::vector<std::size_t> open;
    for (const std::size_t place : places) {
        std::optional<Result> earlier =
            known.contains(place) ? known.at(place) : find_result(suite.entries()[place], settings);
        if (earlier) {
            earlier->reused = true;
            settlement.add(place, std::move(*earlier));
        } else {
            open.push_back(place);
        }
    }
    if (open.empty()) return;
    put_longest_first(open, suite, settings.sources.cache);
    const std::set<std::string> files = own_files(suite.sources());
    std::vector<Job> jobs;
    jobs.reserve(open.size());
    for (const std::size_t place : open) {
        const Entry& entry = suite.entries()[place];
        jobs.push_back({entry.name, [&] {
                            return verify(suite.program_of(entry), suite.harness_of(entry), settings.verification);
                        }});
    }
    const auto finish = [&](std::size_t index, Result result) {
        result.timestamp = timestamp();
        std::erase_if(result.reached, [&](const auto& each) { return !files.contains(each.first); });
        settlement.add(open[index], std::move(result));
    };
    const auto show = [&](std::vector<RunningTask> running) {
        for (RunningTask& task : running) task.index = open[task.index];
        if (watch) watch(running);
    };
    run_in_workers(jobs, {settings.sources.jobs, settings.verification.timeout, settings.memory_limit}, finish, show);
}

Lines compiled_lines(const Sources& sources) {
    Lines compiled;
    for (const Program& program : sources.programs) {
        for (const Global& global : program.globals) {
            for (const Block& block : global.function.blocks) {
                const auto add = [&](LocationId id) {
                    compiled[program.locations[id].file].insert(program.locations[id].line);
                };
                add(block.location);
                for (const Instruction& instruction : block.instructions) add(instruction.location);
            }
        }
    }
    return compiled;
}

Lines code_lines(const Sources& sources) {
    Lines compiled = compiled_lines(sources);
    Lines code;
    for (const Body& body : sources.bodies) {
        const auto first = compiled[body.file].lower_bound(body.first);
        const auto last = compiled[body.file].upper_bound(body.last);
        std::set<unsigned>& lines = code[body.file];
        lines.insert(first, last);
        // Clang makes no code for an inline function or a template that nothing uses.
        for (unsigned line = body.first; first == last && line <= body.last; ++line) lines.insert(line);
    }
    return code;
}

} // namespace assay
