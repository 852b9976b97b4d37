// The tree of branch conditions, and what is known to hold at each of its nodes.
#pragma once

#include "exec/value.hpp"

#include <map>
#include <optional>

namespace assay {

// Stands for the conjunction of the conditions from the root to here.
struct PathNode {
    const PathNode* parent = nullptr;
    Term branch = nullptr;
    std::size_t depth = 0;
    Term condition = nullptr;
};
using Path = const PathNode*;

// From the root down.
std::vector<Term> branches_of(Path path);

// Whether they part at the two sides of one branch.
bool exclude_each_other(Path a, Path b);

class Paths {
public:
    explicit Paths(Terms& terms) : terms_(terms), root_{nullptr, nullptr, 0, terms.truth(true)}, chain_{&root_} {}
    Paths(const Paths&) = delete;

    Path root() const { return &root_; }
    // Leaves out what is known already.
    Path extend(Path path, Term condition);

    // The caller has recorded an assumption or an obligation that says so.
    void learn(Path path, Term condition);
    // The same, for: no input takes this path any further.
    void rule_out(Path path);

    std::optional<bool> truth(Path path, Term condition);
    // Takes the branches of the outermost if-then-else that are known here.
    Term simplify(Path path, Term term);
    Value simplify(Path path, const Value& value);

private:
    struct Known {
        Path from;
        Term value;
    };

    void learn_last_value(Path path, Term term);
    Term known_value(Path path, Term term);
    std::optional<bool> truth(Path path, Term condition, int& visits_left);

    Terms& terms_;
    PathNode root_;
    std::map<std::pair<Path, Term>, PathNode> children_;
    std::unordered_map<Term, std::vector<Known>> known_;
    // The ancestors of the path that was asked about last, by depth.
    std::vector<Path> chain_;
};

} // namespace assay
