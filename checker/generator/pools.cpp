#include "pools.hpp"

#include "harness_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace assay::generator {

using Kind = Shape::Kind;

namespace {

// These come before any object's size.
enum : std::uint64_t { of_sequence = UINT64_MAX - 3, of_holder_of_sequence, of_container, of_freed };

std::vector<std::size_t> as_declared(const std::vector<Shape>& shapes) {
    std::vector<std::size_t> order(shapes.size());
    std::iota(order.begin(), order.end(), 0);
    return order;
}

} // namespace

std::string limit_of(const Shape& sequence) {
    if (sequence.count || sequence.parts.empty()) return std::to_string(sequence.count.value_or(0));
    return sequence.is_string ? fmt::format("__assay_bound(assay_most_bytes) / sizeof({})", sequence.target)
                              : "__assay_bound(assay_most_elements)";
}

Pools::Pools(const std::vector<Shape>& parameters, std::string prefix) : prefix_(std::move(prefix)) {
    for (const Shape& parameter : parameters) count(parameter, false);
}

Pools::Pool& Pools::pool_of(const std::string& key) {
    return pools_.try_emplace(key, Pool{pools_.size() + 1}).first->second;
}

// What is made in a loop counts twice, as it can meet itself.
void Pools::count(const Shape& shape, bool is_repeated) {
    const unsigned times = is_repeated ? 2 : 1;
    for (const std::string& key : std::set{shape.key, source_key(shape)}) {
        if (key.empty()) continue;
        Pool& pool = pool_of(key);
        pool.takers += times;
        pool.offers += times;
        if (shape.kind != Kind::sequence) continue;
        pool.sequences += times;
        pool.limits.insert(limit_of(shape));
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

bool Pools::has_sequences(const std::string& key) const { return has(key) && !limits(key).empty(); }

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
    if (shape.kind >= Kind::sequence) return of_sequence;
    if (!shape.allocator.empty() && !shape.key.empty()) return of_freed;
    std::uint64_t largest = 0;
    for (const Shape& part : shape.parts) {
        const bool is_shared =
            !shape.key.empty() &&
            (has(shape.key) || std::ranges::any_of(part.regions, [&](const Region& each) { return has(each.key); }));
        // A struct is no larger than its only member, but can hold it.
        largest = std::max({largest, largest_shared(part), is_shared ? part.size * 1024 + part.regions.size() : 0});
        if (is_shared && !has_sequences(shape.key) &&
            std::ranges::any_of(part.regions, [&](const Region& each) { return has_sequences(each.key); }))
            largest = std::max<std::uint64_t>(largest, of_holder_of_sequence);
        if (has(part.data_key)) largest = std::max<std::uint64_t>(largest, of_container);
    }
    for (const Recipe& recipe : shape.recipes) {
        for (const Shape& parameter : recipe.parameters) largest = std::max(largest, largest_shared(parameter));
    }
    return largest;
}

std::vector<std::size_t> Pools::order_of(const std::vector<Shape>& parameters) const {
    std::vector<std::size_t> order = as_declared(parameters);
    if (std::ranges::none_of(pools_, [&](const auto& each) { return has(each.first); })) return order;
    std::ranges::sort(order, {},
                      [&](std::size_t index) { return std::pair(~largest_shared(parameters[index]), index); });
    return order;
}

std::vector<std::size_t> Pools::order_of_members(const std::vector<Shape>& members) const {
    const std::vector<std::size_t> order = order_of(members);
    std::vector<std::size_t> shared = order;
    std::erase_if(shared, [&](std::size_t index) { return largest_shared(members[index]) == 0; });
    return std::ranges::is_sorted(shared) ? as_declared(members) : order;
}

} // namespace assay::generator
