// What executing a harness leaves to be decided.
#pragma once

#include "exec/arbitrary_words.hpp"
#include "exec/paths.hpp"
#include "ir/program.hpp"
#include "term/query.hpp"

#include <memory>
#include <set>

namespace assay {

// A source line, and the calls that led to it.
struct Place {
    const Function* function = nullptr;
    LocationId location = 0;
    std::shared_ptr<const Place> caller;
};

// A point in the execution. It sees only the assumptions that were made before it.
struct Moment {
    Path path = nullptr;
    std::size_t assumption_count = 0;
    Place place;
};

struct Obligation {
    // What it means if some input breaks it.
    enum class Kind : std::uint8_t { fault, unsupported, limit };
    Kind kind;
    Moment moment;
    Term condition;
    std::string message;
    // How many inputs had been made by then.
    std::size_t input_count;
};

// A chance to meet a `cover`, reach a `check` or finish.
struct Visit {
    Moment moment;
    Term condition;
};

// A scalar, an array, or a mark that shows how those are grouped.
struct InputPiece {
    // A scalar's variable knows whether it is signed. For an array, this is its length.
    Term value = nullptr;
    std::shared_ptr<const ArbitraryWords> words = {};
    // A length or a variant's index, which the marks show.
    bool is_choice = false;
    char mark = 0;
    std::string name = {};
    // Null if the input always has it.
    Term guard = nullptr;
};

struct Input {
    InputName name;
    Moment moment;
    // In the order in which they were made.
    std::vector<InputPiece> pieces;
};

// Two objects that lived at the same time have different addresses.
struct Separation {
    std::array<Term, 2> addresses;
    Term condition;
};

class Record {
public:
    explicit Record(Terms& terms) : terms_(terms), paths_(terms) {}

    Terms& terms() { return terms_; }
    Paths& paths() { return paths_; }
    Moment moment(Path path, Place place) const { return {path, assumptions.size(), std::move(place)}; }

    // Each gives whether any input may be left on the path. Execution goes on as if the condition held; if it does
    // not, the harness is not proved anyway.
    bool require(Obligation::Kind kind, Path path, const Place& place, Term condition, const std::string& message);
    bool assume(Path path, Term condition);

    // Can the goal hold at that moment?
    Query query(const Moment& moment, Term goal);

    // All in the order of execution, which on any one input is the order in which they happen.
    std::vector<Obligation> obligations;
    // Each guarded by its path.
    std::vector<Term> assumptions;
    std::vector<Input> inputs;
    std::vector<Separation> separations;
    std::map<SiteId, std::vector<Visit>> checks;
    std::map<SiteId, std::vector<Visit>> covers;
    // Once a contract or an invariant has stood in for code, execution has states that the program may not have.
    bool is_abstract = false;
    bool has_arbitrary_globals = false;
    bool has_long_arrays = false;
    std::map<SiteId, std::vector<Visit>> abstract_covers;
    std::set<GlobalId> replaced;
    // In words.
    std::set<std::string> bounds;
    std::set<std::string> trusted;
    // On request, the visits to each source line.
    std::map<LocationId, std::vector<Visit>> lines;
    std::vector<Visit> ends;
    std::set<LocationId> assumed_at;

private:
    bool go_on(Path path, Term condition);
    bool mentions_address(Term term);

    Terms& terms_;
    // Where each assumption was made.
    std::vector<Path> assumed_on_;
    Paths paths_;
    std::unordered_map<Term, bool> mentions_address_;
};

} // namespace assay
