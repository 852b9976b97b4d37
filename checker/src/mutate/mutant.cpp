#include "mutate/mutant.hpp"

#include "report/text.hpp"
#include "store/digest.hpp"
#include "store/files.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace assay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mutant, kind, file, offset, length, replacement, function, first_line, last_line,
                                   asks_if_constant, deduces_type)

namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

// The whole lines that it touches.
std::pair<std::size_t, std::size_t> span_of_lines(const Mutant& mutant, const std::string& text) {
    const std::size_t start = mutant.offset == 0 ? 0 : text.rfind('\n', mutant.offset - 1) + 1;
    return {start, std::min(text.find('\n', mutant.offset + mutant.length), text.size())};
}

// Neither indentation nor line ends count.
std::string name_of(const Mutant& mutant, const std::string& text, std::map<std::string, unsigned>& twins) {
    const auto squeezed = [](std::string part) {
        std::erase_if(part, [](unsigned char each) { return std::isspace(each) != 0; });
        return part;
    };
    const auto [start, end] = span_of_lines(mutant, text);
    const fs::path file = mutant.file;
    Digest identity;
    identity.add(file.filename().string(), mutant.function, squeezed(text.substr(start, mutant.offset - start)),
                 squeezed(text.substr(mutant.offset, end - mutant.offset)), squeezed(mutant.replacement));
    identity.add(twins[identity.hex()]++);
    return fmt::format("{}-{}-{:.8}", file.stem().string(), mutant.kind, identity.hex());
}

// Calls `read` with a function that gives a field of the entry.
template <class Reader>
void read_entries(const std::string& file, const Reader& read) {
    Json entries;
    try {
        entries = Json::parse(read_file(file));
    } catch (const Json::exception& error) {
        throw InputError(file + " is not JSON: " + error.what());
    }
    if (!entries.is_array()) throw InputError(file + " must hold a list");
    std::set<std::string> names;
    for (const Json& entry : entries) {
        const std::size_t number = names.size() + 1;
        const auto field = [&](const char* key, bool is_optional = false) -> std::string {
            if (entry.contains(key) && entry[key].is_string()) return entry[key];
            if (is_optional && !entry.contains(key)) return "";
            throw InputError(fmt::format("entry {} of {} needs the text \"{}\"", number, file, key));
        };
        if (!names.insert(field("name")).second) throw InputError(file + " names " + field("name") + " twice");
        read(field);
    }
}

// The file may have been checked out with other line ends.
std::string with_line_ends_of(const std::string& text, const std::string& part) {
    std::string matched;
    const bool has_returns = text.find("\r\n") != std::string::npos;
    for (const char each : part)
        matched += each == '\r' ? "" : each == '\n' && has_returns ? "\r\n" : std::string(1, each);
    return matched;
}

} // namespace

unsigned line_of(const Mutant& mutant, const std::string& text) {
    return 1 + std::ranges::count(std::string_view(text).substr(0, mutant.offset), '\n');
}

std::string apply(const Mutant& mutant, std::string text) {
    return text.replace(mutant.offset, mutant.length, mutant.replacement);
}

std::string diff_of(const Mutant& mutant, const std::string& text) {
    const auto [start, end] = span_of_lines(mutant, text);
    std::string diff;
    const auto add = [&](char sign, const std::string& lines) {
        std::istringstream stream(lines);
        for (std::string line; std::getline(stream, line);) diff += sign + line.substr(0, line.find('\r')) + '\n';
    };
    add('-', text.substr(start, end - start));
    add('+', apply(mutant, text.substr(0, end)).substr(start));
    return diff;
}

std::vector<Mutant> generate_mutants(const SourceOptions& options, const std::vector<CompiledFile>& compiled,
                                     const std::vector<std::string>& targets) {
    // One source that reads a target is enough to list it.
    SourceOptions readers = options;
    readers.files.clear();
    std::map<std::string, std::string> texts;
    std::vector<std::string> files;
    for (const std::string& target : targets) {
        const auto reader =
            std::ranges::find_if(compiled, [&](const CompiledFile& each) { return has_input(each, target); });
        if (reader == compiled.end()) throw InputError(target + " is neither among the sources nor included by one");
        if (std::ranges::count(readers.files, reader->file) == 0) readers.files.push_back(reader->file);
        files.push_back(fs::absolute(target).lexically_normal());
        texts[files.back()] = read_file(target);
    }
    std::map<std::tuple<std::string, std::size_t, std::size_t, std::string>, Mutant> distinct;
    for (const std::string& notes : survey_changes(readers, files)) {
        for (const Mutant& each : Json::parse(notes).get<std::vector<Mutant>>())
            distinct.try_emplace({each.file, each.offset, each.length, each.replacement}, each);
    }
    std::vector<Mutant> mutants;
    std::map<std::string, unsigned> twins;
    for (auto& [key, mutant] : distinct) {
        mutant.name = name_of(mutant, texts.at(mutant.file), twins);
        mutants.push_back(std::move(mutant));
    }
    return mutants;
}

std::vector<Mutant> in_drawing_order(const std::vector<Mutant>& mutants, std::uint64_t seed) {
    std::multimap<std::string, const Mutant*> shuffled;
    for (const Mutant& mutant : mutants) shuffled.emplace(Digest().add(seed, mutant.name).hex(), &mutant);
    std::map<std::string, std::size_t> turns;
    std::multimap<std::size_t, const Mutant*> by_turn;
    for (const auto& [lot, mutant] : shuffled) by_turn.emplace(turns[mutant->file]++, mutant);
    std::vector<Mutant> ordered;
    ordered.reserve(mutants.size());
    for (const auto& [turn, mutant] : by_turn) ordered.push_back(*mutant);
    return ordered;
}

std::vector<Mutant> read_named_mutants(const std::string& file) {
    std::vector<Mutant> mutants;
    read_entries(file, [&](const auto& field) {
        Mutant& mutant = mutants.emplace_back();
        mutant.name = field("name");
        mutant.kind = named_kind;
        mutant.file = fs::absolute(field("file")).lexically_normal();
        mutant.by = field("by", true);
        const std::string text = read_file(mutant.file);
        const std::string wanted = with_line_ends_of(text, field("find"));
        mutant.offset = text.find(wanted);
        mutant.length = wanted.size();
        mutant.replacement = with_line_ends_of(text, field("replace"));
        if (mutant.offset == std::string::npos || mutant.offset != text.rfind(wanted)) {
            throw InputError(fmt::format("for the mutant {}, {} must hold this exactly once: {}", mutant.name,
                                         short_path(mutant.file), wanted));
        }
    });
    return mutants;
}

std::map<std::string, std::string> read_exemptions(const std::string& file) {
    std::map<std::string, std::string> reasons;
    read_entries(file, [&](const auto& field) {
        if (field("reason").find_first_not_of(" \t\r\n") == std::string::npos)
            throw InputError(fmt::format("{} gives no reason to exempt {}", file, field("name")));
        reasons[field("name")] = field("reason");
    });
    return reasons;
}

} // namespace assay
