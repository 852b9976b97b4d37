#include "separations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace assay::generator {
namespace {

using Kind = Shape::Kind;

// Goes through the shapes in the order in which they are made. A pointer can take only what was offered before it.
class Finder {
public:
    explicit Finder(const Pools& pools) : pools_(pools) {}

    std::set<std::string> run(const Recipe& call) && {
        for (const std::size_t index : pools_.order_of(call.parameters)) {
            argument_ = index == 0 && call.label == "self" ? "*this" : call.parameters[index].name;
            visit(call.parameters[index], {});
        }
        for (const auto& [key, takers] : takers_) {
            unsigned sequences = 0;
            for (const Taker& taker : takers) {
                if (taker.shape->kind == Kind::sequence) sequences += taker.is_repeated ? 2 : 1;
                // A constructor's argument is there before the object that it builds.
                for (const std::string& holder : hiders_[key]) {
                    if (!taker.is_for_constructor || taker.argument != holder) separate(taker, holder);
                }
                if (taker.shape->allocator.empty()) continue;
                for (const std::string& holder : holders_[key]) separate(taker, holder);
            }
            if (sequences > 2) found_.insert("that no range overlaps two others");
        }
        const auto is_not_bytes = [](const auto& each) { return each.first != byte_key; };
        if (takers_.contains(byte_key) && std::ranges::any_of(takers_, is_not_bytes))
            found_.insert("that no bytes lie within an argument of another type");
        return std::move(found_);
    }

private:
    struct Context {
        bool is_repeated = false;
        bool is_for_constructor = false;
        // What is being made is itself led to, so the elements at its data() are offered.
        bool is_offered = false;
    };
    struct Taker {
        const Shape* shape;
        std::string argument;
        bool is_repeated;
        bool is_for_constructor;
    };

    void separate(const Taker& taker, const std::string& holder) {
        found_.insert(fmt::format("that `{}` leads nowhere within {}", taker.argument,
                                  taker.argument == holder ? "itself" : '`' + holder + '`'));
    }

    void offer_part(const std::string& key) {
        holders_[key].insert(argument_);
        if (!takers_.contains(key)) return;
        for (const Taker& taker : takers_[key]) separate(taker, argument_);
    }

    void visit(const Shape& shape, Context context) {
        const bool is_offered = std::exchange(context.is_offered, false);
        for (const std::string& key : shape.owned_keys) {
            if (!is_offered || key != shape.data_key) hiders_[key].insert(argument_);
        }
        for (const Recipe& recipe : shape.recipes) {
            for (const std::size_t index : pools_.order_of(recipe.parameters))
                visit(recipe.parameters[index], {context.is_repeated, true});
        }
        if (shape.kind == Kind::aggregate) {
            for (const std::size_t index : pools_.order_of_members(shape.parts)) visit(shape.parts[index], context);
        } else if (shape.key.empty()) {
            visit_parts(shape, context);
        } else {
            visit_pointer(shape, context);
        }
    }

    // The second round of a loop offers what the first could not take.
    void visit_parts(const Shape& shape, Context context) {
        const bool is_loop = shape.kind == Kind::array || shape.kind == Kind::sequence;
        const int rounds = is_loop && !context.is_repeated ? 2 : 1;
        context.is_repeated |= is_loop;
        context.is_offered = !shape.key.empty();
        for (int round = 0; round < rounds; ++round) {
            for (const Shape& part : shape.parts) {
                visit(part, context);
                if (context.is_offered) offer_parts(part, shape.key);
            }
        }
    }

    void offer_parts(const Shape& object, const std::string& pointer_key) {
        for (const Region& region : object.regions) {
            if (region.key != pointer_key) offer_part(region.key);
        }
        if (!object.data_key.empty()) offer_part(object.data_key);
        for (const std::string& key : object.hidden_keys) hiders_[key].insert(argument_);
    }

    void visit_pointer(const Shape& shape, Context context) {
        std::vector<Taker>& takers = takers_[shape.key];
        // It takes an earlier one's memory in turn, if that has room for it and comes from its allocator.
        for (const Taker& earlier : takers) {
            if ((shape.kind == Kind::sequence && earlier.shape->kind != Kind::sequence) ||
                (!shape.allocator.empty() && shape.allocator != earlier.shape->allocator))
                separate(earlier, argument_);
        }
        takers.push_back({&shape, argument_, context.is_repeated, context.is_for_constructor});
        const std::size_t before = takers.size();
        visit_parts(shape, context);
        // One within its own object would close a cycle.
        if (takers.size() != before) separate(takers.back(), argument_);
    }

    const Pools& pools_;
    std::string argument_;
    // By key: what leads to it, the arguments that offer it as a part, and those that hold it without offering it.
    std::map<std::string, std::vector<Taker>> takers_;
    std::map<std::string, std::set<std::string>> holders_;
    std::map<std::string, std::set<std::string>> hiders_;
    std::set<std::string> found_;
};

} // namespace

std::set<std::string> separations_in(const Recipe& call, const Pools& pools) { return Finder(pools).run(call); }

} // namespace assay::generator
