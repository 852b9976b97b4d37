#include "automatic/generation.hpp"

#include "frontend/compiled_notes.hpp"
#include "protocol.hpp"
#include "report/text.hpp"
#include "store/files.hpp"

#include <nlohmann/json.hpp>

namespace assay {
namespace {

namespace fs = std::filesystem;

void tell_plugin(SourceOptions& sources, const std::string& key, const std::string& value = "") {
    sources.flags.insert(sources.flags.end(), {"-Xclang", "-plugin-arg-" + std::string(generator::plugin_name),
                                               "-Xclang", key + '=' + value});
}

void add_plugin(const AutoSettings& automatic, Settings& settings) {
    SourceOptions& sources = settings.sources;
    sources.flags.insert(sources.flags.end(), {"-fplugin=" + (sources.resources / "generator.so").string(), "-include",
                                               sources.resources / "include/assay/auto.h"});
    tell_plugin(sources, "max-depth", std::to_string(settings.verification.bounds.depth));
    if (automatic.bounds_arguments) tell_plugin(sources, "bounded-arguments");
    if (automatic.wants_utf8) tell_plugin(sources, "utf8");
    if (automatic.allows_exceptions) tell_plugin(sources, "allow-exceptions");
    if (!automatic.folder.empty()) tell_plugin(sources, "write");
    if (!settings.selection.filter.empty()) tell_plugin(sources, "filter", settings.selection.filter);
    if (!settings.selection.name.empty()) tell_plugin(sources, "harness", settings.selection.name);
    for (const std::string& name : automatic.included_names) tell_plugin(sources, "include", name);
    for (const std::string& name : automatic.excluded_names) tell_plugin(sources, "exclude", name);
    for (const std::string& path : automatic.included_paths) tell_plugin(sources, "include-path", fs::canonical(path));
    for (const std::string& path : automatic.excluded_paths) tell_plugin(sources, "exclude-path", fs::canonical(path));
}

// The compiler reports a faulty instantiation only where it is first needed, so a third round may be necessary.
std::vector<CompiledFile> compile_what_compiles(SourceOptions& sources) {
    const TemporaryFile rejections;
    setenv(generator::rejections_variable, rejections.path().c_str(), 1);
    for (std::set<std::string> marks;;) {
        try {
            return compile_sources(sources);
        } catch (const CompileError&) {
            const std::size_t known = marks.size();
            for (const std::string& line : lines_of(rejections.path())) {
                if (marks.insert(line.substr(0, line.find(' '))).second) tell_plugin(sources, "rejected", line);
            }
            if (marks.size() == known) throw;
        }
    }
}

struct Listed {
    std::string home;
    std::string key;
    std::string definition;
    std::string contract;
    std::string origin;
    Result result;
    bool is_repeat = false;

    bool is_template() const { return result.kind == generator::unused_template; }

    // Of the files that know a function, the one that can say most about it wins.
    int rank() const { return result.verdict == Verdict::skipped ? 0 : result.kind == "auto" ? 1 : 2; }

    // For one with the same key, and no higher rank.
    bool stands_for(const Listed& other) const {
        return (definition == other.definition || definition.empty() || other.definition.empty()) &&
               (other.rank() != 2 ||
                (contract == other.contract && (home != other.home || result.name == other.result.name)));
    }
};

Listed listed_from(const nlohmann::json& entry, const std::string& home) {
    Listed listed{home, entry.at("key"), entry.at("definition"), entry.at("contract"), entry.at("origin"), {}};
    listed.result.name = entry.at("name");
    listed.result.kind = entry.at("kind");
    listed.result.source = {short_path(entry.at("file")), entry.at("line"), 0, ""};
    listed.result.reason = entry.value("reason", "");
    if (entry.contains("reason")) listed.result.verdict = Verdict::skipped;
    return listed;
}

// Leaves one entry for each function, or for each of its contracts.
void drop_repeats(std::vector<Listed>& all) {
    std::set<std::string> instantiated;
    for (const Listed& each : all) {
        if (!each.is_template()) instantiated.insert(each.origin);
    }
    std::map<std::string, std::vector<const Listed*>> kept;
    for (int rank = 2; rank >= 0; --rank) {
        for (Listed& each : all) {
            if (each.rank() != rank) continue;
            std::vector<const Listed*>& alike = kept[each.is_template() ? each.origin : each.key];
            each.is_repeat = (each.is_template() && instantiated.contains(each.origin)) ||
                             std::ranges::any_of(alike, [&](const Listed* other) { return other->stands_for(each); });
            if (!each.is_repeat) alike.push_back(&each);
        }
    }
    std::erase_if(all, std::mem_fn(&Listed::is_repeat));
}

Generation compile_and_list(SourceOptions& sources) {
    Generation generation;
    generation.files = compile_what_compiles(sources);
    std::vector<Listed> all;
    for (const CompiledFile& file : generation.files) {
        const std::vector<std::string> notes = notes_in(file, generator::listing);
        if (notes.empty()) throw InputError("no harness can be added to " + file.file + ", which is not source text");
        const nlohmann::json listing = nlohmann::json::parse(notes.front());
        for (const nlohmann::json& entry : listing.at("functions")) all.push_back(listed_from(entry, file.file));
        generation.code[file.file] = listing.at("code");
    }
    drop_repeats(all);
    for (Listed& each : all) {
        if (each.is_template()) each.result.kind = "auto";
        (each.rank() == 0 ? generation.skipped : generation.functions[each.home]).push_back(std::move(each.result));
    }
    return generation;
}

std::set<std::string> ambiguous_names(const Generation& generation) {
    std::set<std::string> seen;
    std::set<std::string> ambiguous;
    for (const auto& [file, functions] : generation.functions) {
        for (const Result& function : functions) {
            if (!seen.insert(function.name).second) ambiguous.insert(function.name);
        }
    }
    return ambiguous;
}

} // namespace

Generation generate(const AutoSettings& automatic, Settings& settings) {
    add_plugin(automatic, settings);
    Generation generation = compile_and_list(settings.sources);
    // A replay finds its harness, and gets its file's name, by the name in the compiled code.
    const std::set<std::string> ambiguous = ambiguous_names(generation);
    for (const std::string& name : ambiguous) tell_plugin(settings.sources, "ambiguous", name);
    if (!ambiguous.empty()) generation = compile_and_list(settings.sources);
    return generation;
}

} // namespace assay
