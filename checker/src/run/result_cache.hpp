// Which results are kept, and when one may stand for a new proof.
#pragma once

#include "run/suite.hpp"

namespace assay {

// Of everything that a verdict depends on. Limits of time and memory decide only whether there is one.
std::string hash_of(const Entry& entry, const VerifyOptions& options);
// Whether a pass is to name lines, which go out of date when code moves.
bool asks_for_lines(const VerifyOptions& options);

std::optional<Result> find_result(const Entry& entry, const Settings& settings);
void keep_result(const Entry& entry, const Result& result, const Settings& settings);
// How long a harness of this name took last, whatever its code was then. Zero if it was quick, or is new.
double last_seconds(const Entry& entry, const Cache& cache);

} // namespace assay
