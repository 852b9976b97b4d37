// The functions without a body that the checker itself gives a meaning: checks, and runtime/primitives.hpp.
#include "exec/primitives.hpp"

#include "exec/executor.hpp"

#include <algorithm>

namespace assay {
namespace {

const std::array<std::string, 5> allocation_names{"a block from malloc", "an object from new", "an array from new[]",
                                                  "an object from aligned new", "an array from aligned new[]"};

std::string missing_function(const Global& callee) {
    const bool starts_thread = callee.symbol.starts_with("pthread_") || callee.symbol.starts_with("thrd_") ||
                               callee.name.starts_with("std::thread::");
    return (starts_thread ? "threads: a call to `" : "a call to `") + callee.name + "`, which no file defines";
}

} // namespace

// Whether an `assume` here is for the caller to show: in the clauses of a contract that is being used, and, under
// `auto`, in a function that the one under proof calls.
bool Executor::is_precondition() {
    if (open_input_) return false;
    if (const Scope* clauses = memory_.scopes().clauses()) return clauses->kind != Scope::Kind::states;
    if (!options_.checks_assumptions_of_callees || innermost_->parent == nullptr) return false;
    for (const Frame* frame = innermost_->parent->parent; frame != nullptr; frame = frame->parent) {
        if (frame->function.role == Function::Role::invokes) return true;
    }
    return false;
}

bool Executor::call_harness_primitive(std::string_view name, const std::vector<Term>& arguments, Step& step) {
    const auto condition = [&] { return terms_.is_nonzero(arguments.at(0)); };
    const auto site = [&] { return site_id(literal(arguments.at(1)), step.place.location); };
    if (name == "__assay_assume") {
        if (is_precondition()) {
            step.require(condition(), "a precondition is false");
            return true;
        }
        record_.assumed_at.insert(step.place.location);
        if (!options_.ignored_assumptions.contains(step.place.location)) step.assume(condition());
    } else if (name == check_symbol || name == postcondition_symbol || name == "__assay_check_if_reached") {
        if (name != "__assay_check_if_reached") record_.checks[site()].push_back({step.moment(), terms_.truth(true)});
        step.require(condition(), name == postcondition_symbol ? "a postcondition is false" : "a check is false");
    } else if (name == cover_symbol) {
        (record_.is_abstract ? record_.abstract_covers : record_.covers)[site()].push_back(
            {step.moment(), condition()});
    } else if (name == "__assay_suppose") {
        step.assume(condition());
    } else if (name == "__assay_demand" || name == "__assay_depend_on") {
        if (condition()->is_true()) return true;
        step.oblige(name == "__assay_demand" ? Obligation::Kind::fault : Obligation::Kind::limit, condition(),
                    memory_.peek_string(step.state, arguments.at(1)));
    } else if (name == "__assay_can_access") {
        const bool writes = literal(arguments.at(3)) != 0;
        const Term answer = memory_.can_access(step.state, arguments[0], arguments[1], literal(arguments[2]), writes);
        note_claim(arguments[0], arguments[1], answer, step);
        step.state.registers = {{answer}};
    } else {
        return false;
    }
    return true;
}

bool Executor::call_runtime_primitive(std::string_view name, const std::vector<Term>& arguments, Step& step,
                                      Exits& exits) {
    State& state = step.state;
    const Term never = terms_.truth(false);
    const auto message = [&] {
        return memory_.peek_string(state, arguments.at(0)) + memory_.peek_string(state, arguments.at(1));
    };
    if (name == "__assay_allocate") {
        const std::uint64_t storage = literal(arguments.at(2));
        step.oblige(Obligation::Kind::unsupported, terms_.truth(arguments[1]->is_constant()),
                    "an allocation with a symbolic alignment");
        step.require(terms_.ult(arguments[0], terms_.constant(64, Objects::address_limit)),
                     "an allocation is impossibly large");
        if (step.has_ended) return true;
        step.require(terms_.truth(arguments[1]->value().is_power_of_two()), "an alignment is not a power of two");
        if (step.has_ended) return true;
        const ObjectId id = memory_.allocate(state, Object::Storage(storage), &allocation_names.at(storage),
                                             arguments[0], literal(arguments[1]));
        if (options_.checks_leaks) allocated_at_.emplace(id, step.place);
        state.registers = {{memory_.objects()[id].address}};
    } else if (name == "__assay_free" || name == "__assay_free_sized") {
        memory_.free(step, arguments.at(0), Object::Storage(literal(arguments.at(1))),
                     arguments.size() > 2 ? arguments[2] : nullptr);
    } else if (name == "__assay_object_size") {
        state.registers = {{memory_.size_of(state, arguments.at(0))}};
    } else if (name == "__assay_unspecified") {
        state.registers = {{terms_.variable(32, true)}};
        record_.inputs.push_back(
            {{"a library call's result", "int", true, true}, step.moment(), {{state.registers.front().bits}}});
    } else if (name == "__assay_fail") {
        step.require_of_values(never, message());
    } else if (name == "__assay_unsupported") {
        step.oblige(Obligation::Kind::unsupported, never, message());
    } else if (name == "__assay_exit") {
        record_.ends.push_back({step.moment(), terms_.truth(true)});
        step.assume(never);
    } else if (name == "__assay_unwind") {
        if (literal(arguments.at(0)) != 0) throws_.push_back(step.moment());
        exits.thrown.push_back(std::move(state));
        step.has_ended = true;
    } else {
        return false;
    }
    return true;
}

void Executor::call_primitive(const Global& callee, const std::vector<Value>& arguments, Step& step, Exits& exits) {
    std::vector<Term> words;
    const bool is_ours = callee.symbol.starts_with("__assay_");
    const std::string_view name = callee.symbol;
    // Its local may not be alive.
    const bool varies_local = name == "__assay_vary_local";
    const bool is_narrow = program_.pointer_width == 32;
    if (is_ours && !varies_local) {
        std::ranges::transform(arguments, std::back_inserter(words), [&](const Value& each) {
            return is_narrow ? memory_.objects().widened(defined(each, step)) : defined(each, step);
        });
    }
    if (step.has_ended) return;
    const auto refuse = [&](const std::string& what) {
        step.oblige(Obligation::Kind::unsupported, terms_.truth(false), what);
    };
    bool is_known = is_ours && (call_harness_primitive(name, words, step) || call_input_primitive(name, words, step) ||
                                call_runtime_primitive(name, words, step, exits));
    if (is_ours && !is_known) {
        if (varies_local) vary_local(arguments, step);
        is_known =
            varies_local || call_contract_primitive(name, words, step, exits) || call_loop_primitive(name, words, step);
    }
    if (!is_known) refuse(missing_function(callee));
    if (!step.has_ended) exits.returned.push_back(std::move(step.state));
}

} // namespace assay
