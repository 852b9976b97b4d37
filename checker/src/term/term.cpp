#include "term/term.hpp"

#include <algorithm>

namespace assay {

std::vector<Term> cone_of(std::span<const Term> roots) {
    std::vector<Term> cone;
    std::vector<bool> seen;
    for (const Term root : roots) seen.resize(std::max<std::size_t>(seen.size(), root->id + 1));
    const auto visit = [&](Term term) {
        if (seen[term->id]) return;
        seen[term->id] = true;
        cone.push_back(term);
    };
    std::ranges::for_each(roots, visit);
    for (std::size_t next = 0; next != cone.size();) std::ranges::for_each(cone[next++]->operands(), visit);
    std::ranges::sort(cone, {}, &Node::id);
    return cone;
}

std::vector<Term> variables_of(std::span<const Term> roots) {
    std::vector<Term> cone = cone_of(roots);
    std::erase_if(cone, [](Term term) { return term->op != Op::variable; });
    return cone;
}

bool is_in(std::span<const Term> terms, Term term) {
    return std::ranges::binary_search(terms, term->id, {}, &Node::id);
}

void append_conjuncts(Term condition, std::vector<Term>& conjuncts) {
    if (condition->op != Op::bit_and && !condition->is_true()) return conjuncts.push_back(condition);
    std::vector<Term> pending{condition};
    TermSet seen;
    while (!pending.empty()) {
        const Term next = pending.back();
        pending.pop_back();
        if (next->is_true() || !seen.insert(next).second) continue;
        if (next->op == Op::bit_and) {
            pending.insert(pending.end(), {next->operand[1], next->operand[0]});
        } else {
            conjuncts.push_back(next);
        }
    }
}

} // namespace assay
