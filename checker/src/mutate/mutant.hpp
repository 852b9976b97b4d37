// One change to one file, and where such changes come from. Each function throws InputError.
#pragma once

#include "frontend/compile.hpp"

#include <map>

namespace assay {

struct Mutant {
    // A generated one keeps its name while its line and its function's name stay as they are.
    std::string name;
    std::string kind;
    // Absolute.
    std::string file;
    std::size_t offset = 0;
    std::size_t length = 0;
    std::string replacement;
    // The function that it lies in, and the lines of that or of the innermost lambda. Zero outside any.
    std::string function;
    unsigned first_line = 0;
    unsigned last_line = 0;
    // That function asks whether the compiler is running it, so its code holds only half of it.
    bool asks_if_constant = false;
    // Its return type is deduced, so the change may show in a type.
    bool deduces_type = false;
    // For one written by hand, the harness that must catch it, if it names one.
    std::string by;
    // If not empty, why no proof need catch it.
    std::string exemption;
};

inline constexpr std::string_view named_kind = "named";

unsigned line_of(const Mutant& mutant, const std::string& text);
std::string apply(const Mutant& mutant, std::string text);
std::string diff_of(const Mutant& mutant, const std::string& text);

// Every change to the targets that clang's AST offers, in the order of the source.
std::vector<Mutant> generate_mutants(const SourceOptions& options, const std::vector<CompiledFile>& compiled,
                                     const std::vector<std::string>& targets);
// The files take turns, so any first few are spread over them all. An edit leaves the others in their order.
std::vector<Mutant> in_drawing_order(const std::vector<Mutant>& mutants, std::uint64_t seed);

// [{"name", "file", "find", "replace", "by"}], where the file holds `find` exactly once.
std::vector<Mutant> read_named_mutants(const std::string& file);
// [{"name", "reason"}]. Gives each reason by name.
std::map<std::string, std::string> read_exemptions(const std::string& file);

} // namespace assay
