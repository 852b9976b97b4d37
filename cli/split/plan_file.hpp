// Fees and nested splits, from JSON.
#pragma once

#include <aliquot/aliquot.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace aliquot::cli {

inline constexpr std::size_t longest_plan = 1'000'000;

// Nodes that the kernel has accepted, with the name of each. A name starts with its parent's, as in label/artist.
struct NamedTree {
    std::vector<Node<Amount>> nodes;
    std::vector<std::string> names;
};

// Throws a Refusal that says where in the JSON the fault is.
NamedTree parse_plan(std::string_view json);

NamedTree read_plan(const std::string& path);

} // namespace aliquot::cli
