// The source files as they compile with one mutant in place. Each function throws CompileError.
#pragma once

#include "mutate/baseline.hpp"
#include "mutate/mutant.hpp"

#include <variant>

namespace assay {

// A program, or why there is none although its files compile.
using Linked = std::variant<Suite, std::string>;

class ChangedCode {
public:
    ChangedCode(const Mutant& mutant, const Baseline& baseline, const SourceOptions& options);

    const Mutant& mutant() const { return mutant_; }
    unsigned line() const { return line_; }
    // Whether it lies in a function, on a line from which the compiler made code.
    bool is_in_compiled_code() const;
    // The source files that read the changed one, those with the least code first.
    const std::vector<std::string>& readers() const { return readers_; }

    const CompiledFile& original(const std::string& file) const { return baseline_.compiled.at(file); }
    const CompiledFile& changed(const std::string& file);
    // With only these harnesses, or with all of them if none is named.
    Linked link(std::size_t program, const std::vector<std::string>& harnesses);
    void require_that_it_compiles();

    // The instances of the changed function that the file uses, even if only the compiler runs them.
    std::set<std::string> symbols_used_by(const std::string& file) const;

private:
    bool reads(const std::string& file) const;

    const Mutant& mutant_;
    const Baseline& baseline_;
    const SourceOptions& options_;
    std::string text_;
    unsigned line_;
    std::vector<std::string> readers_;
    std::map<std::string, CompiledFile> changed_;
    bool has_compiled_ = false;
};

} // namespace assay
