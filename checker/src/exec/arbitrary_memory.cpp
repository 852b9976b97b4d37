// What Memory does for inputs, contracts and invariants: looking at bytes without using them, and replacing them.
#include "exec/memory.hpp"

#include <algorithm>

namespace assay {
namespace {

// Up to this many, each word is a variable from the start. Beyond it, a word gets one when it is read.
constexpr std::uint64_t most_plain_words = 256;
constexpr std::uint64_t most_plain_bytes = 1 << 16;

} // namespace

std::vector<Region> Memory::regions(const State& state, Term pointer, Term size) {
    std::vector<Region> found;
    for (const Target& target : targets(state, pointer)) {
        if (target.object != Target::nothing) found.push_back({target.guard, target.object, target.offset, size});
    }
    return found;
}

Value Memory::peek(State& state, Term pointer, std::uint64_t size) {
    Value value = Value::uninitialised(terms_, unsigned(size * 8));
    const std::vector<Target> found = targets(state, pointer);
    for (const Target& target : found) {
        if (target.object == Target::nothing || is_alive(state, target.object)->is_false()) continue;
        const Value here = readable(state, target.object).read({target.offset}, size, simplifier(state));
        value = found.size() == 1 ? here : choose(terms_, target.guard, here, value);
    }
    return record_.paths().simplify(state.path, value);
}

Term Memory::is_initialised(State& state, Term pointer, Term size) {
    const auto is_defined_at = [&](Term offset, std::uint64_t bytes) {
        return terms_.eq(peek(state, objects_.moved(pointer, offset), bytes).mask(terms_), 0);
    };
    if (!size->is_constant() || size->value() > most_plain_bytes) {
        const Term offset = terms_.variable(64);
        return terms_.implies(terms_.ult(offset, size), is_defined_at(offset, 1));
    }
    const std::uint64_t end = size->value().low_word();
    const std::uint64_t piece = std::uint64_t{1} << std::min(size->bounds.trailing_zeros, 4U);
    Term is_defined = terms_.truth(true);
    for (std::uint64_t offset = 0; offset < end; offset += piece)
        is_defined = terms_.bit_and(is_defined, is_defined_at(terms_.constant(64, offset), piece));
    return is_defined;
}

void Memory::add_reachable(State& state, const Region& root, const Target& first, std::vector<Region>& owned) {
    std::set<ObjectId> seen{root.object, Target::nothing};
    for (std::vector<ObjectId> waiting{first.object}; !waiting.empty();) {
        const ObjectId next = waiting.back();
        waiting.pop_back();
        if (!seen.insert(next).second || is_alive(state, next)->is_false()) continue;
        if (const Global* global = objects_.global(next); global != nullptr && global->kind != Global::Kind::variable)
            continue;
        const auto same = std::ranges::find(owned, next, &Region::object);
        if (same != owned.end()) {
            same->guard = terms_.bit_or(same->guard, first.guard);
        } else {
            owned.push_back({first.guard, next, terms_.constant(64, 0), objects_[next].size});
        }
        for (const Contents::Held& held : readable(state, next).pointers(objects_.pointer_width())) {
            for (const Target& target : targets(state, objects_.widened(held.pointer)))
                waiting.push_back(target.object);
        }
    }
}

std::vector<Region> Memory::owned_by(State& state, Term pointer, Term size, Doubt doubt) {
    std::vector<Region> owned;
    for (const Region& root : regions(state, pointer, size)) {
        if (is_alive(state, root.object)->is_false()) continue;
        for (const auto& [held, bytes] : readable(state, root.object).pointers(objects_.pointer_width())) {
            Term is_inside = terms_.truth(true);
            if (bytes) {
                is_inside = terms_.bit_and(terms_.ult(root.offset, terms_.constant(64, bytes->high)),
                                           terms_.ult(terms_.constant(64, bytes->low), terms_.add(root.offset, size)));
            } else if (doubt == Doubt::leaves_out) {
                is_inside = terms_.eq(size, objects_[root.object].size);
            }
            for (Target target : targets(state, objects_.widened(held))) {
                target.guard = terms_.bit_and(terms_.bit_and(root.guard, is_inside), target.guard);
                if (!target.guard->is_false()) add_reachable(state, root, target, owned);
            }
        }
    }
    return owned;
}

std::uint64_t Memory::longest_array_of_pointers(State& state, Term pointer) {
    std::uint64_t longest = 0;
    for (const Region& region : regions(state, pointer, nullptr)) {
        const Object& object = objects_[region.object];
        if (object.is_on_heap() && state.find(region.object) != nullptr && readable(state, region.object).shape() != 0)
            longest = std::max(longest, object.size->bounds.as_unsigned.high.low_word());
    }
    return longest;
}

void Memory::drop(Step& step, const Region& region) {
    const Target target{terms_.bit_and(region.guard, is_alive(step.state, region.object)), region.object,
                        region.offset};
    if (target.guard->is_false()) return;
    if (!objects_[region.object].is_on_heap()) {
        return step.oblige(Obligation::Kind::limit, terms_.bit_not(target.guard),
                           "something in the frame points to memory that it does not own");
    }
    check_change(step, target, region.size, true);
    end_life(step.state, target);
}

Term Memory::size_of_words(Step& step, Term count, std::uint64_t size) {
    step.oblige(Obligation::Kind::unsupported, terms_.truth(std::has_single_bit(size)),
                "an array of such wide integers");
    step.require(terms_.ult(count, terms_.constant(64, Objects::address_limit / size)), "a count is impossibly large");
    return terms_.mul(count, terms_.constant(64, size));
}

bool Memory::has_few_words(Term count) { return count->is_constant() && count->value() <= most_plain_words; }

std::shared_ptr<ArbitraryWords> Memory::scramble(Step& step, Term pointer, Term count, std::uint64_t size,
                                                 bool is_signed, bool may_stay_uninitialised) {
    const Term length = size_of_words(step, count, size);
    record_.has_long_arrays = true;
    const auto words = std::make_shared<ArbitraryWords>(terms_, size, is_signed);
    const auto masks = may_stay_uninitialised ? std::make_shared<ArbitraryWords>(terms_, size, false) : nullptr;
    for (const Target& target : access(step, pointer, length, 1, true))
        writable(step.state, target.object).scramble(target.guard, position(target, 1), length, words, masks);
    return words;
}

Term Memory::is_in_object(const State& state, Term pointer) {
    Term inside = terms_.truth(true);
    for (const Region& region : regions(state, pointer, nullptr))
        inside = terms_.bit_and(inside,
                                terms_.implies(region.guard, terms_.ule(region.offset, objects_[region.object].size)));
    return inside;
}

Term Memory::has_form_of(State& state, const Snapshot& before) {
    const Value now = peek(state, before.pointer, before.value.width() / 8);
    Term same = terms_.eq(terms_.bit_and(now.mask(terms_), terms_.bit_not(before.value.mask(terms_))), 0);
    if (before.form.is_bool) same = terms_.bit_and(same, terms_.ule(now.bits, terms_.constant(now.width(), 1)));
    if (!before.value.bits->has_address || now.width() != objects_.pointer_width()) return same;
    const Term pointer = objects_.widened(now.bits);
    const auto is_in_step = [&](Term to, Term from) {
        return terms_.eq(terms_.bit_and(terms_.sub(to, from), terms_.constant(64, before.form.stride - 1)), 0);
    };
    same = terms_.bit_and(same, is_in_object(state, pointer));
    for (const Target& old : objects_.targets(objects_.widened(before.value.bits))) {
        Term stays = terms_.bit_not(old.guard);
        if (old.object == Target::nothing) {
            same = terms_.bit_and(same, terms_.bit_or(stays, is_in_step(pointer, old.offset)));
            continue;
        }
        for (const Target& target : targets(state, pointer)) {
            if (target.object != old.object || target.array_size != old.array_size ||
                target.is_constant != old.is_constant)
                continue;
            const Term has_same_array =
                old.array_size == 0 ? target.guard : terms_.eq(target.array_start, old.array_start);
            const Term is_like = terms_.bit_and(has_same_array, is_in_step(target.offset, old.offset));
            stays = terms_.bit_or(stays, terms_.bit_and(target.guard, is_like));
        }
        same = terms_.bit_and(same, stays);
    }
    return same;
}

} // namespace assay
