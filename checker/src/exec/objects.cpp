#include "exec/objects.hpp"

#include <algorithm>

namespace assay {
namespace {

// Beyond this many, a pointer's offsets into one object are joined into one symbolic offset.
constexpr std::ptrdiff_t most_offsets = 64;

// Nothing is mapped below this, which lets programs use small numbers as marker pointers.
constexpr int first_page_end = 4096;

} // namespace

Term Objects::new_address(ObjectId id, const Integer& least_size, std::uint64_t alignment) {
    Interval places{first_page_end, address_limit - 1};
    // A small device uses its first page, and no object wraps around.
    if (program_.pointer_width == 32) places = {1, Integer(UINT32_MAX) - std::min(least_size, Integer(INT32_MAX))};
    return at_address_.emplace(terms_.address(places, alignment), id).first->first;
}

ObjectId Objects::add(Object::Storage storage, const std::string* name, Term size, std::uint64_t alignment) {
    const ObjectId id = count();
    objects_.push_back({storage, name, new_address(id, size->bounds.as_unsigned.low, alignment), size, alignment});
    return id;
}

Object& Objects::operator[](ObjectId id) {
    const Global* known = global(id);
    if (known == nullptr) return objects_[id - program_.globals.size()];
    const auto [entry, is_new] = globals_.try_emplace(id);
    if (is_new) {
        entry->second = {Object::Storage::global, &known->name, new_address(id, known->size, known->alignment),
                         terms_.constant(64, known->size), known->alignment};
        entry->second.is_bookkeeping = known->is_bookkeeping;
    }
    return entry->second;
}

bool Objects::may_share_place(ObjectId a, ObjectId b) const {
    return global(a) != nullptr && global(b) != nullptr && global(a)->may_be_merged && global(b)->may_be_merged;
}

Contents Objects::blank_contents(ObjectId id) {
    return {terms_, std::min((*this)[id].size->bounds.as_unsigned.high.low_word(), address_limit)};
}

Value Objects::constant(const Operand& operand) {
    Value& value = constants_[operand.index];
    if (value.bits != nullptr) return value;
    const Constant& constant = program_.constants[operand.index];
    if (constant.is_undefined) return value = Value::uninitialised(terms_, constant.width);
    if (constant.base && constant.array_size != 0) {
        const Term start = terms_.add((*this)[*constant.base].address, constant.array_start);
        const Term pointer = terms_.add(confined(start, constant.array_size), constant.value - constant.array_start);
        return value = {narrowed(pointer, constant.width)};
    }
    if (!constant.base) return value = {terms_.constant(constant.width, constant.value)};
    return value = {narrowed(terms_.add((*this)[*constant.base].address, constant.value), constant.width)};
}

Term Objects::narrowed(Term pointer, unsigned width) {
    if (pointer->width == width) return pointer;
    if (!pointer->has_address) return terms_.extract(pointer, 0, width);
    Term& half = narrowed_[pointer];
    if (half == nullptr) {
        wholes_.push_back(pointer);
        half = terms_.labelled(terms_.extract(pointer, 0, width), unsigned(wholes_.size()));
    }
    return half;
}

Term Objects::widened(Term pointer) {
    if (pointer->width != 32) return pointer;
    if (const unsigned label = label_of(pointer); label != 0) return wholes_.at(label - 1);
    if (pointer->op != Op::ite || !pointer->has_address) return terms_.zext(pointer, 64);
    if (const auto found = widened_.find(pointer); found != widened_.end()) return found->second;
    const auto [condition, then, otherwise] = pointer->operand;
    return widened_[pointer] = terms_.ite(condition, widened(then), widened(otherwise));
}

const std::vector<Target>& Objects::targets(Term pointer) {
    if (const auto found = targets_.find(pointer); found != targets_.end()) return found->second;
    return targets_.emplace(pointer, find_targets(pointer)).first->second;
}

Term Objects::pointer_to(const Target& target) {
    Term pointer = (*this)[target.object].address;
    Term distance = target.offset;
    if (target.array_start != nullptr) {
        pointer = confined(moved(pointer, target.array_start), target.array_size);
        distance = terms_.sub(distance, target.array_start);
    }
    return with_constness(moved(pointer, distance), target.is_constant);
}

Term Objects::moved(Term pointer, Term distance) {
    const Term result = terms_.add(pointer, distance);
    if (distance->has_address && !targets_.contains(result))
        targets_.emplace(result, shifted(targets(pointer), distance));
    return result;
}

Term Objects::confined(Term pointer, unsigned size) {
    const auto is_all_anyway = [&](const Target& target) {
        if (target.object == Target::nothing) return true;
        if (target.array_start != nullptr) return target.array_start == target.offset && target.array_size == size;
        return (*this)[target.object].size->bounds.as_unsigned.high <= size;
    };
    return std::ranges::all_of(targets(pointer), is_all_anyway) ? pointer : terms_.labelled(pointer, size);
}

Term Objects::with_constness(Term pointer, bool is_constant) {
    const auto is_so_anyway = [&](const Target& target) {
        const Global* known = global(target.object);
        return target.object == Target::nothing || target.is_constant == is_constant ||
               (known != nullptr && known->kind == Global::Kind::constant);
    };
    if (std::ranges::all_of(targets(pointer), is_so_anyway)) return pointer;
    return terms_.labelled(pointer, is_constant ? constant_label : changeable_label);
}

Term Objects::unconfined(Term pointer) {
    if (!pointer->has_address || pointer->arity == 0) return pointer;
    if (const auto found = unconfined_.find(pointer); found != unconfined_.end()) return found->second;
    std::array<Term, 3> operands{};
    std::ranges::transform(pointer->operands(), operands.begin(), [this](Term each) { return unconfined(each); });
    return unconfined_[pointer] = label_of(pointer) != 0 ? operands[0] : terms_.rebuild(pointer, operands);
}

std::vector<Target> Objects::shifted(std::vector<Target> targets, Term distance) {
    for (Target& target : targets) target.offset = terms_.add(target.offset, distance);
    return targets;
}

void Objects::include(std::vector<Target>& targets, const Target& target) {
    if (target.guard->is_false()) return;
    const bool is_crowded = std::ranges::count(targets, target.object, &Target::object) >= most_offsets;
    const auto is_same_array = [&](const Target& other) {
        return other.array_start == target.array_start && other.array_size == target.array_size &&
               other.is_constant == target.is_constant;
    };
    const auto same = std::ranges::find_if(targets, [&](const Target& other) {
        return other.object == target.object && is_same_array(other) && (is_crowded || other.offset == target.offset);
    });
    if (same == targets.end()) return targets.push_back(target);
    same->offset = terms_.ite(target.guard, target.offset, same->offset);
    same->guard = terms_.bit_or(same->guard, target.guard);
}

std::vector<Target> Objects::find_targets(Term pointer) {
    const Term always = terms_.truth(true);
    if (!pointer->has_address) return {{always, Target::nothing, pointer}};
    const auto [a, b, c] = pointer->operand;
    if (pointer->op == Op::variable) return {{always, at_address_.at(pointer), terms_.constant(64, 0)}};
    if (pointer->op == Op::add && !b->has_address) return shifted(targets(a), b);
    if (pointer->op == Op::add && !a->has_address) return shifted(targets(b), a);
    if (pointer->op == Op::sub && !b->has_address) return shifted(targets(a), terms_.negate(b));
    if (const unsigned size = label_of(pointer); size != 0) {
        std::vector<Target> inside = targets(a);
        for (Target& target : inside) {
            if (size >= changeable_label) {
                target.is_constant = size == constant_label;
            } else {
                target.array_start = target.offset;
                target.array_size = size;
            }
        }
        return inside;
    }
    if (pointer->op != Op::ite) return targets_by_range(pointer);
    std::vector<Target> joined;
    for (const auto& [branch, taken] : {std::pair{b, a}, {c, terms_.bit_not(a)}}) {
        for (Target target : targets(branch)) {
            target.guard = terms_.bit_and(taken, target.guard);
            include(joined, target);
        }
    }
    if (joined.size() == 1) joined.front().guard = always;
    return joined;
}

// For a pointer that went through other arithmetic: it belongs to whichever of the objects that it was made from
// holds it, or else ends where it points.
std::vector<Target> Objects::targets_by_range(Term pointer) {
    std::vector<Term> addresses = cone_of({&pointer, 1});
    std::erase_if(addresses, [this](Term term) { return !at_address_.contains(term); });
    std::vector<Target> found;
    Term unclaimed = terms_.truth(true);
    for (const Op relation : {Op::ult, Op::eq}) {
        for (const Term address : addresses) {
            const ObjectId id = at_address_.at(address);
            const Term offset = terms_.sub(pointer, address);
            const Term is_here = terms_.binary(relation, offset, (*this)[id].size);
            include(found, {terms_.bit_and(unclaimed, is_here), id, offset});
            unclaimed = terms_.bit_and(unclaimed, terms_.bit_not(is_here));
        }
    }
    include(found, {unclaimed, Target::nothing, pointer});
    return found;
}

} // namespace assay
