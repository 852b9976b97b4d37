#include "split/plan_file.hpp"

#include "io/input.hpp"
#include "split/recipients.hpp"
#include "text/number.hpp"
#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace aliquot::cli {
namespace {

using Json = nlohmann::json;

static_assert(longest_plan <= Input::widest_window);

constexpr std::size_t longest_name = 200;

constexpr std::array<std::string_view, 5> common_keys{"name", "fees", "recipients", "rule", "step"};
constexpr std::array<std::string_view, 5> fee_keys{"fixed", "percent", "basis_points", "minimum", "cap"};
constexpr std::array<std::string_view, 1> recipient_keys{"weight"};

// Refuses what the library would let pass in silence: a key given twice, and nesting without end.
class Inspector : public nlohmann::json_sax<Json> {
public:
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(std::string& name) override {
        if (!keys_.back().insert(name).second) {
            throw Refusal(fmt::format("an object has the key {} twice; remove one", quote(name)));
        }
        return true;
    }

    // The library keeps only a double, which may have rounded the digits.
    bool number_float(double /*value*/, const std::string& text) override {
        throw Refusal(fmt::format("write the number {} in quotes, so that no program rounds it", quote(text)));
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
        const std::string_view message = error.what();
        throw Refusal(fmt::format("is not JSON: {}", quote(message.substr(message.find(' ') + 1), 300)));
    }

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(std::int64_t /*value*/) override { return true; }
    bool number_unsigned(std::uint64_t /*value*/) override { return true; }
    bool string(std::string& /*value*/) override { return true; }
    bool binary(Json::binary_t& /*value*/) override { return true; }

private:
    bool open() {
        if (keys_.size() > 2 * max_tree_depth + 1) { // A list and an object for each level.
            throw Refusal(fmt::format("{}; flatten it", describe(Status::tree_too_deep)));
        }
        keys_.emplace_back();
        return true;
    }

    bool close() {
        keys_.pop_back();
        return true;
    }

    std::vector<std::set<std::string>> keys_;
};

// Passes the text of a key's string or number to `read`, if the object has the key.
template <class Read>
void read_key(const Json& object, const char* key, const Read& read) {
    if (const auto found = object.find(key); found != object.end()) {
        refusing_at([&] { return quote(key); },
                    [&] {
                        if (!found->is_string() && !found->is_number()) {
                            throw Refusal(fmt::format("is {}; write a number or a string", found->type_name()));
                        }
                        read(found->is_string() ? found->get<std::string>() : found->dump());
                    });
    }
}

std::uint32_t parse_rate(std::string_view text, int places) {
    WrittenNumber number;
    const bool readable = scan_number(text, number) && !number.has_exponent && number.mark != ',' &&
                          (number.unit.empty() || (number.unit == "%" && places != 0));
    const auto rate = readable ? scale_exactly(number, places) : std::nullopt;
    if (!rate || *rate < 0 || *rate > total_shares) {
        throw Refusal(fmt::format("{} is not a rate; write a number from 0 to {} in steps of {}", quote(text),
                                  format_decimal(total_shares, places), format_decimal(1, places)));
    }
    return static_cast<std::uint32_t>(*rate);
}

Fee<Amount> read_fee(const Json& object) {
    if (object.contains("percent") && object.contains("basis_points")) {
        throw Refusal(R"(has both "percent" and "basis_points"; remove one)");
    }
    Fee<Amount> fee;
    read_key(object, "fixed", [&](std::string_view text) { fee.fixed = parse_sum(text); });
    read_key(object, "minimum", [&](std::string_view text) { fee.minimum = parse_sum(text); });
    read_key(object, "cap", [&](std::string_view text) { fee.cap = parse_sum(text); });
    read_key(object, "percent", [&](std::string_view text) { fee.basis_points = parse_rate(text, 2); });
    read_key(object, "basis_points", [&](std::string_view text) { fee.basis_points = parse_rate(text, 0); });
    return fee;
}

void require_keys(const Json& object, std::span<const std::string_view> own_keys) {
    if (!object.is_object()) {
        throw Refusal(fmt::format("is {}; write an object in braces", object.type_name()));
    }
    for (const auto& [key, value] : object.items()) {
        if (std::ranges::count(common_keys, key) + std::ranges::count(own_keys, key) == 0) {
            throw Refusal(fmt::format("has the unknown key {}; the keys here are {}{}{}", quote(key),
                                      fmt::join(own_keys, ", "), own_keys.empty() ? "" : ", ",
                                      fmt::join(common_keys, ", ")));
        }
    }
}

// Lays the nodes out level by level, as the kernel takes them.
class Flattener {
public:
    NamedTree flatten(const Json& root) {
        add(root, "", {});
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            add_children(index);
        }
        if (tree_.nodes.size() == 1) {
            throw Refusal(R"(has no "fees" and no "recipients"; add either or both)");
        }
        if (const auto [status, node] = find_tree_fault<Amount>(tree_.nodes); status != Status::ok) {
            throw Refusal(fmt::format("{}: {}", place(node), describe(status)));
        }
        return std::move(tree_);
    }

private:
    struct Source {
        const Json* object;
        std::string path; // Such as /recipients/0.
    };

    [[nodiscard]] std::string place(std::size_t index) const {
        return index == 0 ? "the top level" : sources_[index].path;
    }

    void add(const Json& object, std::string path, Node<Amount> node) {
        const bool is_root = sources_.empty();
        const bool is_fee = node.takes == Takes::fee;
        std::string name = is_root ? "" : fmt::format("{}_{}", is_fee ? "fee" : "part", ++sibling_count_);
        sources_.push_back({&object, std::move(path)});
        refusing_at([&] { return place(sources_.size() - 1); },
                    [&] {
                        using Keys = std::span<const std::string_view>;
                        require_keys(object, is_root ? Keys() : is_fee ? Keys(fee_keys) : Keys(recipient_keys));
                        node.fee = read_fee(object);
                        read_key(object, "rule", [&](std::string_view text) { node.rule = parse_rule(text); });
                        read_key(object, "step", [&](std::string_view text) { node.step = parse_step(text); });
                        read_key(object, "name", [&](std::string_view text) { name = parse_name(text); });
                        if (!object.contains("recipients") && (object.contains("rule") || object.contains("step"))) {
                            throw Refusal(R"(has a "rule" or a "step" but no "recipients"; move it to their parent)");
                        }
                    });
        tree_.names.push_back(node.parent == 0 ? name : tree_.names[node.parent] + "/" + name);
        tree_.nodes.push_back(node);
    }

    static std::string_view parse_name(std::string_view text) {
        if (trim(text).empty() || text.size() > longest_name) {
            throw Refusal(fmt::format("{} is not a name of 1 to {} bytes", quote(text), longest_name));
        }
        return trim(text);
    }

    // Returns the index of the first.
    std::size_t add_list(std::size_t parent, const char* key, Takes takes) {
        const std::size_t first = sources_.size();
        const Json& object = *sources_[parent].object;
        const auto list = object.find(key);
        if (list == object.end()) {
            return first;
        }
        const std::string path = fmt::format("{}/{}", sources_[parent].path, key);
        if (!list->is_array() || (list->empty() && takes == Takes::weight)) {
            throw Refusal(fmt::format("{}: write a list of one or more objects in square brackets", path));
        }
        sibling_count_ = 0;
        for (const Json& child : *list) {
            add(child, fmt::format("{}/{}", path, sibling_count_), {.parent = parent, .takes = takes});
        }
        return first;
    }

    void add_children(std::size_t parent) {
        add_list(parent, "fees", Takes::fee);
        const std::size_t first = add_list(parent, "recipients", Takes::weight);
        WeightScaler scaler;
        for (std::size_t child = first; child < sources_.size(); ++child) {
            const Json& object = *sources_[child].object;
            if (!object.contains("weight")) {
                throw Refusal(place(child) + R"(: has no "weight"; add one such as 1 or "25%")");
            }
            refusing_at([&] { return place(child); },
                        [&] { read_key(object, "weight", [&](std::string_view text) { scaler.add(text); }); });
        }
        const auto weights = refusing_at([&] { return place(parent); }, [&] { return scaler.finish(); });
        for (std::size_t index = 0; index < weights.size(); ++index) {
            tree_.nodes[first + index].weight = weights[index];
        }
    }

    NamedTree tree_;
    std::vector<Source> sources_;
    std::size_t sibling_count_ = 0;
};

} // namespace

NamedTree parse_plan(std::string_view json) {
    require_text(json);
    Inspector inspector;
    Json::sax_parse(json, &inspector, Json::input_format_t::json, true, true);
    return Flattener().flatten(Json::parse(json, nullptr, true, true));
}

NamedTree read_plan(const std::string& path) {
    Input input(path);
    while (input.extend()) {
        if (input.window().size() > longest_plan) {
            throw Refusal(fmt::format("is longer than {} bytes; put a long list in --recipients", longest_plan));
        }
    }
    return parse_plan(input.window());
}

} // namespace aliquot::cli
