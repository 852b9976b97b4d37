// What a results file holds.
#pragma once

#include "verify/result.hpp"

namespace assay {

enum class Outcome : std::uint8_t { unknown, survived, exempt, equivalent, caught };

struct MutantResult {
    std::string name;
    Outcome outcome = Outcome::unknown;
    // The harness that failed.
    std::string by;
    SourceLine source;
    // The lines that changed, each after `-` or `+`.
    std::string diff;
    std::string reason;
    // Arguments on which its function differs from the original.
    std::vector<InputValue> inputs;
    double seconds = 0;
};

inline constexpr unsigned most_shards = 10000;

struct Shard {
    unsigned index = 1;
    unsigned count = 1;
};

struct Run {
    std::vector<Result> results;
    std::vector<MutantResult> mutants;
    std::vector<std::string> dropped_flags;
    // Why results are missing, if any are.
    std::vector<std::string> gaps;
    Shard shard;
    // The same for all the shards of one run.
    std::string suite;
    // If the results say which lines they reach, those that hold code.
    Lines code;
};

std::string outcome_name(Outcome outcome);
int exit_status(const Run& run);

std::string run_to_json(const Run& run);
// Throws InputError, which names the file.
Run run_from_json(const std::string& text, const std::string& file);

// Each result once. A shard that is missing becomes a gap.
Run merge(const std::vector<Run>& pieces);

} // namespace assay
