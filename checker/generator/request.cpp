#include "request.hpp"

#include <fnmatch.h>

#include <algorithm>

namespace assay::generator {
namespace {

// Only `*` is special, since names hold brackets.
bool occurs_in(const std::string& pattern, const std::string& name) {
    std::string glob = "*";
    for (const char each : pattern) glob += each == '*' ? std::string("*") : std::string{'\\', each};
    return fnmatch((glob + '*').c_str(), name.c_str(), 0) == 0;
}

bool lies_in(const std::string& place, const std::string& path) {
    return path == place || path.starts_with(place.ends_with('/') ? place : place + '/');
}

} // namespace

Request::Request(const std::vector<std::string>& arguments) {
    for (const char* key : {"filter", "harness", "include", "exclude", "include-path", "exclude-path", "ambiguous"})
        values_[key];
    for (const std::string& argument : arguments) {
        const std::size_t equals = argument.find('=');
        values_[argument.substr(0, equals)].push_back(argument.substr(equals + 1));
    }
    bounds_arguments = values_.contains("bounded-arguments");
    wants_utf8 = values_.contains("utf8");
    allows_exceptions = values_.contains("allow-exceptions");
    wants_code = values_.contains("write");
    for (const std::string& value : values_["max-depth"]) depth = unsigned(std::stoul(value));
    for (const std::string& line : values_["rejected"])
        rejected.emplace(line.substr(0, line.find(' ')), line.substr(line.find(' ') + 1));
}

bool Request::wants_name(const std::string& name) const {
    const auto occurs = [&](const std::string& pattern) { return occurs_in(pattern, name); };
    const auto is_part = [&](const std::string& text) { return name.find(text) != std::string::npos; };
    const std::vector<std::string>& included = values_.at("include");
    return std::ranges::all_of(values_.at("filter"), is_part) &&
           std::ranges::count(values_.at("harness"), name) == std::ssize(values_.at("harness")) &&
           (included.empty() || std::ranges::any_of(included, occurs)) &&
           std::ranges::none_of(values_.at("exclude"), occurs);
}

bool Request::wants_home(const std::string& name, const std::string& with_home) const {
    const auto has = [&](const char* key, const std::string& value) {
        return std::ranges::count(values_.at(key), value) != 0;
    };
    return has("ambiguous", name) || has("filter", with_home) || has("harness", with_home) || has("include", with_home);
}

bool Request::wants_file(const std::string& path, bool is_system) const {
    const auto holds = [&](const std::string& place) { return lies_in(place, path); };
    const std::vector<std::string>& included = values_.at("include-path");
    return (included.empty() ? !is_system : std::ranges::any_of(included, holds)) &&
           std::ranges::none_of(values_.at("exclude-path"), holds);
}

} // namespace assay::generator
