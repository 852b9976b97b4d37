// The contracts and loop invariants that execution is within, and what each lets it change.
#pragma once

#include "exec/objects.hpp"

#include <set>

namespace assay {

// Where the guard holds.
struct Region {
    Term guard;
    ObjectId object;
    Term offset;
    Term size;
};

struct WordForm {
    std::uint64_t size;
    bool is_bool = false;
    // If it is a pointer, it moves by multiples of this power of two.
    std::uint64_t stride = 1;
};

// A word of a loop's frame as the loop was entered, which every round must leave in the same form.
struct Snapshot {
    Term guard;
    Term pointer;
    Value value;
    WordForm form;
};

struct Scope {
    enum class Kind : std::uint8_t {
        // Clauses, which may change nothing: of the contract under proof, of one in place of a call, or of a loop.
        states,
        stands_in,
        states_loop,
        // The call that a contract's clauses make: its stand-in, or the function itself within its frame.
        acts,
        enforces,
        loop,
        // Its inputs are not asked for by a native run.
        hides_inputs,
    };
    struct Argument {
        Region region;
        Term type;
        Term pointer;
        // The region is not the argument itself, but memory that it owns.
        bool is_owned = false;
    };

    Kind kind;
    // Objects from this one on were made within it, and may be changed, unless the call in its clauses made them.
    ObjectId first_own;
    std::vector<std::pair<ObjectId, ObjectId>> made_by_call = {};
    std::vector<Region> writable = {};
    std::vector<Region> freeable = {};

    // For a loop: the call and the block that it runs in, and its invariant.
    const void* frame = nullptr;
    BlockId head = 0;
    Term invariant = nullptr;
    std::vector<Snapshot> snapshots = {};

    // For a stand-in: the globals that matter to it, its arguments, and what its clauses asked about.
    std::set<GlobalId> globals = {};
    std::vector<Argument> arguments = {};
    std::vector<Region> claims = {};

    bool has_clauses() const { return kind <= Kind::states_loop; }
    bool makes_call() const { return kind == Kind::acts || kind == Kind::enforces; }
    bool owns(ObjectId object) const;
};

// Whether the bytes are within one of the regions.
Term is_within(Terms& terms, const Region& bytes, std::span<const Region> regions);

class Scopes {
public:
    struct Demand {
        Term holds;
        // With {} for the object.
        const char* fault;
    };

    bool empty() const { return stack_.empty(); }
    std::size_t size() const { return stack_.size(); }
    Scope& top() { return stack_.back(); }
    Scope& push(Scope scope) { return stack_.emplace_back(std::move(scope)); }
    void pop(ObjectId next_object);

    // The scope whose clauses are running, or whose stand-in is; else null.
    Scope* clauses();
    Scope& innermost_loop();
    bool hides_inputs() const;
    std::vector<Demand> demands_of_change(Terms& terms, const Region& change, bool frees) const;

private:
    std::deque<Scope> stack_;
};

} // namespace assay
