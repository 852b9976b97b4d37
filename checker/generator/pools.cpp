#include "pools.hpp"

#include "harness_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace assay::generator {

using Kind = Shape::Kind;

Pools::Pools(const std::vector<Shape>& parameters, std::string prefix) : prefix_(std::move(prefix)) {
    for (const Shape& parameter : parameters) count(parameter, false);
}

Pools::Pool& Pools::pool_of(const std::string& key) {
    return pools_.try_emplace(key, Pool{pools_.size() + 1}).first->second;
}

// What is made in a loop counts twice, as it can meet itself.
void Pools::count(const Shape& shape, bool is_repeated) {
    const unsigned times = is_repeated ? 2 : 1;
    if (!shape.key.empty()) {
        Pool& pool = pool_of(shape.key);
        pool.takers += times;
        pool.offers += times;
        pool.sequences += shape.kind == Kind::sequence ? times : 0;
    }
    for (const Shape& part : shape.parts) {
        count(part, is_repeated || shape.kind == Kind::array || shape.kind == Kind::sequence);
        if (shape.key.empty()) continue;
        for (const Region& region : part.regions) ++pool_of(region.key).offers;
        if (!part.data_key.empty()) ++pool_of(part.data_key).offers;
    }
    for (const Recipe& recipe : shape.recipes) {
        for (const Shape& parameter : recipe.parameters) count(parameter, is_repeated);
    }
}

bool Pools::has(const std::string& key) const {
    const auto found = pools_.find(key);
    return found != pools_.end() && found->second.takers != 0 && found->second.offers > 1;
}

bool Pools::keeps_bytes_apart() const {
    const auto is_taken = [](const auto& each) { return each.second.takers != 0; };
    const auto bytes = pools_.find(byte_key);
    return bytes != pools_.end() && is_taken(*bytes) && std::ranges::count_if(pools_, is_taken) > 1;
}

std::string Pools::address(const std::string& key) const {
    return has(key) ? fmt::format("&{}_pool{}", prefix_, pools_.at(key).number) : "ASSAY_NULL";
}

bool Pools::has_later_sequence(const std::string& key) { return has(key) && --pools_.at(key).sequences != 0; }

std::size_t Pools::add_owner(const std::string& key, const std::string& name, const std::string& address) {
    std::vector<std::string>& owners = pools_.at(key).owners;
    owners.push_back(
        fmt::format("{{{}, {}}}, ", string_literal(name), address.empty() ? "ASSAY_NULL" : string_literal(address)));
    return owners.size() - 1;
}

std::string Pools::definitions() const {
    std::string text;
    for (const auto& [key, pool] : pools_) {
        if (!has(key)) continue;
        text += fmt::format(
            "static const struct AssayOwner {0}_owners{1}[] = {{{2}{{ASSAY_NULL, ASSAY_NULL}}}};\n"
            "static struct AssayPool {0}_pool{1} = {{{0}_owners{1}, ASSAY_NULL}};\n",
            prefix_, pool.number, fmt::join(pool.owners, ""));
    }
    return text;
}

// A sequence and its limit count as large even if they are not shared, which keeps them in their order.
std::uint64_t Pools::largest_shared(const Shape& shape) const {
    if (shape.kind >= Kind::sequence) return UINT64_MAX - 1;
    std::uint64_t largest = 0;
    for (const Shape& part : shape.parts) {
        const bool is_shared =
            !shape.key.empty() &&
            (has(shape.key) || std::ranges::any_of(part.regions, [&](const Region& each) { return has(each.key); }));
        // A struct is no larger than its only member, but can hold it.
        largest = std::max({largest, largest_shared(part), is_shared ? part.size * 1024 + part.regions.size() : 0});
        if (has(part.data_key)) largest = UINT64_MAX;
    }
    for (const Recipe& recipe : shape.recipes) {
        for (const Shape& parameter : recipe.parameters) largest = std::max(largest, largest_shared(parameter));
    }
    return largest;
}

std::vector<std::size_t> Pools::order_of(const std::vector<Shape>& parameters) const {
    std::vector<std::size_t> order(parameters.size());
    std::iota(order.begin(), order.end(), 0);
    if (std::ranges::none_of(pools_, [&](const auto& each) { return has(each.first); })) return order;
    std::ranges::sort(order, {},
                      [&](std::size_t index) { return std::pair(~largest_shared(parameters[index]), index); });
    return order;
}

} // namespace assay::generator
