#include "results.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <array>
#include <map>
#include <stdexcept>

namespace aliquot::bench {
namespace {

Result parse(const std::string& line) {
    const auto object = nlohmann::json::parse(line);
    Result result{object.at("row"),          object.value("detail", ""), object.at("case"),
                  object.value("build", ""), object.at("ours"),          object.at("theirs")};
    if (result.ours <= 0 || result.theirs <= 0) {
        throw std::runtime_error("a time is not above zero");
    }
    return result;
}

} // namespace

Results read_results(std::istream& lines) {
    Results results;
    std::map<std::array<std::string, 4>, std::size_t> places;
    std::size_t number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        if (line.find_first_not_of(" \t\r") == std::string::npos) {
            continue;
        }
        try {
            const Result result = parse(line);
            const auto place =
                places.try_emplace({result.row, result.detail, result.case_name, result.build}, results.size()).first;
            results.resize(places.size());
            results[place->second] = result;
        } catch (const std::exception& error) {
            throw std::runtime_error(fmt::format("line {}: {}", number, error.what()));
        }
    }
    return results;
}

} // namespace aliquot::bench
