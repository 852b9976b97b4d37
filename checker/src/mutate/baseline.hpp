// The unchanged code and its proofs, against which each mutant is judged.
#pragma once

#include "run/suite.hpp"

#include <functional>

namespace assay {

// A harness that is proved on the unchanged code.
struct Witness {
    Entry entry;
    double seconds = 0;
    // If not, it is only for the mutants that name it, and its lines are not known.
    bool is_selected = false;
    Lines reached;
};

struct Baseline {
    std::map<std::string, CompiledFile> compiled;
    // The files of each program, its home first.
    std::vector<std::vector<std::string>> programs;
    // How many global constructors each has.
    std::vector<std::size_t> constructors;
    std::vector<Witness> witnesses;
    Lines code;
};

// Places in a suite, with their needs.
struct Harnesses {
    std::vector<std::size_t> selected;
    std::vector<std::size_t> named;
};

// Throws InputError if a harness fails, since it would then fail on every mutant too.
Baseline prove_baseline(const std::vector<CompiledFile>& compiled, const Settings& settings,
                        const std::function<Harnesses(const Suite&)>& choose);

// In a worker of its own, and without regard to the contracts that it rests on.
Result verify_apart(const Program& program, const Harness& harness, const Settings& settings, double seconds);

} // namespace assay
