// The names of an aggregate's members, which a counterexample shows. They never change which values are made.
#pragma once

#include <cstddef>
#include <type_traits>

namespace assay::detail {

// For one initialiser of an aggregate. A member that is a C array takes one for each element.
struct Label {
    const char* name = nullptr;
    char mark = 0;
};

template <std::size_t Count>
struct Labels {
    Label each[Count + 1] = {};
    std::size_t used = 0;

    // What __builtin_dump_struct would print, a call for each line. Only the aggregate's own have one indent.
    constexpr void operator()(const char*, const char* = "") {}
    constexpr void operator()(const char*, const char* indent, const char* base) { add(indent, base, 0); }
    template <class... Value>
    constexpr void operator()(const char*, const char* indent, const char*, const char* name, const Value&...) {
        add(indent, name, (0 + ... + elements<Value>));
    }

private:
    // An array is passed by its address.
    template <class Value>
    static constexpr std::size_t elements = 0;
    template <class Element, std::size_t Size>
    static constexpr std::size_t elements<Element (*)[Size]> =
        Size * sizeof(Element) / sizeof(std::remove_all_extents_t<Element>);

    constexpr void add(const char* indent, const char* name, std::size_t length) {
        if (__builtin_strlen(indent) != 2) return;
        if (used < Count) each[used] = {name, length == 0 ? '=' : '#'};
        used += length == 0 ? 1 : length;
    }
};

// The builtin wants an object, of which only addresses are taken.
template <class T>
union Unmade {
    char nothing = 0;
    T value;
    constexpr Unmade() {}
    ~Unmade() {}
};
template <class T>
[[clang::no_destroy]] inline Unmade<T> unmade;

// None where the names do not match the initialisers, as with an anonymous union.
template <class T, std::size_t Count>
constexpr Labels<Count> find_labels() {
    Labels<Count> labels;
    __builtin_dump_struct(__builtin_addressof(unmade<T>.value), labels);
    return labels.used == Count ? labels : Labels<Count>{};
}

// None either for a type with a bit-field, which has no address.
template <class T, std::size_t Count>
inline constexpr Labels<Count> labels_of =
    __builtin_constant_p(find_labels<T, Count>().used) ? find_labels<T, Count>() : Labels<Count>{};

} // namespace assay::detail
