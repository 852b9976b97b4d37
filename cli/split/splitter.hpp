#pragma once

#include <aliquot/amount.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace aliquot::cli {

// Why one part is what it is. The exact share and its floor are empty for a part that is no share, such as a fee.
struct Reason {
    std::string name;
    std::string exact;
    std::string floor;
    Amount part = 0;
    std::string why;
};

// The one number that a running split or a refund carries from each amount to the next.
struct Carry {
    std::string_view name; // Of the option that takes it, without the dashes.
    Amount value;
};

// One way to turn each amount into parts, all of it by the kernel.
class Splitter {
public:
    explicit Splitter(std::vector<std::string> names) : names_(std::move(names)) {}
    Splitter(const Splitter&) = delete;
    Splitter& operator=(const Splitter&) = delete;
    virtual ~Splitter() = default;

    // One for each part.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    // Throws a Refusal, and then carries what it did before.
    virtual void split(Amount amount, std::span<Amount> parts) = 0;

    // Of the last call of split.
    [[nodiscard]] virtual std::vector<Reason> explain(Amount amount, std::span<const Amount> parts) const = 0;

    [[nodiscard]] virtual std::optional<Carry> carry() const { return std::nullopt; }

    // Whether it holds an amount of money, which would mean something else in another currency.
    [[nodiscard]] virtual bool is_for_one_currency() const = 0;

protected:
    // Gives each of one reason for each part its name and its part.
    [[nodiscard]] std::vector<Reason> label(std::vector<Reason> reasons, std::span<const Amount> parts) const {
        for (std::size_t index = 0; index < reasons.size(); ++index) {
            reasons[index].name = names_[index];
            reasons[index].part = parts[index];
        }
        return reasons;
    }

private:
    std::vector<std::string> names_;
};

} // namespace aliquot::cli
