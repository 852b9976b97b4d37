#include "solve/small_models.hpp"

#include <algorithm>
#include <bit>

namespace assay {
namespace {

// Constants up to this size may take part, as the values near zero stay where they are.
constexpr int largest_constant = 4;

// Sets of terms that are compared with each other, or are branches of one choice.
class Families {
public:
    Term head_of(Term term) {
        const auto found = parent_.find(term);
        return found == parent_.end() ? term : found->second = head_of(found->second);
    }
    void join(Term a, Term b) {
        if (a->is_constant()) std::swap(a, b);
        if (b->is_constant()) {
            if (abs(b->signed_value()) > largest_constant) spoiled.push_back(a);
        } else if (head_of(a) != head_of(b)) {
            parent_[head_of(a)] = head_of(b);
        }
    }

    // Those whose exact values matter.
    std::vector<Term> spoiled;

private:
    std::unordered_map<Term, Term> parent_;
};

} // namespace

std::vector<Term> confine_ordered_variables(Terms& terms, std::span<const Term> conditions) {
    Families families;
    for (const Term term : cone_of(conditions)) {
        const auto [a, b, c] = term->operand;
        if (term->op == Op::ite) {
            families.join(term, b);
            families.join(term, c);
        } else if (term->op == Op::eq || term->op == Op::ult || term->op == Op::slt) {
            families.join(a, b);
        } else if (term->op != Op::variable || term->has_address) {
            families.spoiled.push_back(term);
            families.spoiled.insert(families.spoiled.end(), term->operands().begin(), term->operands().end());
        }
    }
    std::unordered_set<Term> spoiled;
    for (const Term term : families.spoiled) spoiled.insert(families.head_of(term));
    std::vector<Term> variables = variables_of(conditions);
    std::erase_if(variables, [&](Term variable) { return spoiled.contains(families.head_of(variable)); });
    const auto bits = unsigned(std::bit_width(variables.size() + largest_constant) + 1);
    std::vector<Term> confinements;
    for (const Term variable : variables) {
        if (variable->width > bits)
            confinements.push_back(terms.eq(terms.sext(terms.extract(variable, 0, bits), variable->width), variable));
    }
    return confinements;
}

} // namespace assay
