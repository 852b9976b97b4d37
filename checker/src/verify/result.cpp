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
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLine, file, line, column, function)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputValue, name, type, values, source, implicit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, name, kind, verdict, bounded, seconds, reason, stack, has_counterexample,
                                   inputs, clashing_assumptions, unneeded_assumptions, obligations, bounds, contracts,
                                   trusted)

std::string verdict_name(Verdict verdict) { return nlohmann::json(verdict); }

std::string results_to_json(const std::vector<Result>& results, const std::vector<std::string>& dropped_flags) {
    const nlohmann::json file{{"version", 1}, {"dropped_flags", dropped_flags}, {"results", results}};
    return file.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::vector<Result> results_from_json(const std::string& text) { return nlohmann::json::parse(text).at("results"); }

} // namespace assay
