#include "verify/result_json.hpp"

namespace assay {

std::string verdict_name(Verdict verdict) { return nlohmann::json(verdict); }

Verdict verdict_named(const std::string& name) { return nlohmann::json(name); }

std::string results_to_json(const std::vector<Result>& results) { return json_text({{"results", results}}); }

std::vector<Result> results_from_json(const std::string& text) { return nlohmann::json::parse(text).at("results"); }

} // namespace assay
