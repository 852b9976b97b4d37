#include "exec/state.hpp"

#include <algorithm>

namespace assay {
namespace {

Path common_ancestor(Path a, Path b) {
    while (a != b) {
        if (a->depth < b->depth) std::swap(a, b);
        a = a->parent;
    }
    return a;
}

// States with equal hashes are merged. A collision only makes a term larger.
std::size_t shape_of(const State& state) {
    std::size_t shape = 0;
    for (std::size_t index = 0; index < state.registers.size(); ++index)
        shape += pointer_hash(index, state.registers[index]);
    for (const Resident& resident : state.memory) shape += mix_hash(resident.object, resident.contents->shape());
    return shape;
}

} // namespace

Resident* State::find(ObjectId object) {
    const auto found = std::ranges::lower_bound(memory, object, {}, &Resident::object);
    return found != memory.end() && found->object == object ? &*found : nullptr;
}

State Merger::merge(std::vector<State> states) {
    if (states.size() == 1) return std::move(states.front());
    Path ancestor = states.front().path;
    for (const State& state : states) ancestor = common_ancestor(ancestor, state.path);
    std::vector<Route> routes;
    for (State& state : states) {
        std::vector<Path>& nodes = routes.emplace_back(&state, std::vector<Path>{}).second;
        for (Path node = state.path; node != ancestor; node = node->parent) nodes.push_back(node);
    }
    Branch merged = merge_below(ancestor, routes);
    merged.state.path = paths_.extend(ancestor, merged.guard);
    return std::move(merged.state);
}

std::vector<State> Merger::merge_by_shape(std::vector<State> states) {
    constexpr std::size_t most_shapes = 500;
    std::vector<std::vector<State>> groups;
    std::unordered_map<std::size_t, std::size_t> group_of_shape;
    for (State& state : states) {
        const auto [entry, is_new] =
            group_of_shape.try_emplace(shape_of(state), std::min(groups.size(), most_shapes - 1));
        if (entry->second == groups.size()) groups.emplace_back();
        groups[entry->second].push_back(std::move(state));
    }
    states.clear();
    for (std::vector<State>& group : groups) states.push_back(merge(std::move(group)));
    return states;
}

// Merges from the leaves of the tree of paths upwards. Each choice then tests one branch, and the guards of a
// branch's two sides cancel.
Merger::Branch Merger::merge_below(Path ancestor, std::span<Route> routes) {
    std::optional<Branch> merged;
    // While `merged` is one whole child: its branch, and its guard below that.
    Term first_branch = nullptr;
    Term first_guard = nullptr;
    while (!routes.empty()) {
        const auto child_of = [](const Route& route) { return route.second.empty() ? nullptr : route.second.back(); };
        const Path child = child_of(routes.front());
        const auto others = std::ranges::partition(
            routes.subspan(1), [&](const Route& route) { return child != nullptr && child_of(route) == child; });
        const std::span<Route> group = routes.first(routes.size() - others.size());
        routes = routes.subspan(group.size());
        Term branch = terms_.truth(true);
        if (child != nullptr) {
            for (Route& route : group) route.second.pop_back();
            branch = paths_.simplify(ancestor, child->branch);
        }
        Branch next = child != nullptr ? merge_below(child, group) : Branch{std::move(*group.front().first), branch};
        const Term guard = terms_.bit_and(branch, next.guard);
        if (!merged) {
            first_branch = branch;
            first_guard = next.guard;
            merged = {std::move(next.state), guard};
        } else if (first_branch == terms_.bit_not(branch)) {
            absorb(first_branch, merged->state, next.state);
            merged->guard = terms_.ite(std::exchange(first_branch, nullptr), first_guard, next.guard);
        } else {
            absorb(merged->guard, merged->state, next.state);
            merged->guard = terms_.bit_or(merged->guard, guard);
            first_branch = nullptr;
        }
    }
    return std::move(merged.value());
}

void Merger::absorb(Term condition, State& then, const State& otherwise) {
    then.takes_as_defined = then.takes_as_defined && otherwise.takes_as_defined;
    then.leaves_out_faults = then.leaves_out_faults && otherwise.leaves_out_faults;
    for (std::size_t index = 0; index < then.registers.size(); ++index) {
        Value& kept = then.registers[index];
        const Value& other = otherwise.registers[index];
        // A register that one side never set is not read on that side.
        has_merged_shapes_ |= kept.bits != nullptr && other.bits != nullptr && kept.bits->has_address &&
                              other.bits->has_address && kept.bits != other.bits;
        if (other.bits != nullptr) kept = kept.bits != nullptr ? choose(terms_, condition, kept, other) : other;
    }
    std::vector<Resident> memory;
    auto left = then.memory.cbegin();
    auto right = otherwise.memory.cbegin();
    while (left != then.memory.cend() || right != otherwise.memory.cend()) {
        const ObjectId object = std::min(left != then.memory.cend() ? left->object : Target::nothing,
                                         right != otherwise.memory.cend() ? right->object : Target::nothing);
        const auto take = [&](auto& next, const std::vector<Resident>& all) {
            if (next != all.cend() && next->object == object) return *next++;
            std::shared_ptr<Contents> initial = initial_(object);
            return Resident{object, terms_.truth(initial != nullptr), std::move(initial)};
        };
        Resident a = take(left, then.memory);
        const Resident b = take(right, otherwise.memory);
        a.is_alive = terms_.ite(condition, a.is_alive, b.is_alive);
        a.is_sealed = (a.is_sealed || !a.contents) && (b.is_sealed || !b.contents);
        if (!a.contents) a.contents = b.contents;
        if (b.contents && a.contents != b.contents) {
            has_merged_shapes_ = has_merged_shapes_ || a.contents->shape() != b.contents->shape();
            a.contents = std::make_shared<Contents>(Contents::merge(condition, *a.contents, *b.contents));
        }
        memory.push_back(std::move(a));
    }
    then.memory = std::move(memory);
}

} // namespace assay
