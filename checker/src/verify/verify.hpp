// Checks one harness.
#pragma once

#include "exec/input_bounds.hpp"
#include "ir/program.hpp"
#include "solve/engine_choice.hpp"
#include "verify/result.hpp"

namespace assay {

enum class ExportFormat : std::uint8_t { smtlib, dimacs };

// Which states are merged where control flow joins: all, those that hold the same pointers, or each in turn.
enum class Merging : std::uint8_t { automatic, all, alike };

struct VerifyOptions {
    double timeout = 60;
    EngineChoice engine = EngineChoice::automatic;
    Merging merging = Merging::automatic;
    unsigned loop_limit = 2000;
    InputBounds bounds;
    bool checks_leaks = false;
    bool records_reach = false;
    bool finds_unneeded_assumptions = false;
    // If not empty, each obligation is also written to a file in this folder.
    std::string export_folder;
    ExportFormat export_format = ExportFormat::smtlib;
};

Result verify(const Program& program, const Harness& harness, const VerifyOptions& options);

} // namespace assay
