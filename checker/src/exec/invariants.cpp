// The primitives of loop invariants: a loop's frame, and the state that stands for all of its rounds.
#include "exec/executor.hpp"
#include "exec/primitives.hpp"

namespace assay {

bool Executor::is_in_own_loop(const Frame& frame) {
    Scopes& scopes = memory_.scopes();
    return !scopes.empty() && scopes.top().frame == &frame && scopes.top().head == frame.block;
}

// A loop's scope ends as execution turns to a block outside the loop, or comes to its head anew.
void Executor::close_loops(const Frame& frame, std::optional<BlockId> next) {
    Scopes& scopes = memory_.scopes();
    while (!scopes.empty() && scopes.top().frame == &frame) {
        const BlockId head = scopes.top().head;
        if (next && head < *next && *next <= frame.function.blocks[head].loop_end) return;
        scopes.pop(memory_.objects().count());
    }
}

bool Executor::open_loop(Term invariant, Step& step) {
    Scopes& scopes = memory_.scopes();
    if (!enabled_loops_.contains(invariant) || scopes.clauses() != nullptr) return false;
    const Frame& frame = *innermost_->parent;
    if (!is_in_own_loop(frame)) {
        scopes.push({.kind = Scope::Kind::loop,
                     .first_own = memory_.objects().count(),
                     .frame = &frame,
                     .head = frame.block,
                     .invariant = invariant});
    }
    step.oblige(Obligation::Kind::unsupported, terms_.truth(scopes.top().invariant == invariant),
                "two invariants for one loop");
    record_.is_abstract = true;
    return true;
}

void Executor::vary_word(Term pointer, WordForm form, Scope* loop, Step& step) {
    const Value before = memory_.peek(step.state, pointer, form.size);
    if (loop != nullptr) loop->snapshots.push_back({step.state.path->condition, pointer, before, form});
    const bool is_pointer = before.bits->has_address && before.width() == program_.pointer_width;
    // A distance has 64 bits on every target, as it may be negative.
    const Term variable = terms_.variable(is_pointer ? 64 : form.is_bool ? 1 : before.width());
    add_to_input({variable}, step);
    Value after{terms_.resize(variable, before.width())};
    if (is_pointer) {
        Objects& objects = memory_.objects();
        const Term start = objects.widened(before.bits);
        step.oblige(Obligation::Kind::limit, memory_.is_in_object(step.state, start),
                    "a loop moves a pointer that is outside its object");
        const Term moved = objects.moved(start, terms_.mul(variable, terms_.constant(64, form.stride)));
        step.assume(memory_.is_in_object(step.state, moved));
        after.bits = objects.narrowed(moved, before.width());
    }
    if (before.undefined != nullptr)
        after = Value::with_mask(after.bits, terms_.bit_and(before.undefined, terms_.variable(before.width())));
    memory_.store(step, pointer, after, 1);
}

void Executor::vary(Term pointer, Term count, WordForm form, Scope* loop, Step& step) {
    const std::uint64_t size = form.size;
    if (Memory::has_few_words(count)) {
        for (std::uint64_t index = 0; index < literal(count); ++index)
            vary_word(terms_.add(pointer, index * size), form, loop, step);
        return;
    }
    if (loop != nullptr) {
        // One arbitrary word speaks for all. None is a pointer afterwards, so only what is initialised matters.
        const Term index = terms_.variable(64);
        const Term word = memory_.objects().moved(pointer, terms_.mul(index, terms_.constant(64, size)));
        const Value before{terms_.constant(unsigned(size * 8), 0), memory_.peek(step.state, word, size).undefined};
        loop->snapshots.push_back(
            {terms_.bit_and(step.state.path->condition, terms_.ult(index, count)), word, before, form});
    }
    memory_.scramble(step, pointer, count, size, false, true);
}

// The front end calls this for each local that the loop assigns, between its invariant's first two hooks.
void Executor::vary_local(const std::vector<Value>& arguments, Step& step) {
    Scopes& scopes = memory_.scopes();
    const auto word = [&](std::size_t index) { return memory_.objects().widened(arguments.at(index).bits); };
    const Term pointer = word(1);
    const Term size = word(2);
    if (!is_in_own_loop(*innermost_) || scopes.top().invariant != word(0) ||
        memory_.can_access(step.state, pointer, size, 1, true)->is_false())
        return;
    permit(pointer, size, 0, step);
    const std::string name = memory_.peek_string(step.state, word(3));
    if (name.empty()) return memory_.fill(step, pointer, Value::uninitialised(terms_, 8), size, 1);
    const WordForm form{literal(word(4)), literal(word(5)) != 0, literal(word(6))};
    open_input_ = begin_input({name, "at the start of a round", false, true}, step);
    vary(pointer, terms_.constant(64, literal(size) / form.size), form, &scopes.top(), step);
    open_input_.reset();
}

void Executor::end_round(Step& step) {
    const Scope& loop = memory_.scopes().innermost_loop();
    for (const Snapshot& snapshot : loop.snapshots) {
        step.oblige(
            Obligation::Kind::limit, terms_.implies(snapshot.guard, memory_.has_form_of(step.state, snapshot)),
            "a round leaves a pointer in another object, or a variable uninitialised, which an invariant cannot cover");
    }
    // The rest of this round's history is not run, so a leak in it would go unseen.
    for (auto made = allocated_at_.lower_bound(loop.first_own); made != allocated_at_.end(); ++made) {
        if (const Resident* resident = step.state.find(made->first)) {
            step.oblige(Obligation::Kind::limit, terms_.bit_not(resident->is_alive),
                        "an allocation outlives a round, and an invariant cannot show that it is freed");
        }
    }
}

void Executor::define_loop_primitives() {
    using Call = const PrimitiveCall&;
    primitives_["__assay_enable_loop"] = [this](Call call) {
        const Scope* clauses = memory_.scopes().clauses();
        if (options_.trace_steps == 0 && (clauses == nullptr || clauses->kind == Scope::Kind::states))
            enabled_loops_.insert(call[0]);
    };
    primitives_["__assay_open_loop"] = [this](Call call) { call.give(terms_.truth(open_loop(call[0], call.step))); };
    primitives_["__assay_vary"] = [this](Call call) {
        vary(call[0], call[1], {call.number(2), false, call.number(3)}, &memory_.scopes().innermost_loop(), call.step);
    };
    primitives_["__assay_close_loop"] = [this](Call call) { end_round(call.step); };
}

} // namespace assay
