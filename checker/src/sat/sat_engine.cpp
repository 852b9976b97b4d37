#include "sat/sat_engine.hpp"

#include "sat/blaster.hpp"

#include <cadical.hpp>

#include <algorithm>

namespace assay {
namespace {

// Below this many variables, gates left over from other queries cost less than starting again.
constexpr int small_instance = 30'000;

} // namespace

struct SatEngine::Instance : CaDiCaL::Terminator {
    Blaster blaster;
    CaDiCaL::Solver solver;
    // Added for good, as unit clauses.
    std::vector<Term> assumptions;
    Deadline deadline = Deadline::after(0);

    explicit Instance(bool skips_wide) : blaster(skips_wide) {
        solver.set("quiet", 1);
        solver.connect_terminator(this);
    }
    ~Instance() override { solver.disconnect_terminator(); }
    bool terminate() override { return deadline.has_passed(); }

    Model model() {
        Model values;
        for (const Term variable : blaster.variables()) {
            const Bits& bits = blaster.bits_of(variable);
            Integer value;
            for (auto bit = bits.rbegin(); bit != bits.rend(); ++bit) {
                const bool is_set = std::abs(*bit) <= solver.vars() && (solver.val(std::abs(*bit)) > 0) == (*bit > 0);
                value = (value << 1) + is_set;
            }
            values.emplace(variable, value);
        }
        return values;
    }
};

SatEngine::SatEngine(bool skips_wide) : skips_wide_(skips_wide) {}
SatEngine::~SatEngine() = default;

bool SatEngine::suits(const Query& query) const {
    if (!instance_) return false;
    const std::vector<Term>& held = instance_->assumptions;
    if (std::ranges::mismatch(held, query.assumptions).in1 != held.end()) return false;
    const int size = instance_->blaster.circuit().variables();
    return size < small_instance || std::size_t(size) < small_instance + 4 * count_gates(query);
}

std::size_t SatEngine::count_gates(const Query& query) const {
    std::size_t gates = 0;
    for (const Term term : cone_of(query.conditions())) gates += skips_wide_ && is_wide(term) ? 0 : gate_count(term);
    return gates;
}

bool SatEngine::can_start(const Query& query, const Deadline& deadline) const {
    constexpr double gates_per_second = 2e6;
    const int written = instance_ ? instance_->blaster.circuit().variables() : 0;
    return double(count_gates(query)) - 2.0 * written < deadline.seconds_left() * gates_per_second;
}

Answer SatEngine::solve(const Query& query, const Deadline& deadline) {
    if (!suits(query)) instance_ = std::make_unique<Instance>(skips_wide_);
    Instance& instance = *instance_;
    instance.deadline = deadline;
    Blaster& blaster = instance.blaster;
    Bits wanted;
    try {
        while (instance.assumptions.size() < query.assumptions.size()) {
            const Term next = query.assumptions[instance.assumptions.size()];
            blaster.circuit().require(blaster.blast_condition(next, deadline));
            instance.assumptions.push_back(next);
        }
        for (const Term branch : query.path) wanted.push_back(blaster.blast_condition(branch, deadline));
        wanted.push_back(blaster.blast_condition(query.goal, deadline));
    } catch (const OutOfTime&) {
        return {};
    }
    for (const Bit bit : blaster.circuit().take_clauses()) instance.solver.add(bit);
    for (const Bit bit : wanted) instance.solver.assume(bit);
    constexpr int satisfiable = 10;
    constexpr int unsatisfiable = 20;
    switch (instance.solver.solve()) {
    case satisfiable: return Answer::possible(instance.model());
    case unsatisfiable: return Answer::impossible();
    default: return {};
    }
}

} // namespace assay
