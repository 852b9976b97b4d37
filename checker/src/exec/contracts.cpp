// The primitives of contracts and stubs: replacing calls, frames, and what a contract's proof covers.
#include "exec/executor.hpp"
#include "exec/primitives.hpp"

namespace assay {
namespace {

using Kind = Obligation::Kind;

// As the header numbers them.
enum class Permit : std::uint8_t { write, write_and_own, free };

Term overlap(Terms& terms, const Region& a, const Region& b) {
    const Term meet = terms.bit_and(terms.ult(a.offset, terms.add(b.offset, b.size)),
                                    terms.ult(b.offset, terms.add(a.offset, a.size)));
    const Term have_bytes = terms.bit_and(terms.is_nonzero(a.size), terms.is_nonzero(b.size));
    return terms.bit_and(terms.bit_and(a.guard, b.guard), terms.bit_and(have_bytes, meet));
}

} // namespace

std::optional<GlobalId> Executor::function_at(const State& state, Term pointer) {
    const std::vector<Target> targets = memory_.targets(state, pointer);
    const Global* global = targets.size() == 1 ? memory_.objects().global(targets.front().object) : nullptr;
    return global != nullptr && global->kind == Global::Kind::function ? std::optional(targets.front().object)
                                                                       : std::nullopt;
}

// Scopes serve all paths, so what one path adds to them carries its condition.
std::vector<Region> Executor::on_this_path(std::vector<Region> regions, const State& state) {
    for (Region& region : regions) region.guard = terms_.bit_and(state.path->condition, region.guard);
    return regions;
}

GlobalId Executor::callee_for(GlobalId target) {
    const auto found = replacements_.find(target);
    if (found == replacements_.end()) return target;
    Scopes& scopes = memory_.scopes();
    const bool is_under_proof = innermost_->function.role == Function::Role::invokes && !scopes.empty() &&
                                scopes.top().kind == Scope::Kind::enforces;
    const auto [by, is_stub] = found->second;
    if (is_under_proof || (is_stub ? activations_[&program_.globals[by].function] != 0 : scopes.clauses() != nullptr))
        return target;
    if (is_stub) {
        record_.trusted.insert("the stub of " + program_.globals[target].name);
    } else {
        record_.is_abstract = true;
        standing_in_for_ = {target, by};
    }
    return by;
}

void Executor::replace(const std::vector<Term>& arguments, Step& step) {
    const Scope* clauses = memory_.scopes().clauses();
    const bool is_stub = literal(arguments.at(2)) == 0;
    // What a contract needs for its own proof is not its callers' concern. A trace must be a real one.
    if ((clauses != nullptr && clauses->kind != Scope::Kind::states) || (options_.trace_steps != 0 && !is_stub)) return;
    const std::optional<GlobalId> function = function_at(step.state, arguments[0]);
    const std::optional<GlobalId> by = function_at(step.state, arguments[1]);
    if (!function || !by) return step.oblige(Kind::unsupported, terms_.truth(false), "replacing a virtual function");
    replacements_[*function] = {*by, is_stub};
    if (is_stub || !arguments.at(3)->is_zero()) record_.replaced.insert(*function);
}

void Executor::permit(Term pointer, Term size, std::uint64_t kind, Step& step) {
    Scope& scope = memory_.scopes().top();
    const auto add = [&](std::vector<Region>& list, std::vector<Region> regions) {
        std::ranges::copy(on_this_path(std::move(regions), step.state), std::back_inserter(list));
    };
    std::vector<Region> regions = memory_.regions(step.state, pointer, size);
    if (Permit(kind) == Permit::free) {
        for (Region& region : regions) region.size = memory_.objects()[region.object].size;
        return add(scope.freeable, regions);
    }
    add(scope.writable, regions);
    if (Permit(kind) != Permit::write_and_own) return;
    regions = memory_.owned_by(step.state, pointer, size);
    add(scope.writable, regions);
    add(scope.freeable, regions);
}

void Executor::suppose_allocated(Term pointer, Term size, std::uint64_t alignment, Step& step) {
    const Object::Storage storage = size->is_zero()                                ? Object::Storage::by_malloc
                                    : alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__ ? Object::Storage::by_aligned_new
                                                                                   : Object::Storage::by_new;
    for (const Region& region : memory_.regions(step.state, pointer, size)) {
        Object& object = memory_.objects()[region.object];
        if (object.storage == Object::Storage::lasting) object.storage = storage;
        step.oblige(Kind::unsupported, terms_.implies(region.guard, terms_.truth(object.storage == storage)),
                    "a contract that frees anything but an argument, or frees it in two ways");
        const Term is_whole = size->is_zero() ? terms_.truth(true) : terms_.eq(object.size, size);
        step.assume(terms_.implies(region.guard, terms_.bit_and(terms_.eq(region.offset, 0), is_whole)));
    }
}

// In a contract's proof, can_read is false beyond the arguments and true of what they own. At a call that may differ.
void Executor::note_claim(Term pointer, Term size, Term answer, Step& step) {
    Scope* scope = memory_.scopes().clauses();
    if (scope == nullptr || scope->kind == Scope::Kind::states || memory_.scopes().top().makes_call()) return;
    for (const Target& target : memory_.targets(step.state, pointer)) {
        if (!step.state.takes_as_defined) break;
        const Term is_unsure = target.object == Target::nothing ? terms_.is_nonzero(target.offset)
                                                                : terms_.truth(renewed_.contains(target.object));
        step.oblige(Kind::limit, terms_.bit_not(terms_.bit_and(target.guard, is_unsure)),
                    "can_read or can_write is asked about memory that a contract or a loop made arbitrary");
    }
    if (scope->kind != Scope::Kind::stands_in) return;
    for (Region claim : on_this_path(memory_.regions(step.state, pointer, size), step.state)) {
        claim.guard = terms_.bit_and(claim.guard, answer);
        scope->claims.push_back(claim);
        if (step.state.takes_as_defined) require_admitted(*scope, claim, step);
    }
}

void Executor::require_admitted(const Scope& scope, const Region& claim, Step& step) {
    if (claim.object >= scope.first_own || scope.globals.contains(claim.object)) return;
    std::vector<Region> admitted(scope.arguments.size());
    std::ranges::transform(scope.arguments, admitted.begin(), &Scope::Argument::region);
    step.oblige(Kind::limit, terms_.implies(claim.guard, is_within(terms_, claim, admitted)),
                "a contract asks about memory beyond its arguments, which its proof does not cover");
}

Term Executor::claimed_size(Term pointer, const State& state) {
    Term size = terms_.constant(64, 0);
    for (const Region& start : memory_.regions(state, pointer, size)) {
        for (const Region& claim : memory_.scopes().clauses()->claims) {
            if (claim.object != start.object) continue;
            const Term reach = terms_.sub(terms_.add(claim.offset, claim.size), start.offset);
            const Term holds = paths_.simplify(state.path, terms_.bit_and(start.guard, claim.guard));
            size = terms_.ite(terms_.bit_and(holds, terms_.slt(size, reach)), reach, size);
        }
    }
    return size;
}

void Executor::admit(Term pointer, Term size, Term type, bool owns, Step& step) {
    Scope& scope = *memory_.scopes().clauses();
    std::vector<Scope::Argument> parts;
    for (const Region& region : on_this_path(memory_.regions(step.state, pointer, size), step.state))
        parts.push_back({region, type, pointer});
    for (const Region& region :
         on_this_path(owns ? memory_.owned_by(step.state, pointer, size) : std::vector<Region>{}, step.state))
        parts.push_back({region, type, pointer, true});
    for (const Scope::Argument& part : parts) {
        if (scope.globals.contains(part.region.object)) {
            step.oblige(
                Kind::limit, terms_.bit_not(overlap(terms_, part.region, part.region)),
                "an argument is a global that the function also names, which its contract's proof does not cover");
        }
        for (const Scope::Argument& other : scope.arguments) {
            if (other.region.object != part.region.object) continue;
            // The proof covers one object under two names, and arrays of one type that overlap.
            Term is_covered = terms_.truth(other.type == type && other.is_owned == part.is_owned);
            if (part.is_owned) is_covered = terms_.bit_and(is_covered, memory_.equal(step, pointer, other.pointer));
            step.oblige(Kind::limit, terms_.implies(overlap(terms_, part.region, other.region), is_covered),
                        "one argument lies within another, which the contract's proof does not cover");
        }
    }
    std::ranges::copy(parts, std::back_inserter(scope.arguments));
}

void Executor::discard(Term pointer, Term size, Term destroy, Step& step, Exits& exits) {
    const std::vector<Region> owned = memory_.owned_by(step.state, pointer, size);
    for (const Region& region : owned) renewed_.insert(region.object);
    const Function& function = program_.globals[function_at(step.state, destroy).value()].function;
    Exits destroyed = call(function, {{pointer}, {size}}, std::move(step.state), &step.place);
    step.has_ended = true;
    for (State& state : destroyed.thrown)
        Step(record_, state, step.place).require(terms_.truth(false), "a destructor throws");
    for (State& state : destroyed.returned) {
        Step after(record_, state, step.place);
        for (const Region& region : owned) memory_.drop(after, region);
        if (!after.has_ended) exits.returned.push_back(std::move(state));
    }
}

bool Executor::call_contract_primitive(std::string_view name, const std::vector<Term>& arguments, Step& step,
                                       Exits& exits) {
    State& state = step.state;
    if (name == "__assay_replace") {
        replace(arguments, step);
    } else if (name == "__assay_take_as_defined") {
        state.takes_as_defined = literal(arguments.at(0)) != 0;
    } else if (name == "__assay_exempt") {
        for (const Region& region : memory_.regions(state, arguments.at(0), nullptr))
            memory_.objects()[region.object].is_bookkeeping = true;
    } else if (name == "__assay_permit") {
        permit(arguments.at(0), arguments.at(1), literal(arguments.at(2)), step);
    } else if (name == "__assay_suppose_allocated") {
        suppose_allocated(arguments.at(0), arguments.at(1), literal(arguments.at(2)), step);
    } else if (name == "__assay_make_uninitialised") {
        memory_.fill(step, arguments.at(0), Value::uninitialised(terms_, 8), arguments.at(1), 1);
    } else if (name == "__assay_is_initialised") {
        state.registers = {{memory_.is_initialised(state, arguments.at(0), arguments.at(1))}};
    } else if (name == "__assay_discard") {
        discard(arguments.at(0), arguments.at(1), arguments.at(2), step, exits);
    } else if (name == "__assay_claimed_size") {
        state.registers = {{claimed_size(arguments.at(0), state)}};
    } else if (name == "__assay_admit") {
        admit(arguments.at(0), arguments.at(1), arguments.at(2), literal(arguments.at(3)) != 0, step);
    } else if (name == "__assay_end_admission") {
        const Scope& scope = *memory_.scopes().clauses();
        for (const Region& claim : scope.claims) require_admitted(scope, claim, step);
    } else {
        return false;
    }
    return true;
}

} // namespace assay
