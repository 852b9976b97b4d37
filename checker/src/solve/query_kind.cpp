#include "solve/query_kind.hpp"

#include "sat/blaster.hpp"
#include "solve/linear_engine.hpp"

#include <algorithm>

namespace assay {
namespace {

// From this many on, carries cost SAT more than a linear query costs the integer engine.
constexpr unsigned many_additions = 2;

} // namespace

void QueryKinds::Traits::include(const Traits& other) {
    has_amounts |= other.has_amounts;
    has_wide_products |= other.has_wide_products;
    has_logic |= other.has_logic;
    is_scrambled |= other.is_scrambled;
    additions = std::max(additions, other.additions);
}

QueryKinds::Traits QueryKinds::traits_of(Term term) {
    Traits traits{term->width >= LinearEngine::least_amount_width};
    if (term->arity == 0) return traits;
    if (const auto found = traits_.find(term); found != traits_.end()) return found->second;
    for (const Term operand : term->operands()) traits.include(traits_of(operand));
    const Op op = term->op;
    const bool joins_unknowns = term->width > 1 && std::ranges::none_of(term->operands(), &Node::is_constant);
    traits.has_wide_products |= is_wide(term);
    traits.has_logic |= term->width > 1 && (op == Op::ite || (op >= Op::bit_and && op <= Op::concat));
    traits.is_scrambled |= joins_unknowns && (op == Op::bit_and || op == Op::bit_xor);
    traits.additions += joins_unknowns && (op == Op::add || op == Op::sub) ? 1 : 0;
    return traits_.emplace(term, traits).first->second;
}

QueryKind QueryKinds::of(std::span<const Term> conditions) {
    Traits traits;
    for (const Term condition : conditions) traits.include(traits_of(condition));
    if (traits.has_wide_products) return traits.is_scrambled ? QueryKind::scrambled_products : QueryKind::products;
    if (traits.additions >= many_additions && !traits.has_logic) return QueryKind::sums;
    return traits.has_amounts ? QueryKind::amounts : QueryKind::words;
}

} // namespace assay
