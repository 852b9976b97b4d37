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

// The compiler's own messages go to standard error.
std::vector<CompiledFile> compile_sources(const SourceOptions& options);

// Whether the compiler read that file for it.
bool has_input(const CompiledFile& compiled, const std::string& file);
// As if the input held this text, which is never cached. The compiler is silent.
CompiledFile compile_with_change(SourceOptions options, const std::string& file, const std::string& input,
                                 const std::string& text);
// For each source file, the changes to the targets that survey/notes.hpp describes.
std::vector<std::string> survey_changes(const SourceOptions& options, const std::vector<std::string>& targets);

} // namespace assay
