// What is known about one harness after checking it.
#pragma once

#include "support/lines.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

enum class Verdict : std::uint8_t { unknown, unsupported, vacuous, failed, proved, skipped };

struct SourceLine {
    std::string file;
    unsigned line = 0;
    unsigned column = 0;
    std::string function;
};

struct InputValue {
    std::string name;
    std::string type;
    // Its scalars in decimal, in the order of their declaration.
    std::vector<std::string> values;
    SourceLine source;
    // It is not asked for by a call, as with the processor's features.
    bool implicit = false;
    // If not empty, the value with its structure, to be shown in place of the scalars.
    std::string text = {};
};

struct Result {
    std::string name;
    std::string kind = "proof";
    Verdict verdict = Verdict::unknown;
    bool bounded = false;
    double seconds = 0;
    // The part of that which came after executing the harness.
    double solving_seconds = 0;
    // Why it is not proved, and where: the innermost call first.
    std::string reason;
    std::vector<SourceLine> stack;
    // Whether `inputs`, which may be none, lead there.
    bool has_counterexample = false;
    std::vector<InputValue> inputs;
    // For a vacuous harness, those that rule the place out. For a proved one, on request, those it does not need.
    std::vector<SourceLine> clashing_assumptions;
    std::vector<SourceLine> unneeded_assumptions;
    std::size_t obligations = 0;
    // The limits that make it bounded, in words.
    std::vector<std::string> bounds;
    // The contracts that stood in for calls, and the stubs and generators that were believed without a proof.
    std::vector<std::string> contracts;
    std::vector<std::string> trusted;
    // On request, the lines that some input reaches.
    Lines reached;
    // Where the harness is written.
    SourceLine source;
    // Of everything that the verdict depends on.
    std::string hash;
    // When it was found, which is before this run if it is reused.
    std::string timestamp;
    bool reused = false;
};

std::string verdict_name(Verdict verdict);
// `unknown` for any other text.
Verdict verdict_named(const std::string& name);

// For the cache and for workers: as short as JSON allows.
std::string result_to_text(const Result& result);
Result result_from_text(const std::string& text);
// Reads the file that --json writes. Throws a std::exception on anything else.
std::vector<Result> results_from_json(const std::string& text);

} // namespace assay
