#include "solve/linear_engine.hpp"

#include "integer/simplex.hpp"
#include "term/evaluate.hpp"

#include <algorithm>

namespace assay {
namespace {

// The bounds that one solution of the logic rests on.
class Arithmetic {
public:
    Arithmetic(LinearParts& parts, Model bits, const Deadline& deadline)
        : parts_(parts), bits_(std::move(bits)), simplex_(deadline) {}

    // Takes in enough bounds to give the term the value that it has in the solution.
    void justify(Term term) {
        if (!parts_.has_bound(term) || !justified_.insert(term).second) return;
        const auto [a, b, c] = term->operand;
        if (const UpperBound* bound = parts_.bound_of(term)) {
            take(*bound, term);
        } else if (term->op == Op::ite) {
            justify(a);
            justify(bits_.holds(a) ? b : c);
        } else if (term->op == Op::bit_and && term->width == 1 && !bits_.holds(term)) {
            justify(bits_.holds(a) || (!bits_.holds(b) && costs_nothing(b)) ? b : a);
        } else {
            for (const Term operand : term->operands()) justify(operand);
        }
    }

    // Conditions that hold in the solution, but together of no input. Nothing if the bounds have a rational solution.
    std::optional<std::vector<Term>> find_conflict() {
        if (clash_ || simplex_.solve()) return clash_;
        std::vector<Term> conditions;
        for (const auto [variable, is_upper] : simplex_.conflict())
            conditions.push_back(is_upper ? reasons_[variable].high : reasons_[variable].low);
        return conditions;
    }

    Model rounded_input() const {
        std::unordered_map<Symbol, Integer> values;
        for (const auto [symbol, variable] : columns_) values.emplace(symbol, simplex_.value(variable).floor());
        return parts_.input_at(bits_.model(), values);
    }

private:
    using Variable = Simplex::Variable;

    // The conditions under which the ends of a variable's range hold.
    struct Reasons {
        Term low;
        Term high;
    };

    bool costs_nothing(Term term) { return !parts_.has_bound(term) || justified_.contains(term); }

    void take(const UpperBound& bound, Term variable) {
        const Variable sum = variable_of(bound.form);
        const Interval range = simplex_.range(sum);
        if (bits_.holds(variable)) return restrict(sum, {range.low, bound.limit}, variable);
        restrict(sum, {bound.limit + 1, range.high}, parts_.terms().bit_not(variable));
    }

    void restrict(Variable variable, const Interval& wanted, Term reason) {
        const Interval range = simplex_.range(variable);
        Reasons& reasons = reasons_[variable];
        if (wanted.low > range.high || wanted.high < range.low) {
            clash_ = {reason, wanted.low > range.high ? reasons.high : reasons.low};
            return;
        }
        if (wanted.low > range.low) reasons.low = reason;
        if (wanted.high < range.high) reasons.high = reason;
        simplex_.restrict(variable, wanted);
    }

    Variable unconditional(Variable variable) {
        const Term always = parts_.terms().truth(true);
        reasons_.push_back({always, always});
        return variable;
    }

    Variable variable_of(const Polynomial& form) {
        if (form.size() == 1) return column_of(form.summands.front().symbol);
        if (const auto found = rows_.find(form); found != rows_.end()) return found->second;
        std::vector<Summand> summands;
        Interval range = Interval::point(0);
        for (const auto& [symbol, coefficient] : form.summands) {
            summands.push_back({column_of(symbol), coefficient});
            range = range + parts_.column(symbol).range * coefficient;
        }
        const Variable row = unconditional(simplex_.add_row(Polynomial::collect(std::move(summands), 0), range));
        // A column's own case may have made the same row meanwhile. Then this one is never restricted.
        return rows_.emplace(form, row).first->second;
    }

    Variable column_of(Symbol symbol) {
        if (const auto found = columns_.find(symbol); found != columns_.end()) return found->second;
        const Column& column = parts_.column(symbol);
        const Variable variable = unconditional(simplex_.add_column(column.range));
        columns_.emplace(symbol, variable);
        const auto taken = std::ranges::find_if(
            column.cases, [this](const Column::Case& each) { return bits_.holds(each.condition); });
        if (taken != column.cases.end()) {
            // The column itself has the coefficient 1, so scaling the range loses nothing.
            const NormalForm normal(taken->zero);
            restrict(variable_of(normal.form), normal.to_form(Interval::point(0)), taken->condition);
            justify(taken->condition);
        }
        return variable;
    }

    LinearParts& parts_;
    Evaluator bits_;
    Simplex simplex_;
    std::vector<Reasons> reasons_;
    std::unordered_map<Symbol, Variable> columns_;
    std::unordered_map<Polynomial, Variable, MemberHash> rows_;
    std::unordered_set<Term> justified_;
    // Two bounds on one sum that leave it no value.
    std::optional<std::vector<Term>> clash_;
};

} // namespace

// The SAT engine goes on from where it was as long as its assumptions only grow.
const std::vector<Term>& LinearEngine::units_with(std::span<const Term> assumptions) {
    if (std::ranges::mismatch(assumed_, assumptions).in1 != assumed_.end()) {
        assumed_.clear();
        units_ = clauses_;
    }
    for (const Term assumption : assumptions.subspan(assumed_.size())) {
        assumed_.push_back(assumption);
        units_.push_back(assumption);
    }
    return units_;
}

Answer LinearEngine::refine(const Query& query, const Deadline& deadline) {
    const std::vector<Term> original = query.conditions();
    std::vector<Term> needed(original.size());
    std::ranges::transform(original, needed.begin(), [this](Term each) { return parts_.of(each); });
    const auto path = needed.begin() + std::ssize(query.assumptions);
    Query logic{units_with({needed.begin(), path}), {path, needed.end() - 1}, needed.back(), {}};
    // Lemmas follow from the rest, so they steer the search and need no justifying.
    for (const Term lemma : query.lemmas) logic.path.push_back(parts_.of(lemma));
    while (!deadline.has_passed()) {
        Answer answer = sat_.solve(logic, deadline);
        if (!answer.is_possible()) return answer;
        Arithmetic arithmetic(parts_, std::move(answer.model), deadline);
        for (const Term condition : needed) arithmetic.justify(condition);
        const std::optional<std::vector<Term>> conflict = arithmetic.find_conflict();
        if (!conflict) {
            Evaluator input(arithmetic.rounded_input());
            return input.holds_all(original) ? Answer::possible(input.model()) : Answer{};
        }
        clauses_.push_back(parts_.terms().bit_not(parts_.terms().all(*conflict)));
        units_.push_back(clauses_.back());
        logic.assumptions.push_back(clauses_.back());
    }
    return {};
}

Answer LinearEngine::solve(const Query& query, const Deadline& deadline) {
    try {
        return refine(query, deadline);
    } catch (const OutOfTime&) {
        return {};
    }
}

} // namespace assay
