// From source files to programs.
#pragma once

#include "ir/program.hpp"

#include <filesystem>
#include <stdexcept>

namespace assay {

// Something that the user must put right before anything can be checked.
struct InputError : std::runtime_error {
    using runtime_error::runtime_error;
};

// The conventions of another checker that a program was written for.
enum class Compat : std::uint8_t { none, svcomp, cbmc };

struct SourceOptions {
    std::vector<std::string> files;
    std::vector<std::string> flags;
    // A compile_commands.json to take each file's flags from, or empty.
    std::string compile_commands;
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
};

struct Sources {
    // One for each file with harnesses, so that unrelated files of proofs cannot clash.
    std::vector<Program> programs;
    // The user's flags that were overruled.
    std::vector<std::string> dropped_flags;
};

// Throws InputError. The compiler's own messages go to standard error.
Sources load_sources(const SourceOptions& options);

} // namespace assay
