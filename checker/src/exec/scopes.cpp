#include "exec/scopes.hpp"

#include <algorithm>
#include <ranges>

namespace assay {

bool Scope::owns(ObjectId object) const {
    return object >= first_own && std::ranges::none_of(made_by_call, [object](const auto& made) {
               return made.first <= object && object < made.second;
           });
}

Term is_within(Terms& terms, const Region& bytes, std::span<const Region> regions) {
    Term within = terms.truth(false);
    for (const Region& region : regions) {
        if (region.object != bytes.object) continue;
        const Term inside = fits(terms, terms.sub(bytes.offset, region.offset), bytes.size, region.size);
        within = terms.bit_or(within, terms.bit_and(region.guard, inside));
    }
    return within;
}

void Scopes::pop(ObjectId next_object) {
    const bool made_call = top().makes_call();
    const ObjectId first = top().first_own;
    stack_.pop_back();
    if (made_call && !empty()) top().made_by_call.emplace_back(first, next_object);
}

Scope* Scopes::clauses() {
    for (Scope& scope : std::views::reverse(stack_)) {
        if (scope.kind == Scope::Kind::enforces) return nullptr;
        if (scope.has_clauses()) return &scope;
    }
    return nullptr;
}

Scope& Scopes::innermost_loop() {
    const auto loop = std::ranges::find(std::views::reverse(stack_), Scope::Kind::loop, &Scope::kind);
    if (loop == stack_.rend()) throw std::logic_error("a loop's primitive is called outside a loop");
    return *loop;
}

bool Scopes::hides_inputs() const {
    return std::ranges::any_of(stack_, [](const Scope& scope) {
        using enum Scope::Kind;
        return scope.kind == stands_in || scope.kind == states_loop || scope.kind == hides_inputs;
    });
}

std::vector<Scopes::Demand> Scopes::demands_of_change(Terms& terms, const Region& change, bool frees) const {
    std::vector<Demand> demands;
    bool is_in_call = false;
    for (const Scope& scope : std::views::reverse(stack_)) {
        is_in_call |= scope.makes_call();
        if (scope.has_clauses()) {
            if (!std::exchange(is_in_call, false) && !scope.owns(change.object))
                demands.push_back({terms.truth(false), "a contract or a loop invariant itself changes {}"});
        } else if (scope.kind == Scope::Kind::enforces && !scope.owns(change.object)) {
            demands.push_back({is_within(terms, change, frees ? scope.freeable : scope.writable),
                               frees ? "{} is freed, which the contract does not allow"
                                     : "a write to {} is outside the contract's frame"});
        } else if (scope.kind == Scope::Kind::loop && !scope.owns(change.object)) {
            demands.push_back({is_within(terms, change, frees ? scope.freeable : scope.writable),
                               frees ? "{} is freed, which the loop's frame does not allow"
                                     : "a write to {} is outside the loop's frame"});
        }
    }
    return demands;
}

} // namespace assay
