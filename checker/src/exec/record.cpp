#include "exec/record.hpp"

#include <algorithm>

namespace assay {

bool Record::go_on(Path path, Term condition) {
    if (paths_.truth(path, condition) == false) {
        paths_.rule_out(path);
        return false;
    }
    paths_.learn(path, condition);
    return true;
}

bool Record::require(Obligation::Kind kind, Path path, const Place& place, Term condition, const std::string& message) {
    if (paths_.truth(path, condition) == true) return true;
    obligations.push_back({kind, moment(path, place), condition, message, inputs.size()});
    // What follows a gap in the model is meaningless, so those inputs must not be taken for counterexamples.
    return kind == Obligation::Kind::fault ? go_on(path, condition) : assume(path, condition);
}

bool Record::assume(Path path, Term condition) {
    if (condition->is_true()) return true;
    assumptions.push_back(terms_.implies(path->condition, condition));
    assumed_on_.push_back(path);
    return go_on(path, condition);
}

bool Record::mentions_address(Term term) {
    if (term->has_address || term->arity == 0) return term->has_address;
    if (const auto found = mentions_address_.find(term); found != mentions_address_.end()) return found->second;
    const bool mentions = std::ranges::any_of(term->operands(), [this](Term each) { return mentions_address(each); });
    return mentions_address_.emplace(term, mentions).first->second;
}

Query Record::query(const Moment& moment, Term goal) {
    Query query{{}, branches_of(moment.path), goal, {}};
    bool is_elsewhere = false;
    for (std::size_t index = 0; index < moment.assumption_count; ++index) {
        const Path path = assumed_on_[index];
        if (index == 0 || path != assumed_on_[index - 1]) is_elsewhere = exclude_each_other(path, moment.path);
        if (!is_elsewhere) query.assumptions.push_back(assumptions[index]);
    }
    if (separations.empty()) return query;
    std::vector<Term> with_addresses = query.conditions();
    std::erase_if(with_addresses, [this](Term each) { return !mentions_address(each); });
    const std::vector<Term> cone = cone_of(with_addresses);
    const auto is_mentioned = [&](Term address) { return is_in(cone, address); };
    for (const Separation& separation : separations) {
        if (std::ranges::all_of(separation.addresses, is_mentioned)) query.path.push_back(separation.condition);
    }
    return query;
}

} // namespace assay
