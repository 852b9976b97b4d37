// The functions without a body that the checker itself gives a meaning: checks, and runtime/primitives.hpp.
#include "exec/primitives.hpp"

#include <algorithm>

namespace assay {
namespace {

const std::array<std::string, 5> allocation_names{"a block from malloc", "an object from new", "an array from new[]",
                                                  "an object from aligned new", "an array from aligned new[]"};

std::string missing_function(const Global& callee) {
    const bool starts_thread = callee.symbol.starts_with("pthread_") || callee.symbol.starts_with("thrd_") ||
                               callee.name.starts_with("std::thread::");
    const std::string call = "a call to `" + callee.name + "`, which no file defines";
    return starts_thread ? "threads: " + call : call + "; if it is yours, name its source file too";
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

void Executor::define_harness_primitives() {
    using Call = const PrimitiveCall&;
    const auto condition = [this](Call call) { return terms_.is_nonzero(call[0]); };
    const auto site = [](Call call) { return site_id(call.number(1), call.step.place.location); };
    const auto checking = [=, this](const char* fault) {
        return [=, this](Call call) {
            record_.checks[site(call)].push_back({call.step.moment(), terms_.truth(true)});
            call.step.require(condition(call), fault);
        };
    };
    const auto obliging = [=](Obligation::Kind kind) {
        return [=](Call call) {
            if (!condition(call)->is_true()) call.step.oblige(kind, condition(call), call.text(1));
        };
    };
    primitives_["__assay_assume"] = [=, this](Call call) {
        Step& step = call.step;
        if (is_precondition()) return step.require(condition(call), "a precondition is false");
        record_.assumed_at.insert(step.place.location);
        if (!options_.ignored_assumptions.contains(step.place.location)) step.assume(condition(call));
    };
    primitives_[check_symbol] = checking("a check is false");
    primitives_[postcondition_symbol] = checking("a postcondition is false");
    primitives_["__assay_check_if_reached"] = [=](Call call) {
        call.step.require(condition(call), "a check is false");
    };
    primitives_[cover_symbol] = [=, this](Call call) {
        auto& covers = record_.is_abstract ? record_.abstract_covers : record_.covers;
        covers[site(call)].push_back({call.step.moment(), condition(call)});
    };
    primitives_["__assay_suppose"] = [=](Call call) { call.step.assume(condition(call)); };
    primitives_["__assay_demand"] = obliging(Obligation::Kind::fault);
    primitives_["__assay_depend_on"] = obliging(Obligation::Kind::limit);
    primitives_["__assay_can_access"] = [this](Call call) {
        const Term answer = memory_.can_access(call.step.state, call[0], call[1], call.number(2), call.flag(3));
        note_claim(call[0], call[1], answer, call.step);
        call.give(answer);
    };
}

void Executor::allocate_on_heap(const PrimitiveCall& call) {
    Step& step = call.step;
    const Term size = call[0];
    const Term alignment = call[1];
    step.oblige(Obligation::Kind::unsupported, terms_.truth(alignment->is_constant()),
                "an allocation with a symbolic alignment");
    step.require(terms_.ult(size, terms_.constant(64, Objects::address_limit)), "an allocation is impossibly large");
    if (step.has_ended) return;
    step.require(terms_.truth(alignment->value().is_power_of_two()), "an alignment is not a power of two");
    if (step.has_ended) return;
    const ObjectId id = memory_.allocate(step.state, Object::Storage(call.number(2)),
                                         &allocation_names.at(call.number(2)), size, literal(alignment));
    if (options_.checks_leaks) allocated_at_.emplace(id, step.place);
    call.give(memory_.objects()[id].address);
}

void Executor::define_runtime_primitives() {
    using Call = const PrimitiveCall&;
    primitives_["__assay_allocate"] = [this](Call call) { allocate_on_heap(call); };
    primitives_["__assay_free"] = [this](Call call) {
        memory_.free(call.step, call[0], Object::Storage(call.number(1)), nullptr);
    };
    primitives_["__assay_free_sized"] = [this](Call call) {
        memory_.free(call.step, call[0], Object::Storage(call.number(1)), call[2]);
    };
    primitives_["__assay_object_size"] = [this](Call call) { call.give(memory_.size_of(call.step.state, call[0])); };
    primitives_["__assay_unspecified"] = [this](Call call) {
        const Term result = terms_.variable(32, true);
        record_.inputs.push_back({{"a library call's result", "int", true, true}, call.step.moment(), {{result}}});
        call.give(result);
    };
    primitives_["__assay_fail"] = [this](Call call) {
        call.step.require_of_values(terms_.truth(false), call.text(0) + call.text(1));
    };
    primitives_["__assay_unsupported"] = [this](Call call) {
        call.step.oblige(Obligation::Kind::unsupported, terms_.truth(false), call.text(0) + call.text(1));
    };
    primitives_["__assay_exit"] = [this](Call call) {
        record_.ends.push_back({call.step.moment(), terms_.truth(true)});
        call.step.assume(terms_.truth(false));
    };
    primitives_["__assay_unwind"] = [this](Call call) {
        if (call.flag(0)) throws_.push_back(call.step.moment());
        call.exits.thrown.push_back(std::move(call.step.state));
        call.step.has_ended = true;
    };
}

void Executor::define_primitives() {
    define_harness_primitives();
    define_runtime_primitives();
    define_input_primitives();
    define_contract_primitives();
    define_loop_primitives();
}

void Executor::call_primitive(const Global& callee, const std::vector<Value>& arguments, Step& step, Exits& exits) {
    if (const auto primitive = primitives_.find(callee.symbol); primitive != primitives_.end()) {
        std::vector<Term> words(arguments.size());
        std::ranges::transform(arguments, words.begin(), [&](const Value& each) {
            return program_.pointer_width == 32 ? memory_.objects().widened(defined(each, step)) : defined(each, step);
        });
        if (!step.has_ended) primitive->second({words, step, exits, memory_});
    } else if (callee.symbol == "__assay_vary_local") {
        // Its local may not be alive, so its arguments need not be defined.
        vary_local(arguments, step);
    } else {
        step.oblige(Obligation::Kind::unsupported, terms_.truth(false), missing_function(callee));
    }
    if (!step.has_ended) exits.returned.push_back(std::move(step.state));
}

} // namespace assay
