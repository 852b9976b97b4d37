#pragma once

#include "split_amounts.hpp"
#include "split_table.hpp"

#include <optional>
#include <string>

namespace aliquot::cli {

// How to split, as the user wrote it. Exactly one of the first five is there.
struct SplitterOptions {
    std::optional<std::string> shares;
    std::optional<std::string> weights;
    std::optional<std::string> recipients_file;
    std::optional<std::string> plan_file;
    std::optional<std::string> paid;
    std::optional<std::string> rule;
    std::optional<std::string> step;
    std::optional<std::string> leftover;
    std::optional<std::string> total;
    std::optional<std::string> refunded;
};

// All that a command line asks for.
struct Request {
    SplitterOptions splitter;
    AmountsOptions amounts;
    std::optional<TableOptions> table;
    Notation notation;
    std::string output = "-";
};

// Throws a Refusal at the first bad input, and std::system_error if reading or writing fails.
void serve(const Request& request);

} // namespace aliquot::cli
