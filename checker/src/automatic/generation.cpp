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
    std::string origin;
    Result result;

    // Of the files that know a function, the one that can say most about it wins.
    int rank() const { return result.verdict == Verdict::skipped ? 0 : result.kind == "auto" ? 1 : 2; }
};

Listed listed_from(const nlohmann::json& entry, const std::string& home) {
    Listed listed{home, entry.at("key"), entry.at("origin"), {}};
    listed.result.name = entry.at("name");
    listed.result.kind = entry.at("kind");
    listed.result.source = {short_path(entry.at("file")), entry.at("line"), 0, ""};
    listed.result.reason = entry.value("reason", "");
    if (entry.contains("reason")) listed.result.verdict = Verdict::skipped;
    return listed;
}

} // namespace

Generation generate(const AutoSettings& automatic, Settings& settings) {
    add_plugin(automatic, settings);
    Generation generation;
    generation.files = compile_what_compiles(settings.sources);
    std::vector<Listed> all;
    for (const CompiledFile& file : generation.files) {
        const std::vector<std::string> notes = notes_in(file, generator::listing);
        if (notes.empty()) throw InputError("no harness can be added to " + file.file + ", which is not source text");
        const nlohmann::json listing = nlohmann::json::parse(notes.front());
        for (const nlohmann::json& entry : listing.at("functions")) all.push_back(listed_from(entry, file.file));
        generation.code[file.file] = listing.at("code");
    }
    std::map<std::string, int> best_ranks;
    std::set<std::string> instantiated;
    for (const Listed& each : all) {
        best_ranks[each.key] = std::max(best_ranks[each.key], each.rank());
        if (each.result.kind != generator::unused_template) instantiated.insert(each.origin);
    }
    std::set<std::string> taken;
    for (Listed& each : all) {
        const bool is_template = each.result.kind == generator::unused_template;
        if (each.rank() != best_ranks[each.key] || (is_template && instantiated.contains(each.origin)) ||
            !taken.insert(is_template ? each.origin : each.key + (each.rank() == 2 ? each.result.name : "")).second)
            continue;
        if (is_template) each.result.kind = "auto";
        (each.rank() == 0 ? generation.skipped : generation.functions[each.home]).push_back(std::move(each.result));
    }
    return generation;
}

} // namespace assay
