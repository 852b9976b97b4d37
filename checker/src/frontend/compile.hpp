// Runs clang on each file, unless the cache has its output for the same flags and inputs.
#pragma once

#include "frontend/source_options.hpp"

#include <memory>

namespace assay {

// The lines that a function takes up, even one for which clang makes no code.
struct Body {
    std::string file;
    unsigned first = 0;
    unsigned last = 0;
};

struct CompiledFile {
    std::string file;
    std::shared_ptr<const std::string> bitcode;
    // Of the bitcode and of every input.
    std::string digest = {};
    // The source and its headers.
    std::vector<std::string> inputs = {};
    std::vector<Body> bodies = {};
    std::vector<std::string> dropped_flags = {};
};

struct CompileError : InputError {
    using InputError::InputError;
};

// The compiler's own messages go to standard error, unless the options silence them.
std::vector<CompiledFile> compile_sources(const SourceOptions& options);

// Runs clang with each list of arguments, several at once. Gives whether each succeeded.
std::vector<bool> run_clang(const std::vector<std::vector<std::string>>& commands, const SourceOptions& options);

} // namespace assay
