#include "verify/places.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr double question_seconds = 0.2;

} // namespace

// Offsets are sums of multiples of variables.
bool Places::is_about_places(Term term) {
    if (term->arity == 0) return true;
    if (const auto found = is_about_places_.find(term); found != is_about_places_.end()) return found->second;
    const bool is_linear =
        term->op != Op::ite && term->op != Op::slt && (term->op != Op::mul || term->operand[1]->is_constant());
    const bool is =
        is_linear && std::ranges::all_of(term->operands(), [this](Term each) { return is_about_places(each); });
    return is_about_places_[term] = is;
}

std::optional<bool> Places::truth(Term condition, const Context& context, const Deadline& deadline) {
    Query question = context.facts;
    for (const bool side : {true, false}) {
        question.goal = side ? condition : terms_.bit_not(condition);
        if (solver_.solve(question, deadline.within(question_seconds)).is_impossible()) return !side;
    }
    return std::nullopt;
}

Term Places::settle(Term term, Context& context, const Deadline& deadline) {
    if (const auto found = context.settled.find(term); found != context.settled.end()) return found->second;
    if (term->arity == 0 || deadline.has_passed()) return term;
    Term result = term;
    if (!context.facts.assumptions.empty() && is_about_places(term) && !(term->width == 1 && is_connective(term))) {
        if (const auto known = term->width == 1 ? truth(term, context, deadline) : std::nullopt)
            result = terms_.truth(*known);
    } else if (const Term first = settle(term->operand[0], context, deadline);
               term->op == Op::ite && first->is_constant()) {
        result = settle(term->operand[first->is_true() ? 1 : 2], context, deadline);
    } else if (term->op == Op::bit_and && first->is_zero()) {
        result = first;
    } else {
        std::array<Term, 3> operands{first};
        for (unsigned index = 1; index < term->arity; ++index)
            operands[index] = settle(term->operand[index], context, deadline);
        result = terms_.rebuild(term, operands);
    }
    // What was cut short may be worth another try.
    if (!deadline.has_passed()) context.settled.emplace(term, result);
    return result;
}

std::vector<Term> Places::given(const std::vector<Term>& known, const std::vector<Term>& conditions,
                                const Deadline& deadline) {
    Context context;
    for (const Term each : known) {
        const auto [bare, holds] = split_sign(each);
        context.settled.emplace(bare, terms_.truth(holds));
    }
    std::vector<Term> left;
    for (const Term condition : conditions) append_conjuncts(settle(condition, context, deadline), left);
    left.insert(left.end(), known.begin(), known.end());
    std::erase(left, terms_.truth(true));
    return left;
}

Query Places::facts_among(std::vector<Term> conditions) {
    std::erase_if(conditions, [this](Term each) { return !is_about_places(each); });
    return {std::move(conditions), {}, terms_.truth(true), {}};
}

Query Places::settle(const Query& query, const Deadline& deadline) {
    if (is_about_places(query.goal)) return query;
    const std::vector<Term> conditions = given(query.path, query.assumptions, deadline);
    Query facts = facts_among(conditions);
    if (facts.assumptions != last_.facts.assumptions) last_ = {facts, {}};

    Query settled{facts.assumptions, {}, settle(query.goal, last_, deadline), {}};
    for (const Term condition : conditions) {
        if (!is_about_places(condition)) append_conjuncts(settle(condition, last_, deadline), settled.assumptions);
    }
    std::erase(settled.assumptions, terms_.truth(true));
    if (settled.goal->is_constant()) return settled;
    // An invariant often says just what the goal denies, under conditions that are about places.
    facts = facts_among(given({settled.goal}, settled.assumptions, deadline));
    if (solver_.solve(facts, deadline.within(question_seconds)).is_impossible()) settled.goal = terms_.truth(false);
    return settled;
}

} // namespace assay
