// How the survey plugins are asked for their notes, and how they give them.
#pragma once

#include <string_view>

namespace assay::survey {

// Its argument is a file, to which it writes a line for each of these:
//   input STATE PATH        the compiler looked at this path, and found what state_of() says
//   body FIRST LAST PATH    a function outside the system headers takes up these lines
// An input in the unknown state means that the same paths may not give the same code again.
inline constexpr std::string_view inputs_plugin = "assayinputs";

// Its arguments are a file, then the sources to change. It writes a JSON array of changes to the file.
inline constexpr std::string_view changes_plugin = "assaychanges";

// Its arguments are the names of harnesses. It leaves every other ASSAY_PROOF out.
inline constexpr std::string_view harnesses_plugin = "assayharnesses";

// Its argument is a file, to which it writes a line for each function outside the system headers that is used, and for
// each instance of a template:
//   LAST SYMBOL PATH        its body ends on that line of the file with that canonical path
inline constexpr std::string_view uses_plugin = "assayuses";

// Whether this source text may ask if the compiler is running it.
inline bool asks_if_constant(std::string_view text) {
    const auto holds = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
    return holds("is_constant_evaluated") || holds("consteval") || holds("__builtin_constant_p");
}

} // namespace assay::survey
