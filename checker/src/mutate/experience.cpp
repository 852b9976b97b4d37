#include "mutate/experience.hpp"

#include "store/digest.hpp"
#include "store/files.hpp"

#include <fmt/format.h>

#include <sstream>

namespace assay {
namespace {

// For each circle, the latest.
constexpr std::size_t most_catchers = 16;

// Its file, its function, its line and itself, each with its weight.
std::map<std::string, double> circles_of(const Mutant& mutant) {
    const std::string file = std::filesystem::path(mutant.file).filename();
    const auto key = [&](const auto&... parts) { return Digest().add("catchers", file, parts...).hex(); };
    return {{key(), 1},
            {key(mutant.function), 10},
            {key(mutant.function, line_of(mutant, read_file(mutant.file))), 100},
            {key(mutant.function, mutant.name), 2 * sure_hunch}};
}

} // namespace

Experience::Experience(const Cache& cache)
    : cache_(cache.is_enabled() ? cache : Cache(std::filesystem::temp_directory_path() / "experience")) {}

std::vector<std::string> Experience::catchers(const std::string& circle) const {
    std::istringstream lines(cache_.get(circle).value_or(""));
    std::vector<std::string> names;
    for (std::string name; names.size() < most_catchers && std::getline(lines, name);) names.push_back(name);
    return names;
}

void Experience::add(const Mutant& mutant, const std::string& harness) const {
    for (const auto& [circle, weight] : circles_of(mutant))
        cache_.put(circle, fmt::format("{}\n{}", harness, fmt::join(catchers(circle), "\n")));
}

Hunches Experience::hunches(const Mutant& mutant) const {
    Hunches found;
    for (const auto& [circle, weight] : circles_of(mutant)) {
        const std::vector<std::string> names = catchers(circle);
        for (const std::string& name : names) found[name] += weight / double(names.size());
    }
    return found;
}

} // namespace assay
