#include "mutate/equivalence.hpp"

#include "mutate/baseline.hpp"

namespace assay {
namespace {

constexpr double longest_seconds = 10;

Result verify_entry(const Twins& twins, const char* entry, const Settings& settings) {
    SourceOptions options = settings.sources;
    options.entry = entry;
    const Program program = link_sources(options, {twins.program}).programs.at(0);
    return verify_apart(program, program.harnesses.at(0), settings,
                        std::min(settings.verification.timeout, longest_seconds));
}

std::vector<InputValue> as_arguments(const std::vector<InputValue>& inputs, const Twins& twins) {
    std::vector<InputValue> arguments;
    auto next = inputs.begin();
    for (const TwinParameter& parameter : twins.parameters) {
        InputValue argument{parameter.name, parameter.type, {}, {}};
        for (std::size_t count = 0; count < parameter.inputs && next != inputs.end(); ++count)
            argument.values.push_back((next++)->values.at(0));
        if (!parameter.name.empty()) arguments.push_back(argument);
    }
    return arguments;
}

} // namespace

Likeness compare_twins(const Twins& twins, const Settings& settings) {
    if (verify_entry(twins, original_entry, settings).verdict != Verdict::proved) return {};
    const Result result = verify_entry(twins, comparing_entry, settings);
    // Padding is compared too, and a fault there is the comparison's own.
    if (result.verdict == Verdict::failed && result.reason.find("uninitialised") == std::string::npos)
        return {false, as_arguments(result.inputs, twins)};
    return {result.verdict == Verdict::proved && !twins.may_alias, {}};
}

} // namespace assay
