// Results in JSON. A field that an older file lacks keeps its default.
#pragma once

#include "verify/result.hpp"

#include <nlohmann/json.hpp>

namespace assay {

// The first is what an unknown name reads as.
NLOHMANN_JSON_SERIALIZE_ENUM(Verdict, {{Verdict::unknown, "unknown"},
                                       {Verdict::unsupported, "unsupported"},
                                       {Verdict::vacuous, "vacuous"},
                                       {Verdict::failed, "failed"},
                                       {Verdict::proved, "proved"},
                                       {Verdict::skipped, "skipped"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SourceLine, file, line, column, function)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(InputValue, name, type, values, source, implicit, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Result, name, kind, verdict, bounded, seconds, solving_seconds, reason,
                                                stack, has_counterexample, inputs, clashing_assumptions,
                                                unneeded_assumptions, obligations, bounds, contracts, trusted, reached,
                                                source, hash, timestamp, reused)

// Indented, with U+FFFD for whatever is not UTF-8.
inline std::string json_text(const nlohmann::json& json) {
    return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

} // namespace assay
