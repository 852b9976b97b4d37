// The primitives of contracts and stubs: replacing calls, frames, and what a contract's proof covers.
#include "exec/executor.hpp"
#include "exec/primitives.hpp"
#include "ir/names.hpp"

namespace assay {
namespace {

using Kind = Obligation::Kind;

// As the header numbers them.
enum class Permit : std::uint8_t { write, write_and_own, free };

// A pointer to no bytes still has an address that a function can compare.
Term overlap(Terms& terms, const Region& a, const Region& b) {
    const auto end_of = [&](const Region& region) {
        return terms.add(region.offset, terms.ite(terms.eq(region.size, 0), terms.constant(64, 1), region.size));
    };
    return terms.bit_and(terms.bit_and(a.guard, b.guard),
                         terms.bit_and(terms.ult(a.offset, end_of(b)), terms.ult(b.offset, end_of(a))));
}

bool is_of_our_headers(const Global& global) {
    return std::ranges::any_of(std::array{"_ZN", "_ZNK", "_ZZN", "_ZZNK"}, [&](const char* nesting) {
        return global.symbol.starts_with(nesting + std::string("5assay6detail"));
    });
}

// Without the literals that only assay's headers name, since those compare no argument with them.
std::vector<GlobalId> data_among(const Program& program, std::vector<GlobalId> globals) {
    std::set<GlobalId> named_by_others;
    for (const GlobalId id : globals) {
        if (!is_of_our_headers(program.globals[id]))
            for_each_named(program, program.globals[id], [&](GlobalId named) { named_by_others.insert(named); });
    }
    std::erase_if(globals, [&](GlobalId id) {
        const Global& global = program.globals[id];
        return global.kind == Global::Kind::function || global.is_bookkeeping ||
               (global.may_be_merged && !named_by_others.contains(id));
    });
    return globals;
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

GlobalId Executor::callee_for(GlobalId target, Step& step) {
    const auto found = replacements_.find(target);
    if (found == replacements_.end()) return target;
    Scopes& scopes = memory_.scopes();
    const bool is_under_proof = innermost_->function.role == Function::Role::invokes && !scopes.empty() &&
                                scopes.top().kind == Scope::Kind::enforces;
    const auto [by, is_stub, is_asked_for] = found->second;
    if (is_under_proof || (is_stub ? activations_[&program_.globals[by].function] != 0 : scopes.clauses() != nullptr))
        return target;
    if (is_stub) {
        step.oblige(Kind::unsupported, is_asked_for, "a stub that only some paths ask for");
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
    const std::optional<GlobalId> proof = function_at(step.state, arguments.at(3));
    if (proof && !options_.needed_proofs.contains(*proof))
        return step.oblige(Kind::unsupported, terms_.truth(false),
                           "a contract that the harness does not itself ask for");
    Replacement& replacement =
        replacements_.try_emplace(*function, Replacement{*by, is_stub, terms_.truth(false)}).first->second;
    const Term here = step.state.path->condition;
    replacement = {*by, is_stub, replacement.by == *by ? terms_.bit_or(replacement.is_asked_for, here) : here};
    if (is_stub || proof) record_.replaced.insert(*function);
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
    regions = memory_.owned_by(step.state, pointer, size, Memory::Doubt::leaves_out);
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
    if (scope == nullptr || memory_.scopes().top().makes_call()) return;
    if (scope->kind == Scope::Kind::states) {
        for (const Region& claim : memory_.regions(step.state, pointer, size)) {
            const Object& object = memory_.objects()[claim.object];
            if (object.storage != Object::Storage::lasting || !object.size->is_constant()) continue;
            step.oblige(Kind::limit, terms_.implies(claim.guard, fits(terms_, claim.offset, size, object.size)),
                        "a contract is proved for a pointer to one struct, bool, enum or float; take a span for more");
        }
        return;
    }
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
        const auto may_be_same = [&](GlobalId named) {
            return named == part.region.object || memory_.may_end_in_same_text(named, part.region.object);
        };
        if (std::ranges::any_of(scope.globals, may_be_same)) {
            step.oblige(
                Kind::limit, terms_.bit_not(part.region.guard),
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

void Executor::end_admission(Step& step) {
    const Scope& scope = *memory_.scopes().clauses();
    for (const Region& claim : scope.claims) require_admitted(scope, claim, step);
    // Freeing reaches the whole object, however little of it the argument is said to lead to.
    for (const Region& freed : memory_.scopes().top().freeable) {
        for (const Scope::Argument& one : scope.arguments) {
            for (const Scope::Argument& other : scope.arguments) {
                if (one.region.object != freed.object || other.region.object != freed.object ||
                    (one.type == other.type && one.is_owned == other.is_owned))
                    continue;
                step.oblige(
                    Kind::limit,
                    terms_.bit_not(terms_.bit_and(freed.guard, terms_.bit_and(one.region.guard, other.region.guard))),
                    "an argument lies within one that is freed, which the contract's proof does not cover");
            }
        }
    }
    for (const GlobalId id : scope.globals) {
        const Global& global = program_.globals[id];
        if (step.state.find(id) == nullptr || !global.may_change()) continue;
        const auto require_initialised = [&](std::uint64_t offset, std::uint64_t size) {
            const Term start = terms_.add(memory_.objects()[id].address, offset);
            step.oblige(Kind::limit, memory_.is_initialised(step.state, start, terms_.constant(64, size)),
                        "`" + global.name + "` is not wholly initialised, which a contract's proof assumes");
        };
        if (global.words.empty()) require_initialised(0, global.size);
        for (const Word& word : global.words) {
            if (!word.is_padding) require_initialised(word.offset, word.size);
        }
    }
}

// The variables and constants that the roots can come to. A constructor may have put a vtable into a constant.
std::set<GlobalId> Executor::data_near(std::vector<GlobalId> roots) {
    std::set<GlobalId> data;
    const std::size_t own_roots = roots.size();
    roots.insert(roots.end(), program_.constructors.begin(), program_.constructors.end());
    for (std::size_t index = 0; index < roots.size(); ++index) {
        const auto is_settled = [this](GlobalId id) { return program_.globals[id].is_settled; };
        if (index == own_roots && std::ranges::none_of(data, is_settled)) break;
        const GlobalId root = roots[index];
        const auto [entry, is_new] = data_near_.try_emplace(root);
        if (is_new) entry->second = data_among(program_, reachable_globals(program_, root));
        data.insert(entry->second.begin(), entry->second.end());
    }
    return data;
}

void Executor::discard(Term pointer, Term size, Term destroy, Step& step, Exits& exits) {
    const std::vector<Region> owned = memory_.owned_by(step.state, pointer, size);
    for (const Region& region : owned) renewed_.insert(region.object);
    const Function& function = program_.globals[function_at(step.state, destroy).value()].function;
    const auto passed = [this](Term word) { return Value{memory_.objects().narrowed(word, program_.pointer_width)}; };
    Exits destroyed = call(function, {passed(pointer), passed(size)}, std::move(step.state), &step.place);
    step.has_ended = true;
    for (State& state : destroyed.thrown)
        Step(record_, state, step.place).require(terms_.truth(false), "a destructor throws");
    for (State& state : destroyed.returned) {
        Step after(record_, state, step.place);
        for (const Region& region : owned) memory_.drop(after, region);
        if (!after.has_ended) exits.returned.push_back(std::move(state));
    }
}

void Executor::define_contract_primitives() {
    using Call = const PrimitiveCall&;
    primitives_["__assay_replace"] = [this](Call call) { replace(call.arguments, call.step); };
    primitives_["__assay_take_as_defined"] = [](Call call) { call.step.state.takes_as_defined = call.flag(0); };
    primitives_["__assay_exempt"] = [this](Call call) {
        for (const Region& region : memory_.regions(call.step.state, call[0], nullptr))
            memory_.objects()[region.object].is_bookkeeping = true;
    };
    primitives_["__assay_permit"] = [this](Call call) { permit(call[0], call[1], call.number(2), call.step); };
    primitives_["__assay_suppose_allocated"] = [this](Call call) {
        suppose_allocated(call[0], call[1], call.number(2), call.step);
    };
    primitives_["__assay_make_uninitialised"] = [this](Call call) {
        memory_.fill(call.step, call[0], Value::uninitialised(terms_, 8), call[1], 1);
    };
    primitives_["__assay_blur"] = [this](Call call) {
        memory_.fill(call.step, call[0], Value::uninitialised(terms_, 8), terms_.mul(call[1], call[2]), 1);
        vary(call[0], call[1], {call.number(2)}, nullptr, call.step);
    };
    primitives_["__assay_is_initialised"] = [this](Call call) {
        call.give(memory_.is_initialised(call.step.state, call[0], call[1]));
    };
    primitives_["__assay_discard"] = [this](Call call) { discard(call[0], call[1], call[2], call.step, call.exits); };
    primitives_["__assay_claimed_size"] = [this](Call call) { call.give(claimed_size(call[0], call.step.state)); };
    primitives_["__assay_admit"] = [this](Call call) { admit(call[0], call[1], call[2], call.flag(3), call.step); };
    primitives_["__assay_end_admission"] = [this](Call call) { end_admission(call.step); };
}

} // namespace assay
