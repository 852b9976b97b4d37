#include "command/project.hpp"

#include "store/files.hpp"
#include "support/input_error.hpp"

#include <toml++/toml.h>

#include <glob.h>

#include <algorithm>
#include <set>
#include <span>
#include <sstream>

namespace assay {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

InputError problem(const toml::source_region& where, const std::string& text) {
    return InputError(*where.path + ":" + std::to_string(where.begin.line) + ": " + text);
}

std::string word_of(const toml::node& value) {
    if (value.is_string()) return value.as_string()->get();
    if (!value.is_number() && !value.is_boolean())
        throw problem(value.source(), "expected text, a number, true or false, or a list of those");
    return (std::ostringstream() << toml::node_view(value)).str();
}

Words words_of(const toml::node& value) {
    if (!value.is_array()) return {word_of(value)};
    Words words;
    std::ranges::transform(*value.as_array(), std::back_inserter(words), word_of);
    return words;
}

const toml::table& table_of(const toml::node& value) {
    if (!value.is_table()) throw problem(value.source(), "expected a table");
    return *value.as_table();
}

// Flags add up. Any other key replaces an earlier one.
void overlay(Project& project, const toml::table& table) {
    for (const auto& [key, value] : table) {
        const Words words = words_of(value);
        if (key == "flags") {
            project.flags.insert(project.flags.end(), words.begin(), words.end());
        } else {
            (key == "sources" ? project.sources : project.options[std::string(key)]) = words;
        }
    }
}

toml::table take_table(toml::table& top, std::string_view key) {
    toml::table taken;
    if (toml::node* value = top.get(key)) {
        table_of(*value);
        taken = std::move(*value->as_table());
        top.erase(key);
    }
    return taken;
}

} // namespace

fs::path find_project() {
    for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
        if (fs::exists(folder / "assay.toml")) return folder / "assay.toml";
        if (folder == folder.root_path()) return {};
    }
}

Project read_project(const fs::path& file, const std::string& tier, const std::string& subcommand) try {
    toml::table top = toml::parse(read_file(file), file.string());
    const toml::table tiers = take_table(top, "tiers");
    const toml::table mutation = take_table(top, "mutate");
    std::string chosen = tier;
    if (const toml::node* fallback = top.get("default-tier"); fallback != nullptr && tier.empty())
        chosen = word_of(*fallback);
    top.erase("default-tier");

    Project project;
    overlay(project, top);
    if (tiers.contains(chosen)) overlay(project, table_of(tiers.at(chosen)));
    if (subcommand == "mutate") {
        const Words of_tier = project.sources;
        overlay(project, mutation);
        if (!tier.empty()) project.sources = of_tier;
    }
    std::string names;
    for (const auto& [name, table] : tiers) names += " " + std::string(name);
    if (!chosen.empty() && !tiers.contains(chosen))
        throw InputError(file.string() + " has no tier named " + chosen + "; it has" +
                         (names.empty() ? " none" : ":" + names));
    return project;
} catch (const toml::parse_error& error) {
    throw problem(error.source(), std::string(error.description()));
}

Words expand_patterns(const Words& patterns) {
    Words files;
    std::set<std::string> seen;
    for (const std::string& pattern : patterns) {
        glob_t found{};
        const bool matches =
            glob(pattern.c_str(), fs::exists(pattern) ? GLOB_NOCHECK : GLOB_BRACE, nullptr, &found) == 0;
        for (const char* file : std::span(found.gl_pathv, found.gl_pathc)) {
            if (seen.insert(file).second) files.emplace_back(file);
        }
        globfree(&found);
        if (!matches) throw InputError("no file matches " + pattern);
    }
    return files;
}

} // namespace assay
