// How `assay auto` and its clang plugin talk to each other.
#pragma once

#include <string_view>

namespace assay::generator {

// Each argument is KEY=VALUE, with the keys that request.hpp reads.
inline constexpr std::string_view plugin_name = "assayauto";

// An annotation in the compiled file. After it comes a JSON object:
//   functions    each with name, kind, file, line, key, definition, contract, origin and, if it has no harness, reason
//   code         on request, the harnesses as a file of their own
// A function has the same key in every file. Those with one key differ in `definition`, which is empty if the file has
// none, and their contracts in `contract`. A template and its instantiations have the same origin.
inline constexpr std::string_view listing = "assay.listing:";

// The kind of a template that the file does not instantiate.
inline constexpr std::string_view unused_template = "template";

// Names a file in the environment, where the cache of compiled files does not see it. For generated code that does not
// compile, the plugin adds a line to the file, and leaves that code out when it is given the line as `rejected`.
inline constexpr const char* rejections_variable = "ASSAY_REJECTIONS";

} // namespace assay::generator
