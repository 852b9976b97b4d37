// Where a set of inputs has got to: its path, its registers and its memory.
#pragma once

#include "exec/objects.hpp"
#include "exec/paths.hpp"

namespace assay {

// An object that may be alive. A global is listed only once it has been written.
struct Resident {
    ObjectId object;
    Term is_alive;
    // Shared between states until one of them writes.
    std::shared_ptr<Contents> contents;
    // A constant whose initialisation is over.
    bool is_sealed = false;
};

struct State {
    Path path = nullptr;
    // In rising order of object.
    std::vector<Resident> memory;
    std::vector<Value> registers;
    // It is in clauses that were proved to have no fault, on values that are otherwise arbitrary.
    bool takes_as_defined = false;
    // It is building an argument, and an input on which that is faulty builds none.
    bool leaves_out_faults = false;
    // States of different cases share little, and are never merged. Each hashes the choices that led to it.
    std::size_t case_hash = 0;
    // A path may be split only while its cases times those of the next split stay few.
    std::size_t case_count = 1;

    [[nodiscard]] bool may_split(std::size_t cases) const { return case_count == 1 || case_count * cases <= 200; }
    void enter_case(std::size_t index, std::size_t cases) {
        case_hash = mix_hash(case_hash + 1, index);
        case_count *= cases;
    }

    // Null if the object is not listed.
    Resident* find(ObjectId object);
};

class Merger {
public:
    using InitialContents = std::function<std::shared_ptr<Contents>(ObjectId)>;

    // `initial` gives a global's first contents, and null for any other object.
    Merger(Terms& terms, Paths& paths, InitialContents initial)
        : terms_(terms), paths_(paths), initial_(std::move(initial)) {}

    // One state for the inputs of all of them. No input is in two.
    State merge(std::vector<State> states);
    // Merges only those that have the same objects and hold the same pointers, unless that leaves too many.
    std::vector<State> merge_by_shape(std::vector<State> states);
    // Whether states with different pointers have been merged.
    bool has_merged_shapes() const { return has_merged_shapes_; }

private:
    struct Branch {
        State state;
        // Which inputs of the common ancestor it has.
        Term guard;
    };
    // A state and the nodes from the root's child down to its path.
    using Route = std::pair<State*, std::vector<Path>>;

    Branch merge_below(Path ancestor, std::span<Route> routes);
    void absorb(Term condition, State& then, const State& otherwise);

    Terms& terms_;
    Paths& paths_;
    InitialContents initial_;
    bool has_merged_shapes_ = false;
};

} // namespace assay
