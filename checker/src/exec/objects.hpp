// Every object that execution has made, and which of them a pointer may point into. A pointer is an ordinary word:
// an object's address, which is a variable, plus an offset. So it survives any copy, in bytes or as an integer.
#pragma once

#include "../../runtime/storage.hpp"
#include "exec/contents.hpp"
#include "ir/program.hpp"

namespace assay {

// A global's object has the global's id.
using ObjectId = std::uint32_t;

struct Object {
    using Storage = runtime::Storage;

    Storage storage;
    const std::string* name;
    Term address;
    Term size;
    std::uint64_t alignment;
    bool is_exposed = false;
    bool is_bookkeeping = false;
    // A global whose possible values a contract's proof cannot list.
    bool is_unknown = false;

    bool is_on_heap() const { return storage < Storage::lasting; }
};

// One thing that a pointer may point to. The guards of a pointer's targets exclude each other.
struct Target {
    // For null, and anything else that is no object's address: then the offset is the whole pointer.
    static constexpr ObjectId nothing = UINT32_MAX;

    Term guard;
    ObjectId object;
    Term offset;
    // If the pointer came from an array that is only part of the object: that array's offset and size.
    Term array_start = nullptr;
    unsigned array_size = 0;
    // The pointer came from something that is declared const.
    bool is_constant = false;
};

// Whether so many bytes from the offset lie within `room` bytes.
inline Term fits(Terms& terms, Term offset, Term size, Term room) {
    return terms.bit_and(terms.ule(size, room), terms.ule(offset, terms.sub(room, size)));
}

class Objects {
public:
    // Sizes and addresses stay below this, so their sums cannot wrap.
    static constexpr std::uint64_t address_limit = std::uint64_t{1} << 62;

    // A pointer's label is the size of its array, or one of these.
    static constexpr unsigned constant_label = UINT32_MAX;
    static constexpr unsigned changeable_label = UINT32_MAX - 1;

    Objects(Terms& terms, const Program& program) : terms_(terms), program_(program) {}

    ObjectId add(Object::Storage storage, const std::string* name, Term size, std::uint64_t alignment);
    Object& operator[](ObjectId id);
    ObjectId count() const { return ObjectId(program_.globals.size() + objects_.size()); }
    // Null for an object that is not a global.
    const Global* global(ObjectId id) const { return id < program_.globals.size() ? &program_.globals[id] : nullptr; }
    // Whether the linker may make one of them part of the other.
    bool may_share_place(ObjectId a, ObjectId b) const;
    Contents blank_contents(ObjectId id);
    Value constant(const Operand& operand);

    const std::vector<Target>& targets(Term pointer);
    Term pointer_to(const Target& target);
    // The result points into the same objects, whatever the distance is made from.
    Term moved(Term pointer, Term distance);
    // The same pointer, which from now on may not leave the next `size` bytes.
    Term confined(Term pointer, unsigned size);
    Term with_constness(Term pointer, bool is_constant);
    // The same pointer, free to go anywhere in its object again.
    Term unconfined(Term pointer);

    // Memory works with pointers of 64 bits. A target of 32 bits keeps the low half, which is all that they have, under
    // a label that leads back to the whole with its array and its constness. Neither changes a word of that width.
    unsigned pointer_width() const { return program_.pointer_width; }
    Term narrowed(Term pointer, unsigned width);
    Term widened(Term pointer);

private:
    Term new_address(ObjectId id, const Integer& least_size, std::uint64_t alignment);
    std::vector<Target> find_targets(Term pointer);
    std::vector<Target> targets_by_range(Term pointer);
    std::vector<Target> shifted(std::vector<Target> targets, Term distance);
    void include(std::vector<Target>& targets, const Target& target);

    Terms& terms_;
    const Program& program_;
    // Globals and constants are made when first used, so that a harness pays nothing for the rest of its program.
    std::unordered_map<ObjectId, Object> globals_;
    std::unordered_map<std::uint32_t, Value> constants_;
    std::deque<Object> objects_;
    std::unordered_map<Term, Term> unconfined_;
    std::unordered_map<Term, Term> narrowed_;
    std::unordered_map<Term, Term> widened_;
    // By label, less one.
    std::vector<Term> wholes_;
    std::unordered_map<Term, ObjectId> at_address_;
    std::unordered_map<Term, std::vector<Target>> targets_;
};

} // namespace assay
