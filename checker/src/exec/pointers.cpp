// Arithmetic on pointers and comparisons of them. Addresses enter a formula only where the result depends on them.
#include "exec/memory.hpp"

#include <algorithm>

namespace assay {

Term Memory::offset_pointer(Step& step, Term pointer, Term distance) {
    if (distance->is_zero()) return pointer;
    for (const Target& target : targets(step.state, pointer)) {
        const Global* global = objects_.global(target.object);
        if (target.object == Target::nothing) {
            require(step, target, {terms_.eq(distance, 0), "arithmetic is done on a null or invalid pointer"});
        } else if (global == nullptr || global->kind != Global::Kind::external) {
            // A negative offset, read as unsigned, is larger than any object.
            const Term stays = terms_.ule(terms_.add(target.offset, distance), objects_[target.object].size);
            require(step, target, {stays, "pointer arithmetic leaves the bounds of {}", true});
            require(step, target,
                    {is_in_array(target, terms_.add(target.offset, distance), terms_.constant(64, 0)),
                     "pointer arithmetic leaves the bounds of an array within {}", true});
        }
    }
    return objects_.moved(pointer, distance);
}

Term Memory::enter_array(Step& step, Term pointer, Term size) {
    for (const Target& target : targets(step.state, pointer)) {
        require(step, target,
                {is_in_array(target, target.offset, size), "an access is out of the bounds of an array within {}"});
    }
    return objects_.confined(pointer, unsigned(size->value().low_word()));
}

void Memory::separate(State& state, ObjectId a, ObjectId b) {
    if (a == b || objects_.may_share_place(a, b)) return;
    const Object& first = objects_[std::min(a, b)];
    const Object& second = objects_[std::max(a, b)];
    const auto ends_before = [this](const Object& low, const Object& high) {
        // Even an empty allocation has an address of its own.
        const Term extent = terms_.ite(terms_.eq(low.size, 0), terms_.constant(64, 1), low.size);
        return terms_.ule(terms_.add(low.address, extent), high.address);
    };
    const Term is_apart = terms_.bit_or(ends_before(first, second), ends_before(second, first));
    const Term both_alive = terms_.bit_and(is_alive(state, a), is_alive(state, b));
    const Term condition = terms_.implies(terms_.bit_and(state.path->condition, both_alive), is_apart);
    if (condition->is_true() || separations_.contains(is_apart) || !separations_.insert(condition).second) return;
    record_.separations.push_back({{first.address, second.address}, condition});
}

// In 32 bits, how high an object may lie depends on its size.
void Memory::keep_from_wrapping(const State& state, ObjectId id) {
    const Object& object = objects_[id];
    const Term ends_in_time = terms_.ule(terms_.add(object.address, object.size), terms_.constant(64, UINT32_MAX));
    record_.separations.push_back(
        {{object.address, object.address}, terms_.implies(state.path->condition, ends_in_time)});
}

Term Memory::expose(State& state, Term pointer) {
    for (const Target& target : targets(state, pointer)) {
        if (target.object == Target::nothing) continue;
        const bool was_exposed = std::exchange(objects_[target.object].is_exposed, true);
        if (!was_exposed && objects_.global(target.object) != nullptr) exposed_globals_.push_back(target.object);
        for (const ObjectId other : exposed_globals_) separate(state, target.object, other);
        for (const Resident& other : state.memory) {
            if (objects_[other.object].is_exposed) separate(state, target.object, other.object);
        }
    }
    return objects_.unconfined(pointer);
}

// Integer arithmetic, or bytes read as a pointer, can put it outside its object. There it is only a number.
std::vector<Target> Memory::comparable_targets(const State& state, Term pointer) {
    std::vector<Target> found;
    for (const Target& target : targets(state, pointer)) {
        const Global* global = objects_.global(target.object);
        if (target.object == Target::nothing || (global != nullptr && global->kind == Global::Kind::external)) {
            found.push_back(target);
            continue;
        }
        const Term stays = terms_.ule(target.offset, objects_[target.object].size);
        const bool surely_stays = record_.paths().truth(state.path, stays) == true ||
                                  record_.paths().truth(state.path, terms_.implies(target.guard, stays)) == true;
        found.push_back(
            {surely_stays ? target.guard : terms_.bit_and(target.guard, stays), target.object, target.offset});
        if (!surely_stays)
            found.push_back({terms_.bit_and(target.guard, terms_.bit_not(stays)), Target::nothing, pointer});
    }
    return found;
}

// For two constants: the linker puts one in the other's place only if they are equal from there on.
bool Memory::may_have_same_bytes(const Target& a, const Target& b) {
    if (!a.offset->is_constant() || !b.offset->is_constant()) return true;
    const auto left_in = [this](const Target& target) {
        return objects_[target.object].size->value() - target.offset->value();
    };
    const auto byte = [this](const Target& target, const Integer& index) {
        return initial_contents(target.object)->read({terms_.add(target.offset, index)}, 1).bits;
    };
    for (Integer index = 0; index < std::min(left_in(a), left_in(b)); index += 1) {
        if (terms_.eq(byte(a, index), byte(b, index))->is_false()) return false;
    }
    return true;
}

bool Memory::may_end_in_same_text(ObjectId a, ObjectId b) {
    const auto holds_pointers = [this](ObjectId id) { return initial_contents(id)->shape() != 0; };
    if (!objects_.may_share_place(a, b) || holds_pointers(a) || holds_pointers(b)) return false;
    const Integer common = std::min(objects_[a].size->value(), objects_[b].size->value());
    const auto end_of = [&](ObjectId id) {
        return Target{terms_.truth(true), id, terms_.constant(64, objects_[id].size->value() - common)};
    };
    return common > 1 && may_have_same_bytes(end_of(a), end_of(b));
}

Term Memory::equal(State& state, const Target& a, const Target& b) {
    if (a.object == b.object) return terms_.eq(a.offset, b.offset);
    if (a.object == Target::nothing) return equal(state, b, a);
    const Term address = terms_.add(objects_[a.object].address, a.offset);
    if (b.object == Target::nothing) {
        return b.offset->is_zero() ? terms_.truth(false) : terms_.eq(address, b.offset);
    }
    // Pointers to different objects differ, unless one is past the end or its object's place may have been reused.
    const auto is_inside = [&](const Target& target) {
        const Global* global = objects_.global(target.object);
        if (global != nullptr && global->kind == Global::Kind::external) return terms_.eq(target.offset, 0);
        return terms_.bit_and(is_alive(state, target.object), terms_.ult(target.offset, objects_[target.object].size));
    };
    const Term must_differ = terms_.bit_and(is_inside(a), is_inside(b));
    const bool may_share = objects_.may_share_place(a.object, b.object) && may_have_same_bytes(a, b);
    if (!may_share && record_.paths().truth(state.path, must_differ) == true) return terms_.truth(false);
    separate(state, a.object, b.object);
    const Term is_same_address = terms_.eq(address, terms_.add(objects_[b.object].address, b.offset));
    return may_share ? is_same_address : terms_.bit_and(terms_.bit_not(must_differ), is_same_address);
}

Term Memory::equal(Step& step, Term a, Term b) {
    if (a == b) return terms_.truth(true);
    Term result = terms_.truth(false);
    const std::vector<Target> rights = comparable_targets(step.state, b);
    for (const Target& left : comparable_targets(step.state, a)) {
        for (const Target& right : rights) {
            const Term both = terms_.bit_and(left.guard, right.guard);
            if (!both->is_false()) result = terms_.bit_or(result, terms_.bit_and(both, equal(step.state, left, right)));
        }
    }
    return result;
}

Term Memory::within_one_object(Step& step, Term a, Term b, Op relate, const char* fault) {
    Term result = nullptr;
    Term is_unrelated = terms_.truth(false);
    const std::vector<Target> rights = comparable_targets(step.state, b);
    for (const Target& left : comparable_targets(step.state, a)) {
        for (const Target& right : rights) {
            const Term both = terms_.bit_and(left.guard, right.guard);
            if (left.object != right.object) {
                is_unrelated = terms_.bit_or(is_unrelated, both);
                continue;
            }
            const Term value = terms_.binary(relate, left.offset, right.offset);
            result = result != nullptr ? terms_.ite(both, value, result) : value;
        }
    }
    step.require(terms_.bit_not(is_unrelated), fault);
    return result != nullptr ? result : terms_.binary(relate, a, a);
}

Term Memory::less(Step& step, Term a, Term b) {
    return within_one_object(step, a, b, Op::ult, "pointers into different objects are put in order");
}

Term Memory::subtract(Step& step, Term a, Term b) {
    return within_one_object(step, a, b, Op::sub, "pointers into different objects are subtracted");
}

} // namespace assay
