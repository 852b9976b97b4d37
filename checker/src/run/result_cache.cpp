#include "run/result_cache.hpp"

#include "store/digest.hpp"

namespace assay {
namespace {

// Quicker harnesses gain nothing from starting early.
constexpr double notable_seconds = 0.1;

// For a bare pass, which holds wherever its code lies.
std::string pass_key(const Entry& entry, const Settings& settings) {
    return Digest().add("pass", hash_of(entry, settings.verification), settings.memory_limit).hex();
}

// For a pass that names lines.
std::string placed_key(const Entry& entry, const Settings& settings) {
    const VerifyOptions& options = settings.verification;
    return Digest()
        .add(pass_key(entry, settings), entry.placement, options.finds_unneeded_assumptions, options.records_reach)
        .hex();
}

// For any other verdict, which more time might have made more exact.
std::string fault_key(const Entry& entry, const Settings& settings) {
    return Digest().add(placed_key(entry, settings), std::to_string(settings.verification.timeout)).hex();
}

std::string time_key(const Entry& entry) { return Digest().add("time", entry.source.file, entry.name).hex(); }

} // namespace

std::string hash_of(const Entry& entry, const VerifyOptions& options) {
    // A new option must be named here, or this stops compiling.
    [[maybe_unused]] const auto& [timeout, engine, merging, loop_limit, bounds, checks_leaks, records_reach,
                                  finds_unneeded_assumptions, export_folder, export_format] = options;
    const auto& [elements, bytes, depth] = bounds;
    return Digest()
        .add(entry.meaning, unsigned(engine), unsigned(merging), loop_limit, elements, bytes, depth, checks_leaks)
        .hex();
}

bool asks_for_lines(const VerifyOptions& options) {
    return options.finds_unneeded_assumptions || options.records_reach;
}

std::optional<Result> find_result(const Entry& entry, const Settings& settings) {
    const Cache& cache = settings.sources.cache;
    if (!settings.verification.export_folder.empty()) return std::nullopt;
    std::optional<std::string> text =
        cache.get((asks_for_lines(settings.verification) ? placed_key : pass_key)(entry, settings));
    if (!text) text = cache.get(fault_key(entry, settings));
    if (!text) return std::nullopt;
    Result result = result_from_text(*text);
    if (result.verdict == Verdict::proved && result.seconds > settings.verification.timeout) return std::nullopt;
    return result;
}

void keep_result(const Entry& entry, const Result& result, const Settings& settings) {
    const Cache& cache = settings.sources.cache;
    if (!cache.is_enabled()) return;
    if (result.seconds >= notable_seconds || last_seconds(entry, cache) != 0)
        cache.put(time_key(entry), std::to_string(result.seconds));
    if (result.verdict == Verdict::unknown) return;
    if (result.verdict != Verdict::proved) return cache.put(fault_key(entry, settings), result_to_text(result));
    if (asks_for_lines(settings.verification)) cache.put(placed_key(entry, settings), result_to_text(result));
    Result pass = result;
    pass.unneeded_assumptions.clear();
    pass.reached.clear();
    cache.put(pass_key(entry, settings), result_to_text(pass));
}

double last_seconds(const Entry& entry, const Cache& cache) {
    return std::strtod(cache.get(time_key(entry)).value_or("0").c_str(), nullptr);
}

} // namespace assay
