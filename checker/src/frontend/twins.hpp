// Programs that call two versions of a function on the same arbitrary arguments, and compare what they do.
#pragma once

#include "frontend/compile.hpp"

#include <optional>

namespace assay {

// Calls only the original. If that cannot be proved, its arguments are not just numbers, and nothing can be compared.
inline constexpr const char* original_entry = "assay_original";
// Fails where the mutant has a fault, or another result, or leaves other bytes in an argument. Arguments on which the
// original meets a sanitizer's check are left out.
inline constexpr const char* comparing_entry = "assay_compare";

struct TwinParameter {
    // Empty for the bytes that a result is written over.
    std::string name;
    std::string type;
    // How many of the program's inputs it takes.
    std::size_t inputs = 1;
};

struct Twins {
    CompiledFile program;
    std::vector<TwinParameter> parameters;
    // Two references could be to one object, or one to a constant that the function names, and the program does not try
    // that.
    bool may_alias = false;
};

struct Instance {
    std::string symbol;
    // Another file may have another function of this name.
    bool is_local = false;
};

// The compiled instances of the function that is named on that line.
std::vector<Instance> instances_of(const CompiledFile& compiled, const std::string& file, unsigned line);
// Of its code and all that it reaches, which may differ between files for one symbol. Empty if it has no code.
std::string digest_of_function(const CompiledFile& compiled, const std::string& symbol);
// Whether the two have the same code and data, apart from the bodies of those instances and what only they use.
bool is_rest_unchanged(const CompiledFile& original, const CompiledFile& mutant,
                       const std::vector<Instance>& instances);
// Nothing if the function depends on more than its arguments. A raw pointer is any address, with nothing behind it.
std::optional<Twins> make_twins(const CompiledFile& original, const CompiledFile& mutant, const std::string& symbol,
                                const SourceOptions& options);

} // namespace assay
