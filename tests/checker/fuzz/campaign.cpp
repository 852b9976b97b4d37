#include "campaign.hpp"

#include "judge.hpp"
#include "shrink.hpp"
#include "statements.hpp"
#include "tuning.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <map>
#include <utility>

namespace fuzz {
namespace {

constexpr U64 batch_size = 100;

class Campaign {
public:
    explicit Campaign(const Options& options)
        : options_(options),
          workspace_(options.folder),
          oracle_(workspace_),
          checker_(workspace_, options.assay, options.assay_options) {}

    void run_batch(U64 first_seed, U64 count);
    bool summarise();

private:
    std::vector<Program> generate(U64 first_seed, U64 count) const;
    FaultTest same_fault(const std::string& engine, const Judgement& judgement) const;
    void keep(const Program& program, const Runs& runs, const std::string& suffix) const;
    void report(const Program& program, const Runs& runs, const std::string& engine, const Judgement& judgement);

    const Options& options_;
    Workspace workspace_;
    Oracle oracle_;
    Checker checker_;
    // By engine, then by column of the summary.
    std::map<std::string, std::map<std::string, U64>> counts_;
    unsigned shrunk_count_ = 0;
};

std::vector<Program> Campaign::generate(U64 first_seed, U64 count) const {
    std::vector<Program> programs;
    programs.reserve(count);
    for (U64 index = 0; index < count; ++index) programs.push_back(generate_draft(first_seed + index));
    const std::vector<Runs> runs = oracle_.run(programs);
    for (U64 index = 0; index < count; ++index) programs[index] = tune(programs[index], runs[index]);
    return programs;
}

void Campaign::run_batch(U64 first_seed, U64 count) {
    const std::vector<Program> programs = generate(first_seed, count);
    const std::vector<Runs> runs = oracle_.run(programs);
    oracle_.confirm(programs, runs);
    std::map<U64, Judgement> reported;
    for (const std::string& engine : options_.engines) {
        const std::vector<Answer> answers = checker_.verify(programs, engine);
        for (U64 index = 0; index < count; ++index) {
            const Judgement judgement = judge(programs[index], runs[index], answers[index]);
            if (judgement.kind == Judgement::Kind::right) {
                ++counts_[engine][answers[index].verdict];
                continue;
            }
            const bool is_wrong = judgement.kind == Judgement::Kind::wrong;
            ++counts_[engine][is_wrong ? "wrong" : "undecided"];
            fmt::print("{}: seed {}, engine {}: {} ({})\n", is_wrong ? "WRONG" : "undecided", programs[index].seed,
                       engine, judgement.complaint, answers[index].reason);
            if (std::exchange(reported[index], judgement) != judgement)
                report(programs[index], runs[index], engine, judgement);
            std::fflush(stdout);
        }
    }
}

FaultTest Campaign::same_fault(const std::string& engine, const Judgement& judgement) const {
    return [=, this](const std::vector<Program>& programs) {
        const std::vector<Runs> runs = oracle_.run(programs);
        const std::vector<Answer> answers = checker_.verify(programs, engine);
        std::vector<bool> same(programs.size());
        for (std::size_t index = 0; index < programs.size(); ++index)
            same[index] = true_verdict(programs[index], runs[index]) != "disputed" &&
                          judge(programs[index], runs[index], answers[index]) == judgement;
        return same;
    };
}

void Campaign::keep(const Program& program, const Runs& runs, const std::string& suffix) const {
    const std::string name = fmt::format("seed_{}", program.seed);
    std::string source = checker_.plain_source(program.source(name));
    source.insert(source.find("ASSAY_PROOF"), fmt::format("// expect: {} {}\n", name, true_verdict(program, runs)));
    fmt::print("  kept in {}\n", workspace_.write(fmt::format("{}_{}.cpp", name, suffix), Checker::includes + source));
}

void Campaign::report(const Program& program, const Runs& runs, const std::string& engine, const Judgement& judgement) {
    keep(program, runs, engine);
    if (judgement.kind == Judgement::Kind::undecided && !options_.shrinks_undecided) return;
    if (shrunk_count_ == options_.shrink_limit) return;
    ++shrunk_count_;
    const Program small = shrink(program, same_fault(engine, judgement));
    keep(small, oracle_.run({small}).front(), engine + "_shrunk");
}

bool Campaign::summarise() {
    constexpr auto row = "{:<8}{:>10}{:>10}{:>10}{:>10}{:>10}\n";
    fmt::print(row, "engine", "proved", "failed", "vacuous", "undecided", "wrong");
    std::string shortfalls;
    for (auto& [engine, counts] : counts_) {
        fmt::print(row, engine, counts["proved"], counts["failed"], counts["vacuous"], counts["undecided"],
                   counts["wrong"]);
        const auto require = [&, name = engine](const char* what, U64 count, double percent) {
            if (100 * double(count) < percent * double(options_.count))
                shortfalls += fmt::format("{}: under {}% {}\n", name, percent, what);
        };
        require("free of wrong verdicts", options_.count - counts["wrong"], 100);
        require("decided", options_.count - counts["undecided"], options_.min_decided_percent);
        require("proved", counts["proved"], options_.min_share_percent);
        require("failed", counts["failed"], options_.min_share_percent);
    }
    fmt::print("{}", shortfalls);
    return shortfalls.empty();
}

} // namespace

bool run_campaign(const Options& options) {
    Campaign campaign(options);
    for (U64 done = 0; done < options.count; done += batch_size) {
        if (done % 1000 == 0) fmt::print(stderr, "{} of {} programs done\n", done, options.count);
        campaign.run_batch(options.first_seed + done, std::min(batch_size, options.count - done));
    }
    return campaign.summarise();
}

} // namespace fuzz
