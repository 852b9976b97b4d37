// The speed targets, and how a row's results are judged against one.
#pragma once

#include "results.hpp"

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

namespace aliquot::bench {

inline constexpr std::array<std::string_view, 4> columns{"2 recipients", "4 recipients", "8 recipients",
                                                         "32 recipients"};

enum class Measure { times_faster, multiple_of_time, mean_times_faster };

struct Goal {
    std::string_view row;
    std::string_view work;
    std::string_view against;
    Measure measure;
    double target;
    // How many builds each column needs before the goal can be met.
    std::size_t builds = 0;
    double target_from_8_recipients = target;

    // The least Result::speed that meets it.
    [[nodiscard]] double least_speed(std::string_view case_name) const;
    [[nodiscard]] bool is_met_by(const Result& result) const { return result.speed() >= least_speed(result.case_name); }

    // Its results or, where their geometric mean decides, that alone.
    [[nodiscard]] Results judged(const Results& all) const;

    // Whether every column has its builds.
    [[nodiscard]] bool is_covered_by(const Results& results) const;
};

std::span<const Goal> goals();

} // namespace aliquot::bench
