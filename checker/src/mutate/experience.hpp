// A harness that caught a mutant is likely to catch its neighbours, and to catch it again in the next run.
#pragma once

#include "mutate/mutant.hpp"

namespace assay {

// How likely each harness is to catch a mutant, by name. Those that are not there come last.
using Hunches = std::map<std::string, double>;
// Only one that caught this very mutant before has as much.
inline constexpr double sure_hunch = 500;

// All workers share it, through the cache or else the temporary folder. It decides only the order of attempts.
class Experience {
public:
    explicit Experience(const Cache& cache);

    void add(const Mutant& mutant, const std::string& harness) const;
    Hunches hunches(const Mutant& mutant) const;

private:
    std::vector<std::string> catchers(const std::string& circle) const;

    Cache cache_;
};

} // namespace assay
