// The file that --json writes, and SARIF.
#include "report/formats.hpp"
#include "report/text.hpp"
#include "support/input_error.hpp"
#include "verify/result_json.hpp"

#include <fmt/core.h>

namespace assay {

using Json = nlohmann::json;

NLOHMANN_JSON_SERIALIZE_ENUM(Outcome, {{Outcome::unknown, "unknown"},
                                       {Outcome::survived, "survived"},
                                       {Outcome::exempt, "exempt"},
                                       {Outcome::equivalent, "equivalent"},
                                       {Outcome::caught, "caught"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(MutantResult, name, outcome, by, source, diff, reason, inputs, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shard, index, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Run, results, mutants, dropped_flags, gaps, shard, suite, code)

namespace {

// It rises only when an older reader would misread a file. New fields do not raise it.
constexpr int format_version = 1;

std::string uri_of(const std::string& file) {
    const std::string path = short_path(file);
    std::string uri = path.starts_with('/') ? "file://" : "";
    for (const unsigned char each : path) {
        const bool is_plain =
            std::isalnum(each) != 0 || std::string_view("/-._~").find(char(each)) != std::string::npos;
        uri += is_plain ? std::string(1, char(each)) : fmt::format("%{:02X}", each);
    }
    return uri;
}

// In a SARIF message, {0} is a placeholder and [text](target) a link.
Json message(const std::string& text) {
    const bool has_link = text.find("](") != std::string::npos;
    std::string plain;
    for (const char each : text) {
        if (each == '{' || each == '}') plain += each;
        if (has_link && (each == '[' || each == ']' || each == '\\')) plain += '\\';
        plain += each;
    }
    return {{"text", plain}};
}

Json location(const SourceLine& where) {
    Json place{{"artifactLocation", {{"uri", uri_of(where.file)}}}};
    if (where.line != 0) place["region"] = {{"startLine", where.line}};
    return {{"physicalLocation", place}};
}

Json finding(const std::string& rule, bool is_error, const std::string& text, const SourceLine& where) {
    Json found{{"ruleId", rule}, {"level", is_error ? "error" : "warning"}, {"message", message(text)}};
    if (!where.file.empty()) found["locations"] = Json::array({location(where)});
    return found;
}

Json finding(const Result& result) {
    const bool is_error = result.verdict == Verdict::failed || result.verdict == Verdict::vacuous;
    Json found = finding(verdict_name(result.verdict), is_error, describe(result), place_to_blame(result));
    Json frames = Json::array();
    for (const SourceLine& frame : result.stack) {
        if (!frame.file.empty()) frames.push_back({{"location", location(frame)}});
    }
    if (!frames.empty()) found["stacks"] = Json::array({{{"frames", frames}}});
    found["properties"] = {{"harness", result.name}, {"bounded", result.bounded}};
    return found;
}

} // namespace

std::string outcome_name(Outcome outcome) { return Json(outcome); }

std::string valid_utf8(const std::string& text) { return Json::parse(json_text(text)); }

std::string run_to_json(const Run& run) {
    Json file = run;
    file["version"] = format_version;
    return json_text(file);
}

Run run_from_json(const std::string& text, const std::string& file) try {
    const Json json = Json::parse(text);
    if (!json.contains("results") && !json.contains("mutants")) throw InputError(file + " holds no results");
    if (const int version = json.value("version", 1); version > format_version)
        throw InputError(fmt::format("{} is in format version {}, which needs a newer assay", file, version));
    Run run = json;
    if (run.shard.count > most_shards) throw InputError(file + " names too many shards");
    // This is how a run that stopped early looked before files listed their gaps.
    if (!json.contains("gaps") && run.results.empty() && run.mutants.empty()) run.gaps = {"the run did not finish"};
    return run;
} catch (const Json::exception& error) {
    throw InputError(file + " is not a file of results: " + error.what());
}

std::string run_to_sarif(const Run& run) {
    Json findings = Json::array();
    for (const Result& result : run.results) {
        if (needs_attention(result)) findings.push_back(finding(result));
    }
    for (const MutantResult& mutant : run.mutants) {
        if (needs_attention(mutant)) findings.push_back(finding("mutant", false, describe(mutant), mutant.source));
    }
    Json rules = Json::array();
    for (const auto& [id, meaning] : {std::pair{"failed", "An input breaks a check, or none meets a cover"},
                                      {"vacuous", "No input reaches a check, or the end of the harness"},
                                      {"unknown", "The checker ran out of time, memory or rounds"},
                                      {"unsupported", "An input reaches something that is not modelled"},
                                      {"mutant", "No proof fails on this change to the code"}}) {
        rules.push_back({{"id", id}, {"shortDescription", message(meaning)}});
    }
    Json notifications = Json::array();
    for (const std::string& gap : run.gaps) notifications.push_back({{"level", "error"}, {"message", message(gap)}});
    const Json invocation{{"executionSuccessful", run.gaps.empty()}, {"toolExecutionNotifications", notifications}};
    const Json only_run{{"tool", {{"driver", {{"name", "assay"}, {"version", ASSAY_VERSION}, {"rules", rules}}}}},
                        {"invocations", Json::array({invocation})},
                        {"results", findings}};
    return json_text({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                      {"version", "2.1.0"},
                      {"runs", Json::array({only_run})}});
}

} // namespace assay
