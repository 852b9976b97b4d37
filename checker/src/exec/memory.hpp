// The operations on memory and pointers, each with the obligations under which it is defined.
#pragma once

#include "exec/record.hpp"
#include "exec/scopes.hpp"
#include "exec/state.hpp"

namespace assay {

// A state at one instruction. Once a condition rules out all its inputs, it has ended and records nothing more.
class Step {
public:
    Step(Record& record, State& state, const Place& place) : state(state), place(place), record_(record) {}

    void require(Term condition, const std::string& fault) { oblige(Obligation::Kind::fault, condition, fault); }
    // For a fault that depends on values alone, and not on which object a pointer came from.
    void require_of_values(Term condition, const std::string& fault) {
        state.takes_as_defined ? assume(condition) : require(condition, fault);
    }
    void oblige(Obligation::Kind kind, Term condition, const std::string& message) {
        if (kind == Obligation::Kind::fault && state.leaves_out_faults) return assume(condition);
        has_ended = has_ended || !record_.require(kind, state.path, place, condition, message);
    }
    void assume(Term condition) { has_ended = has_ended || !record_.assume(state.path, condition); }
    Moment moment() const { return record_.moment(state.path, place); }

    State& state;
    const Place& place;
    bool has_ended = false;

private:
    Record& record_;
};

class Memory {
public:
    Memory(Record& record, const Program& program)
        : record_(record), terms_(record.terms()), objects_(record.terms(), program) {}

    Objects& objects() { return objects_; }
    Scopes& scopes() { return scopes_; }
    // Null for an object that is not a global.
    std::shared_ptr<Contents> initial_contents(ObjectId id);
    // Without those that the path rules out.
    std::vector<Target> targets(const State& state, Term pointer);

    ObjectId allocate(State& state, Object::Storage storage, const std::string* name, Term size,
                      std::uint64_t alignment);
    // Ends the life of a stack object, if it has begun.
    void release(State& state, Term pointer);
    void seal(State& state, Term pointer);
    // `size` is what the caller says was allocated, or null.
    void free(Step& step, Term pointer, Object::Storage storage, Term size);
    Term size_of(const State& state, Term pointer);

    Value load(Step& step, Term pointer, std::uint64_t size, std::uint64_t alignment);
    void store(Step& step, Term pointer, const Value& value, std::uint64_t alignment);
    void store_if(Term condition, Step& step, Term pointer, const Value& value);
    void fill(Step& step, Term pointer, const Value& byte, Term length, std::uint64_t alignment);
    void copy(Step& step, Term destination, Term source, Term length, std::uint64_t alignment, bool may_overlap);
    Term can_access(State& state, Term pointer, Term size, std::uint64_t alignment, bool writes);
    // For messages: as much of a C string as is concrete.
    std::string peek_string(State& state, Term pointer);

    // These are in arbitrary_memory.cpp.
    std::vector<Region> regions(const State& state, Term pointer, Term size);
    // Uninitialised where there is no object.
    Value peek(State& state, Term pointer, std::uint64_t size);
    // False for some input if any of the bytes is uninitialised.
    Term is_initialised(State& state, Term pointer, Term size);
    // Each whole object that the pointers in these bytes may lead to.
    enum class Doubt : std::uint8_t { takes_in, leaves_out };
    std::vector<Region> owned_by(State& state, Term pointer, Term size, Doubt doubt = Doubt::takes_in);
    void add_reachable(State& state, const Region& root, const Target& first, std::vector<Region>& owned);
    // The size of the largest heap object, among those that it points into, that holds pointers; or zero.
    std::uint64_t longest_array_of_pointers(State& state, Term pointer);
    // Ends the life of such an object, if it is still alive.
    void drop(Step& step, const Region& region);
    static bool has_few_words(Term count);
    std::shared_ptr<ArbitraryWords> scramble(Step& step, Term pointer, Term count, std::uint64_t size, bool is_signed,
                                             bool may_stay_uninitialised);
    // True of a pointer to no object.
    Term is_in_object(const State& state, Term pointer);
    Term has_form_of(State& state, const Snapshot& before);

    // These are in pointers.cpp.
    Term offset_pointer(Step& step, Term pointer, Term distance);
    Term enter_array(Step& step, Term pointer, Term size);
    Term equal(Step& step, Term a, Term b);
    Term less(Step& step, Term a, Term b);
    Term subtract(Step& step, Term a, Term b);
    Term expose(State& state, Term pointer);
    // Whether the linker may make one constant the end of the other, with more in common than a terminator.
    bool may_end_in_same_text(ObjectId a, ObjectId b);

private:
    // A condition of an access, and the words for when it fails, with {} for the object.
    struct Rule {
        Term holds;
        const char* fault;
        bool is_of_values = false;
    };

    void check_change(Step& step, const Target& target, Term size, bool frees);
    Term size_of_words(Step& step, Term count, std::uint64_t size);
    std::array<Rule, 5> rules_of_access(State& state, const Target& target, Term size, std::uint64_t alignment,
                                        bool writes);
    // The targets that may be reached, once every other is ruled out by an obligation. No bytes is no access.
    std::vector<Target> access(Step& step, Term pointer, Term size, std::uint64_t alignment, bool writes);
    Position position(const Target& target, std::uint64_t alignment);
    Simplifier simplifier(const State& state);
    Term is_in_array(const Target& target, Term offset, Term size);
    Term is_alive(State& state, ObjectId id);
    const Contents& readable(State& state, ObjectId id);
    Contents& writable(State& state, ObjectId id);
    void end_life(State& state, const Target& target);
    void require(Step& step, const Target& target, const Rule& rule);

    std::vector<Target> comparable_targets(const State& state, Term pointer);
    bool may_have_same_bytes(const Target& a, const Target& b);
    Term equal(State& state, const Target& a, const Target& b);
    // Applies `relate` to the offsets of two pointers into one object.
    Term within_one_object(Step& step, Term a, Term b, Op relate, const char* fault);
    void keep_from_wrapping(const State& state, ObjectId id);
    void separate(State& state, ObjectId a, ObjectId b);

    Record& record_;
    Terms& terms_;
    Objects objects_;
    Scopes scopes_;
    std::unordered_map<ObjectId, std::shared_ptr<Contents>> initial_;
    std::vector<ObjectId> exposed_globals_;
    std::unordered_set<Term> separations_;
};

} // namespace assay
