// Types by name. That tells the library's templates apart without including their headers, which are slow to compile.
#pragma once

#include <array>
#include <cstddef>

namespace assay::detail {

// Clang ends a signature with `[T = NAME]`.
constexpr const char* name_in(const char* signature) { return __builtin_char_memchr(signature, '=', 1000) + 2; }

template <template <class...> class T>
constexpr const char* template_name() {
    return name_in(__PRETTY_FUNCTION__);
}

template <class T>
constexpr const char* bracketed_name() {
    return name_in(__PRETTY_FUNCTION__);
}

template <class T>
inline constexpr auto type_name = [] {
    std::array<char, __builtin_strlen(bracketed_name<T>())> name{};
    __builtin_memcpy(name.data(), bracketed_name<T>(), name.size() - 1);
    return name;
}();

enum class Family { none, optional, variant, owner, text, sequence, ordered, hashed, product };

constexpr Family family_named(const char* name) {
    const auto is = [name](auto... each) { return (... || (__builtin_strcmp(name, each) == 0)); };
    if (is("std::optional]")) return Family::optional;
    if (is("std::variant]")) return Family::variant;
    if (is("std::unique_ptr]")) return Family::owner;
    if (is("std::basic_string]")) return Family::text;
    if (is("std::vector]", "std::deque]", "std::list]")) return Family::sequence;
    if (is("std::map]", "std::set]")) return Family::ordered;
    if (is("std::unordered_map]", "std::unordered_set]")) return Family::hashed;
    return is("std::pair]", "std::tuple]") ? Family::product : Family::none;
}

template <class... T>
struct Types {};

template <class T>
struct Library {
    static constexpr Family family = Family::none;
};
template <template <class...> class Template, class... T>
struct Library<Template<T...>> {
    static constexpr Family family = family_named(template_name<Template>());
    using Arguments = Types<T...>;
};

template <class T, Family... Wanted>
concept Of = (... || (Library<T>::family == Wanted));

} // namespace assay::detail
