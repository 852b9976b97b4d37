// How the clang plugin tells the front end what LLVM's IR does not say.
#pragma once

#include <string_view>

namespace assay::marks {

// An annotation of a harness. After it come the site's number, `check` or `cover`, the line and the file, with a
// space between each two. The call itself has the number as its last argument.
inline constexpr std::string_view site = "assay.site:";

// A local whose name is this, then a constant's name, follows that constant's initialisation.
inline constexpr std::string_view seal = "assay.seal:";

// A local of this name follows an initialiser that clang worked out past undefined behaviour.
inline constexpr std::string_view fault = "assay.fault";

// A local of this name lives as long as the statement that follows it, in which a jump may pass a declaration.
inline constexpr std::string_view scope = "assay.scope";

} // namespace assay::marks
