#include "mutate/equivalence.hpp"

#include "frontend/excerpts.hpp"
#include "notes.hpp"
#include "store/digest.hpp"
#include "store/files.hpp"
#include "store/tool_identity.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr double longest_seconds = 10;
// An excerpt starts on the changed line, and takes in up to this many more.
constexpr unsigned most_further_lines = 3;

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

Likeness compare_twins(const CompiledFile& original, const CompiledFile& changed, const Instance& function,
                       const Settings& settings) {
    const std::optional<Twins> twins = make_twins(original, changed, function.symbol, settings.sources);
    if (!twins || verify_entry(*twins, original_entry, settings).verdict != Verdict::proved) return {};
    const Result result = verify_entry(*twins, comparing_entry, settings);
    // Padding is compared too, and a fault there is the comparison's own.
    if (result.verdict == Verdict::failed && result.reason.find("uninitialised") == std::string::npos)
        return {false, as_arguments(result.inputs, *twins)};
    return {result.verdict == Verdict::proved && !twins->may_alias, {}};
}

std::vector<Instance> instances_in(const ChangedCode& code, const std::string& file) {
    return instances_of(code.original(file), code.mutant().file, code.mutant().first_line);
}

// Then the compiler may run something other than the code that it made.
bool may_ask_if_constant(const CompiledFile& compiled) {
    std::set<std::string> files;
    for (const Body& body : compiled.bodies) files.insert(body.file);
    return std::ranges::any_of(files, [](const std::string& file) {
        return !std::filesystem::exists(file) || survey::asks_if_constant(read_file(file));
    });
}

class Comparison {
public:
    Comparison(ChangedCode& code, const Settings& settings) : code_(code), settings_(settings) {}

    Likeness run() && {
        bool has_compared = false;
        for (const std::string& file : code_.readers()) {
            if (code_.readers().size() > 1 && has_nothing_new(file)) continue;
            const std::vector<Instance> instances = instances_in(code_, file);
            if (!are_alike(file, instances) && !(difference_.empty() && are_alike_in_part(file, instances)))
                return {false, difference_};
            has_compared = has_compared || !instances.empty();
            for (const Instance& instance : instances) {
                alike_.insert(digest_in(file, instance.symbol));
                if (!instance.is_local) alike_symbols_.insert(instance.symbol);
            }
        }
        return {has_compared, {}};
    }

private:
    std::string digest_in(const std::string& file, const std::string& symbol) const {
        const SourceOptions& options = settings_.sources;
        const CompiledFile& compiled = code_.original(file);
        const std::string key =
            Digest().add("function", tool_identity(options.resources, options.cache), compiled.digest, symbol).hex();
        if (std::optional<std::string> known = options.cache.get(key)) return std::move(*known);
        const std::string digest = digest_of_function(compiled, symbol);
        options.cache.put(key, digest);
        return digest;
    }

    // Whether it uses only code that was proved alike, and can learn no more of it than by running it.
    bool has_nothing_new(const std::string& file) const {
        const std::set<std::string> symbols = code_.symbols_used_by(file);
        if (symbols.empty()) return true;
        if (code_.mutant().deduces_type || may_ask_if_constant(code_.original(file))) return false;
        return std::ranges::all_of(symbols, [&](const std::string& symbol) {
            const std::string digest = digest_in(file, symbol);
            return digest.empty() ? alike_symbols_.contains(symbol) : alike_.contains(digest);
        });
    }

    // The compiler may have run an instance for which it made no code, so the rest must be as it was.
    bool are_alike(const std::string& file, const std::vector<Instance>& instances) {
        for (const Instance& instance : instances) {
            if (alike_.contains(digest_in(file, instance.symbol))) continue;
            const Likeness likeness = compare_twins(code_.original(file), code_.changed(file), instance, settings_);
            difference_ = likeness.inputs;
            if (!likeness.is_equivalent) return false;
        }
        return is_rest_unchanged(code_.original(file), code_.changed(file), instances);
    }

    // Lines that do the same from every state do so in any loop, and whatever the function's pointers lead to.
    bool are_alike_in_part(const std::string& file, const std::vector<Instance>& instances) {
        const unsigned first = code_.line();
        for (unsigned last = first; last <= std::min(first + most_further_lines, code_.mutant().last_line); ++last) {
            const std::optional<Excerpts> before = cut_excerpts(code_.original(file), instances, first, last);
            const std::optional<Excerpts> after = cut_excerpts(code_.changed(file), instances, first, last);
            if (!before || !after || !is_rest_unchanged(before->compiled, after->compiled, before->functions)) continue;
            const auto is_alike = [&](const Instance& excerpt) {
                return compare_twins(before->compiled, after->compiled, excerpt, settings_).is_equivalent;
            };
            if (std::ranges::all_of(before->functions, is_alike)) return true;
        }
        return false;
    }

    ChangedCode& code_;
    const Settings& settings_;
    // The digests of the instances that are proved alike.
    std::set<std::string> alike_;
    // And their symbols, for a file that has no code for one.
    std::set<std::string> alike_symbols_;
    std::vector<InputValue> difference_;
};

} // namespace

Likeness compare_with_original(ChangedCode& code, const Settings& settings) {
    // A change outside any function, or where the compiler made no code, may matter to code that nobody compiled.
    if (!code.is_in_compiled_code() || code.mutant().asks_if_constant) return {};
    return Comparison(code, settings).run();
}

bool changes_other_code(ChangedCode& code, const std::string& file) {
    return !code.symbols_used_by(file).empty() &&
           !is_rest_unchanged(code.original(file), code.changed(file), instances_in(code, file));
}

} // namespace assay
