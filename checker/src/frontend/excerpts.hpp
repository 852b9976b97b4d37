// Moves a few lines of a function into a function of their own, so that two versions of them can be compared apart
// from the loops and pointers around them.
#pragma once

#include "frontend/twins.hpp"

namespace assay {

struct Excerpts {
    CompiledFile compiled;
    // Each takes the local variables and the values that its lines use, and tells by which way it left them.
    std::vector<Instance> functions;
};

// Of the instances that have code on those lines. Nothing if in one of them that code cannot stand alone.
std::optional<Excerpts> cut_excerpts(const CompiledFile& compiled, const std::vector<Instance>& instances,
                                     unsigned first_line, unsigned last_line);

} // namespace assay
