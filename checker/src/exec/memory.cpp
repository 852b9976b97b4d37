#include "exec/memory.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace assay {
namespace {

constexpr std::uint64_t longest_message = 300;

} // namespace

std::shared_ptr<Contents> Memory::initial_contents(ObjectId id) {
    const Global* global = objects_.global(id);
    if (global == nullptr) return nullptr;
    std::shared_ptr<Contents>& contents = initial_[id];
    if (contents) return contents;
    contents = std::make_shared<Contents>(objects_.blank_contents(id));
    const Term always = terms_.truth(true);
    contents->fill(always, {terms_.constant(64, 0)}, objects_[id].size, {terms_.constant(8, 0)});
    for (const auto& [offset, operand] : global->contents) {
        const Term word = objects_.constant(operand).bits;
        contents->write(always, {terms_.constant(64, offset)}, {terms_.zext(word, (word->width + 7) / 8 * 8)});
    }
    if (global->kind != Global::Kind::arbitrary) return contents;
    Input& input = record_.inputs.emplace_back();
    input = {{global->name, "words", false, true}, record_.moment(record_.paths().root(), {}), {}};
    for (std::uint64_t offset = 0; offset < global->size; offset += 4) {
        input.pieces.push_back({terms_.variable(unsigned(std::min<std::uint64_t>(4, global->size - offset) * 8))});
        contents->write(always, {terms_.constant(64, offset)}, {input.pieces.back().value});
    }
    return contents;
}

std::vector<Target> Memory::targets(const State& state, Term pointer) {
    std::vector<Target> possible = objects_.targets(pointer);
    for (Target& target : possible) {
        target.guard = record_.paths().simplify(state.path, target.guard);
        target.offset = record_.paths().simplify(state.path, target.offset);
        if (target.array_start != nullptr)
            target.array_start = record_.paths().simplify(state.path, target.array_start);
    }
    std::erase_if(possible, [](const Target& target) { return target.guard->is_false(); });
    return possible;
}

Term Memory::is_alive(State& state, ObjectId id) {
    if (objects_.global(id) != nullptr) return terms_.truth(true);
    const Resident* resident = state.find(id);
    return resident != nullptr ? record_.paths().simplify(state.path, resident->is_alive) : terms_.truth(false);
}

const Contents& Memory::readable(State& state, ObjectId id) {
    const Resident* resident = state.find(id);
    return resident != nullptr ? *resident->contents : *initial_contents(id);
}

Contents& Memory::writable(State& state, ObjectId id) {
    auto resident = std::ranges::lower_bound(state.memory, id, {}, &Resident::object);
    if (resident == state.memory.end() || resident->object != id) {
        resident = state.memory.insert(resident, {id, terms_.truth(true), initial_contents(id)});
    }
    if (resident->contents.use_count() > 1) resident->contents = std::make_shared<Contents>(*resident->contents);
    return *resident->contents;
}

ObjectId Memory::allocate(State& state, Object::Storage storage, const std::string* name, Term size,
                          std::uint64_t alignment) {
    const ObjectId id = objects_.add(storage, name, size, alignment);
    state.memory.push_back({id, terms_.truth(true), std::make_shared<Contents>(objects_.blank_contents(id))});
    if (objects_.pointer_width() == 32 && !size->is_constant()) keep_from_wrapping(state, id);
    return id;
}

void Memory::end_life(State& state, const Target& target) {
    Resident* resident = state.find(target.object);
    if (resident == nullptr) return;
    resident->is_alive = terms_.bit_and(is_alive(state, target.object), terms_.bit_not(target.guard));
    if (resident->is_alive->is_false()) state.memory.erase(state.memory.begin() + (resident - state.memory.data()));
}

void Memory::release(State& state, Term pointer) {
    for (const Target& target : targets(state, pointer)) end_life(state, target);
}

void Memory::seal(State& state, Term pointer) {
    for (const Target& target : targets(state, pointer)) {
        if (Resident* resident = state.find(target.object)) resident->is_sealed = true;
    }
}

void Memory::require(Step& step, const Target& target, const Rule& rule) {
    if (rule.holds->is_true()) return;
    const Term condition = terms_.implies(target.guard, rule.holds);
    if (record_.paths().truth(step.state.path, condition) == true) return;
    if (target.object == Target::nothing && !target.offset->is_constant() &&
        (record_.is_abstract || record_.has_arbitrary_globals)) {
        return step.oblige(
            Obligation::Kind::limit, terms_.bit_not(target.guard),
            "a pointer is used whose object is not known, as it is in a frame or in a global that can change");
    }
    std::string name = target.object != Target::nothing ? *objects_[target.object].name : "";
    if (objects_.global(target.object) != nullptr)
        name = name.starts_with(".str") ? "a string literal" : "`" + name + "`";
    const std::string fault = fmt::format(fmt::runtime(rule.fault), name);
    rule.is_of_values ? step.require_of_values(condition, fault) : step.require(condition, fault);
}

void Memory::check_change(Step& step, const Target& target, Term size, bool frees) {
    if (scopes_.empty() || objects_[target.object].is_bookkeeping) return;
    if (const Global* global = objects_.global(target.object);
        global != nullptr && global->symbol.starts_with("_ZGV")) {
        return step.oblige(
            Obligation::Kind::limit, terms_.bit_not(target.guard),
            "a static local is initialised within a loop that has an invariant; make it constexpr or global");
    }
    for (const auto [holds, fault] :
         scopes_.demands_of_change(terms_, {target.guard, target.object, target.offset, size}, frees))
        require(step, target, {holds, fault});
}

void Memory::free(Step& step, Term pointer, Object::Storage storage, Term size) {
    for (const Target& target : targets(step.state, pointer)) {
        if (target.object == Target::nothing) {
            require(step, target, {terms_.eq(target.offset, 0), "an invalid pointer is freed"});
            continue;
        }
        const Object& object = objects_[target.object];
        for (const Rule& rule : std::initializer_list<Rule>{
                 {terms_.truth(object.is_on_heap()), "{} is freed, but was not allocated"},
                 {is_alive(step.state, target.object), "{} is freed twice"},
                 {terms_.eq(target.offset, 0), "a pointer into the middle of {} is freed"},
                 {terms_.truth(object.storage == storage), "{} is freed by the wrong one of free, delete and delete[]"},
                 {terms_.eq(size != nullptr ? size : object.size, object.size),
                  "{} is deleted as a type of another size"}}) {
            require(step, target, rule);
        }
        check_change(step, target, object.size, true);
        if (object.storage == storage) end_life(step.state, target);
    }
}

Term Memory::size_of(const State& state, Term pointer) {
    Term size = terms_.constant(64, 0);
    for (const Target& target : targets(state, pointer)) {
        if (target.object != Target::nothing) size = terms_.ite(target.guard, objects_[target.object].size, size);
    }
    return size;
}

Term Memory::is_in_array(const Target& target, Term offset, Term size) {
    if (target.array_start == nullptr) return terms_.truth(true);
    return fits(terms_, terms_.sub(offset, target.array_start), size, terms_.constant(64, target.array_size));
}

std::array<Memory::Rule, 5> Memory::rules_of_access(State& state, const Target& target, Term size,
                                                    std::uint64_t alignment, bool writes) {
    const Object& object = objects_[target.object];
    const Global* global = objects_.global(target.object);
    const Global::Kind kind = global != nullptr ? global->kind : Global::Kind::variable;
    const Term address = object.alignment >= alignment ? target.offset : terms_.add(object.address, target.offset);
    const Resident* resident = state.find(target.object);
    const bool is_sealed = resident != nullptr && resident->is_sealed;
    const bool is_allowed = kind != Global::Kind::function &&
                            !(writes && (kind == Global::Kind::constant || is_sealed || target.is_constant));
    return {
        {{is_alive(state, target.object),
          object.storage == Object::Storage::stack ? "{} is used after its lifetime" : "{} is used after it was freed"},
         {fits(terms_, target.offset, size, object.size),
          writes ? "a write is out of the bounds of {}" : "a read is out of the bounds of {}", true},
         {is_in_array(target, target.offset, size), "an access is out of the bounds of an array within {}", true},
         {terms_.eq(terms_.bit_and(address, terms_.constant(64, alignment - 1)), 0), "an access to {} is misaligned",
          true},
         {terms_.truth(is_allowed), kind == Global::Kind::function     ? "the code of {} is used as data"
                                    : target.is_constant && !is_sealed ? "a constant in {} is written to"
                                                                       : "{} is constant, but is written to"}}};
}

std::vector<Target> Memory::access(Step& step, Term pointer, Term size, std::uint64_t alignment, bool writes) {
    std::vector<Target> reached;
    for (const Target& target : targets(step.state, pointer)) {
        const Target used{terms_.bit_and(target.guard, terms_.is_nonzero(size)), target.object, target.offset};
        const Global* global = objects_.global(target.object);
        if (target.object == Target::nothing) {
            require(step, used, {terms_.is_nonzero(target.offset), "a null pointer is dereferenced"});
            require(step, used, {terms_.truth(false), "a pointer to no object is dereferenced"});
        } else if (global != nullptr && global->kind == Global::Kind::external) {
            step.oblige(Obligation::Kind::unsupported, terms_.bit_not(used.guard),
                        "`" + global->name + "`, which no file defines");
        } else if (objects_[target.object].is_unknown) {
            step.oblige(Obligation::Kind::limit, terms_.bit_not(used.guard),
                        "a contract's proof cannot give `" + global->name +
                            "` every value that it may have; pass it as an argument, or make it a constant global");
        } else {
            const auto rules = rules_of_access(step.state, target, size, alignment, writes);
            for (const Rule& rule : rules) require(step, used, rule);
            if (writes) check_change(step, used, size, false);
            if (std::ranges::none_of(rules, &Node::is_false, &Rule::holds)) reached.push_back(target);
        }
    }
    if (reached.size() == 1) reached.front().guard = terms_.truth(true);
    return reached;
}

Position Memory::position(const Target& target, std::uint64_t alignment) {
    Position position{target.offset, std::min(alignment, objects_[target.object].alignment)};
    if (target.array_start != nullptr && target.array_start->bounds.as_unsigned.high < Objects::address_limit) {
        position.begin = target.array_start->bounds.as_unsigned.low.low_word();
        position.end = target.array_start->bounds.as_unsigned.high.low_word() + target.array_size;
    }
    return position;
}

Term Memory::can_access(State& state, Term pointer, Term size, std::uint64_t alignment, bool writes) {
    Term can = terms_.truth(false);
    for (const Target& target : targets(state, pointer)) {
        if (target.object == Target::nothing) continue;
        Term here = target.guard;
        for (const Rule& rule : rules_of_access(state, target, size, alignment, writes))
            here = terms_.bit_and(here, rule.holds);
        can = terms_.bit_or(can, here);
    }
    return can;
}

Simplifier Memory::simplifier(const State& state) {
    return [this, path = state.path](const Value& value) { return record_.paths().simplify(path, value); };
}

Value Memory::load(Step& step, Term pointer, std::uint64_t size, std::uint64_t alignment) {
    const Simplifier simplify = simplifier(step.state);
    Value loaded;
    for (const Target& target : access(step, pointer, terms_.constant(64, size), alignment, false)) {
        const Value value = readable(step.state, target.object).read(position(target, alignment), size, simplify);
        loaded = loaded.bits != nullptr ? choose(terms_, target.guard, value, loaded) : value;
    }
    return loaded.bits != nullptr ? simplify(loaded) : Value{terms_.constant(unsigned(size * 8), 0)};
}

void Memory::store(Step& step, Term pointer, const Value& value, std::uint64_t alignment) {
    for (const Target& target : access(step, pointer, terms_.constant(64, value.width() / 8), alignment, true)) {
        writable(step.state, target.object)
            .write(target.guard, position(target, alignment), value, simplifier(step.state));
    }
}

void Memory::store_if(Term condition, Step& step, Term pointer, const Value& value) {
    const Term size = terms_.ite(condition, terms_.constant(64, value.width() / 8), terms_.constant(64, 0));
    for (const Target& target : access(step, pointer, size, 1, true)) {
        writable(step.state, target.object)
            .write(terms_.bit_and(condition, target.guard), position(target, 1), value, simplifier(step.state));
    }
}

void Memory::fill(Step& step, Term pointer, const Value& byte, Term length, std::uint64_t alignment) {
    for (const Target& target : access(step, pointer, length, alignment, true)) {
        writable(step.state, target.object).fill(target.guard, position(target, alignment), length, byte);
    }
}

void Memory::copy(Step& step, Term destination, Term source, Term length, std::uint64_t alignment, bool may_overlap) {
    const std::vector<Target> destinations = access(step, destination, length, alignment, true);
    for (const Target& from : access(step, source, length, alignment, false)) {
        for (const Target& to : destinations) {
            const Target both{terms_.bit_and(from.guard, to.guard), to.object, to.offset};
            if (both.guard->is_false()) continue;
            if (from.object == to.object && !may_overlap) {
                // Compilers copy a struct onto itself for self-assignment, so exact overlap is allowed.
                const Term is_apart = terms_.bit_and(terms_.ule(length, terms_.sub(from.offset, to.offset)),
                                                     terms_.ule(length, terms_.sub(to.offset, from.offset)));
                require(step, both,
                        {terms_.bit_or(is_apart, terms_.eq(from.offset, to.offset)),
                         "memcpy is given overlapping parts of {}"});
            }
            Contents& contents = writable(step.state, to.object);
            contents.copy(both.guard, position(to, alignment), length, readable(step.state, from.object),
                          position(from, alignment));
        }
    }
}

std::string Memory::peek_string(State& state, Term pointer) {
    std::string text;
    const std::vector<Target> found = targets(state, pointer);
    if (found.size() != 1 || found.front().object == Target::nothing ||
        is_alive(state, found.front().object)->is_false())
        return text;
    while (text.size() < longest_message) {
        const Term byte =
            readable(state, found.front().object).read({terms_.add(found.front().offset, text.size())}, 1).bits;
        if (!byte->is_constant() || byte->is_zero()) break;
        text.push_back(char(byte->value().low_word()));
    }
    return text;
}

} // namespace assay
