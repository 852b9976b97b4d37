// What to compile, and how.
#pragma once

#include "store/cache.hpp"
#include "support/input_error.hpp"

#include <cstdint>
#include <vector>

namespace assay {

// The conventions of another checker that a program was written for.
enum class Compat : std::uint8_t { none, svcomp, cbmc };

struct SourceOptions {
    std::vector<std::string> files;
    std::vector<std::string> flags;
    // A compile_commands.json to take each file's flags from, or empty.
    std::string compile_commands;
    // A target triple for clang, or empty for the one that the flags give.
    std::string target;
    // The function to check in place of the harnesses, or empty.
    std::string entry;
    Compat compat = Compat::none;
    bool checks_unsigned_wrap = false;
    bool checks_conversions = false;
    // Adds a harness for each transition and each variant of its state.
    bool splits_variants = false;
    // If not zero, adds a search of each machine for a failing trace of up to this many steps.
    unsigned trace_steps = 0;
    unsigned jobs = 1;
    // The folder with the header and the runtime.
    std::filesystem::path resources;
    Cache cache;
    bool silences_compiler = false;
};

} // namespace assay
