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

// Functions that give their argument back. Nothing may be written through the first's result, until the second takes
// it to a mutable member. The third only keeps clang from folding an address, which would lose its array.
inline constexpr std::string_view constant = "__assay_constant";
inline constexpr std::string_view changeable = "__assay_changeable";
inline constexpr std::string_view unfolded = "__assay_unfolded";

// An annotation of a global that holds a pointer into a member array. After it come the pointer's offset in the
// global, its distance from the start of the array, and the array's size.
inline constexpr std::string_view array = "assay.array:";

// An annotation of a constant that a global constructor initialises, and through which nothing can change.
inline constexpr std::string_view settled = "assay.settled";

// An annotation of a global of an enum that may hold only so many bits. The number is negative if they have a sign.
inline constexpr std::string_view bits = "assay.bits:";

} // namespace assay::marks
