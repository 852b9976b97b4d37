#include "verify/analysis.hpp"

#include "exec/primitives.hpp"
#include "sat/blaster.hpp"
#include "support/file_name.hpp"
#include "term/smtlib.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <ranges>

namespace assay {
namespace {

using Kind = Answer::Kind;

// Shares of the time limit. Execution leaves time to find a fault in the part that it got through, and no single
// query may at first take so long that a fault behind it is never looked at.
constexpr double execution_share = 0.7;
constexpr double first_query_share = 0.05;
// A line that is not ruled out in this time counts as reached.
constexpr double line_seconds = 0.1;

} // namespace

Analysis::Analysis(const Program& program, const Harness& harness, const VerifyOptions& options,
                   const Deadline& deadline, Approach approach)
    : program_(program), harness_(harness), options_(options), deadline_(deadline), solver_(terms_, options.engine) {
    const Deadline execution = deadline.within(deadline.seconds_left() * execution_share);
    const auto solve = [&](const Query& query, double seconds) {
        return solver_.solve(query, execution.within(std::min(seconds, options.timeout * first_query_share)));
    };
    std::set<GlobalId> needed_proofs;
    for (const std::size_t need : harness.needs) needed_proofs.insert(program.harnesses[need].function);
    Executor executor(program, record_,
                      {.loop_limit = options.loop_limit,
                       .checks_leaks = options.checks_leaks,
                       .ignored_assumptions = std::move(approach.ignored_assumptions),
                       .deadline = execution,
                       .solve = solve,
                       .keeps_shapes_apart = approach.keeps_shapes_apart,
                       .deadline_if_shapes_merge = approach.deadline_if_shapes_merge,
                       .bounds = options.bounds,
                       .variant = harness.variant,
                       .trace_steps = harness.trace_steps,
                       .records_reach = options.records_reach,
                       .checks_assumptions_of_callees = harness.kind == "auto",
                       .needed_proofs = needed_proofs});
    interruption_ = executor.run(harness.function);
    has_merged_shapes_ = executor.has_merged_shapes();
    is_broken_.resize(record_.obligations.size(), Kind::unknown);
}

Result Analysis::result(Verdict verdict, std::string reason, const Place& place) const {
    Result result;
    result.name = harness_.name;
    result.kind = harness_.kind;
    result.verdict = verdict;
    result.reason = std::move(reason);
    result.stack = call_stack(program_, place);
    result.bounded = !record_.bounds.empty();
    result.bounds.assign(record_.bounds.begin(), record_.bounds.end());
    result.trusted.assign(record_.trusted.begin(), record_.trusted.end());
    result.obligations = record_.obligations.size();
    return result;
}

Query Analysis::violation(const Obligation& obligation) {
    return record_.query(obligation.moment, terms_.bit_not(obligation.condition));
}

std::optional<Result> Analysis::note_violation(std::size_t index, const Model& found) {
    const Model model = shrink(violation(record_.obligations[index]), found, deadline_);
    // What was executed after a broken obligation means nothing, so the input's first one is the one to report.
    Evaluator input(model);
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
        const Obligation& other = record_.obligations[earlier];
        if (is_broken_[earlier] == Kind::unknown && !input.holds(other.condition) &&
            input.holds_all(violation(other).conditions())) {
            index = earlier;
        }
    }
    const Obligation& obligation = record_.obligations[index];
    is_broken_[index] = Kind::possible;
    const Verdict verdict = obligation.kind == Obligation::Kind::fault   ? Verdict::failed
                            : obligation.kind == Obligation::Kind::limit ? Verdict::unknown
                                                                         : Verdict::unsupported;
    Result broken = result(verdict, obligation.message, obligation.moment.place);
    broken.has_counterexample = true;
    broken.inputs = describe_inputs(program_, record_, violation(obligation), obligation.input_count, input);
    if (verdict == Verdict::failed) return broken;
    if (!gap_ || verdict > gap_->verdict) gap_ = std::move(broken);
    return std::nullopt;
}

std::optional<Result> Analysis::try_samples() {
    // An input that gets to the end meets every assumption, so it makes a good sample.
    reach(record_.ends, deadline_.within(options_.timeout * first_query_share));
    for (std::size_t index = 0; index < is_broken_.size() && !deadline_.has_passed(); ++index) {
        const std::optional<Model> model = solver_.find_sample(violation(record_.obligations[index]));
        if (std::optional<Result> failure = model ? note_violation(index, *model) : std::nullopt) return failure;
    }
    return std::nullopt;
}

std::optional<Result> Analysis::prove_obligations() {
    for (double seconds = options_.timeout * first_query_share; std::ranges::count(is_broken_, Kind::unknown) != 0;
         seconds *= 4) {
        // Only earlier obligations may serve as lemmas: a later one may rest on a later assumption.
        std::vector<Term> lemmas;
        for (std::size_t index = 0; index < is_broken_.size(); ++index) {
            const Obligation& obligation = record_.obligations[index];
            if (is_broken_[index] == Kind::unknown) {
                if (deadline_.has_passed()) return std::nullopt;
                Query query = violation(obligation);
                if (record_.has_long_arrays) query = places_.settle(query, deadline_.within(seconds));
                query.lemmas = lemmas;
                const Answer answer = solver_.solve(query, deadline_.within(seconds));
                if (answer.is_impossible()) is_broken_[index] = Kind::impossible;
                if (auto failure = answer.is_possible() ? note_violation(index, answer.model) : std::nullopt)
                    return failure;
            }
            if (is_broken_[index] == Kind::impossible) {
                lemmas.push_back(terms_.implies(obligation.moment.path->condition, obligation.condition));
            }
        }
    }
    return std::nullopt;
}

Kind Analysis::reach(const std::vector<Visit>& visits, const Deadline& deadline) {
    std::vector<Query> open;
    for (const Visit& visit : visits) {
        open.push_back(record_.query(visit.moment, visit.condition));
        if (solver_.find_sample(open.back())) return Kind::possible;
    }
    for (double seconds = options_.timeout * first_query_share; !open.empty(); seconds *= 4) {
        for (Query& query : std::exchange(open, {})) {
            if (deadline.has_passed()) return Kind::unknown;
            const Answer answer = solver_.solve(query, deadline.within(seconds));
            if (answer.is_possible()) return Kind::possible;
            if (answer.is_unknown()) open.push_back(std::move(query));
        }
    }
    return Kind::impossible;
}

std::optional<Result> Analysis::find_gap() {
    if (gap_) return gap_;
    if (interruption_) {
        const std::optional<std::uint64_t> rounds = interruption_->rounds;
        return result(Verdict::unknown,
                      rounds ? fmt::format("time ran out after {} rounds of this loop", *rounds)
                             : "time ran out while executing this",
                      interruption_->place);
    }
    const auto is_open = [](Kind kind) { return kind != Kind::impossible; };
    const auto first = std::ranges::find_if(is_broken_, is_open);
    if (first == is_broken_.end()) return std::nullopt;
    const Obligation& obligation = record_.obligations[first - is_broken_.begin()];
    return result(Verdict::unknown,
                  fmt::format("time ran out with {} of {} obligations open; the first is to rule out: {}",
                              std::ranges::count_if(is_broken_, is_open), is_broken_.size(), obligation.message),
                  obligation.moment.place);
}

std::vector<std::pair<LocationId, SiteId>> Analysis::all_sites(
    Sites named, std::string_view symbol, const std::map<SiteId, std::vector<Visit>>& visited) const {
    Sites sites = calls_of(program_, harness_.function, symbol);
    sites.merge(named);
    // A function that was replaced answers for its own.
    for (const GlobalId function : record_.replaced) {
        for (const auto& [site, location] : calls_of(program_, function, symbol)) sites.erase(site);
    }
    for (const auto& [site, visits] : visited) sites.emplace(site, visits.front().moment.place.location);
    std::vector<std::pair<LocationId, SiteId>> ordered;
    for (const auto& [site, location] : sites) ordered.emplace_back(location, site);
    std::ranges::sort(ordered, {},
                      [this](const auto& each) { return std::tie(program_.locations[each.first], each.second); });
    return ordered;
}

std::optional<Result> Analysis::meet_covers() {
    std::optional<Result> undecided;
    for (const auto& [location, site] : all_sites(harness_.covers, cover_symbol, record_.covers)) {
        const std::vector<Visit>& visits = record_.covers[site];
        const Kind kind = reach(visits, deadline_);
        const Place place = visits.empty() ? Place{nullptr, location, nullptr} : visits.front().moment.place;
        if (kind == Kind::impossible && reach(record_.abstract_covers[site], deadline_) != Kind::impossible) {
            undecided =
                result(Verdict::unknown,
                       "a contract or a loop invariant cannot show that an input meets a cover after it", place);
        } else if (kind == Kind::impossible) {
            return result(Verdict::failed, "no input meets this cover", place);
        }
        if (kind == Kind::unknown && !undecided)
            undecided = result(Verdict::unknown, "time ran out looking for an input that meets this cover", place);
    }
    return undecided;
}

std::optional<Result> Analysis::reach_checks() {
    const auto judge = [&](const std::vector<Visit>& visits, const char* what,
                           const Place& place) -> std::optional<Result> {
        const Kind kind = reach(visits, deadline_);
        if (kind == Kind::possible) return std::nullopt;
        if (kind == Kind::impossible) return result(Verdict::vacuous, fmt::format("no input reaches {}", what), place);
        return result(Verdict::unknown, fmt::format("time ran out looking for an input that reaches {}", what), place);
    };
    Sites checks = calls_of(program_, harness_.function, postcondition_symbol);
    checks.insert(harness_.checks.begin(), harness_.checks.end());
    for (const auto& [location, site] : all_sites(checks, check_symbol, record_.checks)) {
        unreached_check_ = site;
        if (auto unreached = judge(record_.checks[site], "this check", {nullptr, location, nullptr})) return unreached;
    }
    unreached_check_.reset();
    const Function& function = program_.globals[harness_.function].function;
    return judge(record_.ends, "the end of the harness", {&function, function.location, nullptr});
}

Result Analysis::decide(const Deadline& deadline) {
    deadline_ = deadline;
    const double start = Deadline::now();
    std::optional<Result> settled;
    for (const auto stage : {&Analysis::try_samples, &Analysis::prove_obligations, &Analysis::find_gap,
                             &Analysis::meet_covers, &Analysis::reach_checks}) {
        if (!settled) settled = (this->*stage)();
    }
    if (!settled) settled = result(Verdict::proved, "", {});
    settled->solving_seconds = solving_seconds_ += Deadline::now() - start;
    return std::move(*settled);
}

bool Analysis::is_unreachable(std::optional<SiteId> check) {
    return !interruption_ && reach(check ? record_.checks[*check] : record_.ends, deadline_) == Kind::impossible;
}

void Analysis::note_reached_lines(Result& result) {
    for (const auto& [location, visits] : record_.lines) {
        const Location& where = program_.locations[location];
        if (where.line == 0 || where.file.starts_with("/usr/") || result.reached[where.file].contains(where.line))
            continue;
        if (reach(visits, deadline_.within(line_seconds)) != Kind::impossible)
            result.reached[where.file].insert(where.line);
    }
}

void Analysis::export_obligations() {
    const bool is_dimacs = options_.export_format == ExportFormat::dimacs;
    for (std::size_t index = 0; index < record_.obligations.size(); ++index) {
        const Obligation& obligation = record_.obligations[index];
        const std::string path = fmt::format("{}/{}.{:04}.{}", options_.export_folder, safe_file_name(harness_.name),
                                             index + 1, is_dimacs ? "cnf" : "smt2");
        std::string message = obligation.message;
        std::ranges::replace_if(message, [](char each) { return each == '\n' || each == '\r'; }, ' ');
        std::ofstream out(path);
        out << fmt::format("{} line {}, unsatisfiable if this cannot happen: {}\n", is_dimacs ? 'c' : ';',
                           program_.locations[obligation.moment.place.location].line, message);
        const std::vector<Term> conditions = violation(obligation).conditions();
        is_dimacs ? write_dimacs(out, conditions, deadline_) : write_smtlib(out, conditions);
        if (!out.flush()) throw std::runtime_error("cannot write " + path);
    }
}

} // namespace assay
