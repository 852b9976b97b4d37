#include "verify/result_json.hpp"

namespace assay {

std::string verdict_name(Verdict verdict) { return nlohmann::json(verdict); }

Verdict verdict_named(const std::string& name) { return nlohmann::json(name); }

std::string result_to_text(const Result& result) {
    static const nlohmann::json defaults = Result();
    nlohmann::json json = result;
    for (const auto& [field, value] : defaults.items()) {
        if (json.at(field) == value) json.erase(field);
    }
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Result result_from_text(const std::string& text) { return nlohmann::json::parse(text); }

std::vector<Result> results_from_json(const std::string& text) { return nlohmann::json::parse(text).at("results"); }

} // namespace assay
