#include "run/suite.hpp"

#include "report/text.hpp"
#include "store/digest.hpp"
#include "store/tool_identity.hpp"
#include "verify/result_json.hpp"

#include <fnmatch.h>

namespace assay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Entry, name, kind, source, needs, meaning, placement, size, program, harness)

namespace {

// What lowering is told. A new option must be named here, or this stops compiling.
std::string lowering_digest(const SourceOptions& options) {
    [[maybe_unused]] const auto& [files, flags, compile_commands, target, entry, compat, checks_unsigned_wrap,
                                  checks_conversions, splits_variants, trace_steps, jobs, resources, cache,
                                  silences_compiler] = options;
    return Digest()
        .add(tool_identity(resources, cache), entry, unsigned(compat), checks_unsigned_wrap, checks_conversions)
        .hex();
}

class Lister {
public:
    Lister(const Sources& sources, std::string lowering) : sources_(sources), lowering_(std::move(lowering)) {}

    std::vector<Entry> run() && {
        for (std::size_t program = 0; program < sources_.programs.size(); ++program) {
            places_.clear();
            for (std::size_t harness = 0; harness < sources_.programs[program].harnesses.size(); ++harness)
                add(program, harness);
        }
        return std::move(entries_);
    }

private:
    // Its needs come before it.
    std::size_t add(std::size_t program_index, std::size_t index) {
        if (const auto found = places_.find(index); found != places_.end()) return found->second;
        const Program& program = sources_.programs[program_index];
        const Harness& harness = program.harnesses[index];
        const Fingerprint& code = sources_.fingerprints.at(program_index).at(index);
        const Location& where = program.locations[program.globals[harness.function].function.location];
        Entry entry{
            harness.name,  harness.kind, {short_path(where.file), where.line, 0, ""}, {}, "", code.placement, code.size,
            program_index, index};
        Digest meaning;
        meaning.add(lowering_, harness.name, harness.kind, code.meaning);
        for (const std::size_t need : harness.needs) {
            entry.needs.push_back(add(program_index, need));
            meaning.add(entries_[entry.needs.back()].meaning);
        }
        entry.meaning = meaning.hex();
        const auto [twin, is_new] = by_meaning_.try_emplace(entry.meaning, entries_.size());
        if (!is_new && harness.kind != "proof") return places_[index] = twin->second;
        entries_.push_back(std::move(entry));
        return places_[index] = entries_.size() - 1;
    }

    const Sources& sources_;
    std::string lowering_;
    std::vector<Entry> entries_;
    std::map<std::size_t, std::size_t> places_;
    std::map<std::string, std::size_t> by_meaning_;
};

} // namespace

Suite::Suite(const SourceOptions& options, std::vector<CompiledFile> files)
    : options_(options), files_(std::move(files)) {
    Digest key;
    key.add("suite", lowering_digest(options), options.splits_variants, options.trace_steps,
            std::filesystem::current_path().string());
    for (const CompiledFile& file : files_) key.add(file.file, file.digest).add_each(file.dropped_flags);
    if (const std::optional<std::string> known = options.cache.get(key.hex())) {
        const nlohmann::json listed = nlohmann::json::from_cbor(*known);
        listed.at(0).get_to(entries_);
        listed.at(1).get_to(dropped_flags_);
        return;
    }
    list_entries();
    if (!options.cache.is_enabled()) return;
    std::string listed;
    nlohmann::json::to_cbor(nlohmann::json::array({entries_, dropped_flags_}), listed);
    options.cache.put(key.hex(), listed);
}

Suite::Suite(const SourceOptions& options, Sources sources) : options_(options), sources_(std::move(sources)) {
    list_entries();
}

void Suite::list_entries() {
    entries_ = Lister(sources(), lowering_digest(options_)).run();
    dropped_flags_ = sources().dropped_flags;
}

const Sources& Suite::sources() {
    if (!sources_) sources_ = link_sources(options_, std::exchange(files_, {}));
    return *sources_;
}

std::vector<std::size_t> Suite::with_needs(std::vector<std::size_t> places) const {
    std::set<std::size_t> all;
    while (!places.empty()) {
        const std::size_t place = places.back();
        places.pop_back();
        if (all.insert(place).second)
            places.insert(places.end(), entries_[place].needs.begin(), entries_[place].needs.end());
    }
    return {all.begin(), all.end()};
}

Chosen Suite::choose(const Selection& selection) const {
    Chosen chosen;
    for (std::size_t place = 0; place < entries_.size(); ++place) {
        const std::string& name = entries_[place].name;
        if (name.find(selection.filter) == std::string::npos || (!selection.name.empty() && name != selection.name))
            continue;
        const auto matches = [&](const std::string& pattern) {
            return fnmatch(pattern.c_str(), name.c_str(), FNM_EXTMATCH) == 0;
        };
        if (std::ranges::any_of(selection.skipped, matches)) continue;
        if (chosen.whole.size() % selection.shard.count + 1 == selection.shard.index) chosen.entries.push_back(place);
        chosen.whole.push_back(place);
    }
    chosen.entries = with_needs(chosen.entries);
    return chosen;
}

std::string manifest_of(const Suite& suite, const std::vector<std::size_t>& places) {
    nlohmann::json harnesses = nlohmann::json::array();
    for (const std::size_t place : places) {
        const Entry& entry = suite.entries()[place];
        std::vector<std::string> needs(entry.needs.size());
        std::ranges::transform(entry.needs, needs.begin(),
                               [&](std::size_t need) { return suite.entries()[need].name; });
        harnesses.push_back({{"name", entry.name},
                             {"kind", entry.kind},
                             {"file", entry.source.file},
                             {"line", entry.source.line},
                             {"needs", needs}});
    }
    return json_text({{"version", 1}, {"harnesses", harnesses}});
}

} // namespace assay
