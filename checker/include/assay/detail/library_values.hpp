// Arbitrary values of the standard library's types, built by its own code.
#pragma once

#include <assay/detail/values.hpp>

namespace assay::detail {

// Calls `use` with the value as a constant, on a path of its own for each.
template <class Use>
auto by_cases(std::size_t value, std::size_t most, const Use& use, std::size_t each = 0) -> decltype(use(each)) {
    // A loop's exits would be merged before they reach `use`.
    return each == most || value == each ? use(each) : by_cases(value, most, use, each + 1);
}

// Counts how deep a type is within itself while its values are made.
template <class T>
class Nesting {
public:
    Nesting() : is_at_limit_(depth_ != 0 && depth_ >= bound(Bound::depth)) { ++depth_; }
    Nesting(const Nesting&) = delete;
    ~Nesting() { --depth_; }

    [[nodiscard]] bool is_at_limit() const { return is_at_limit_; }

private:
    ASSAY_BOOKKEEPING static inline std::size_t depth_ = 0;
    bool is_at_limit_;
};

template <class T>
std::remove_cv_t<T> make_plain() {
    return make<std::remove_cv_t<T>>();
}

template <class T, std::size_t Index, class First, class... Rest>
T make_alternative(std::size_t index) {
    if constexpr (sizeof...(Rest) != 0) {
        if (index != Index) return make_alternative<T, Index + 1, Rest...>(index);
    }
    keep_apart(Index, Index + 1 + sizeof...(Rest));
    const Brackets brackets('(', ')', type_name<First>.data());
    return T(std::in_place_index<Index>, make_plain<First>());
}

template <class T, class... Alternative>
[[clang::annotate("assay.variant", sizeof...(Alternative))]] T make_variant(Types<Alternative...>) {
    return make_alternative<T, 0, Alternative...>(pick_alternative(sizeof...(Alternative) - 1));
}

template <class T, class... Part>
T make_product(Types<Part...>) {
    const Brackets brackets('{', '}');
    return T{make_plain<Part>()...};
}

template <class T, class Element, class Deleter>
T make_owner(Types<Element, Deleter>) {
    static_assert(!std::is_polymorphic_v<Element> && !std::is_array_v<Element> &&
                      __builtin_strncmp(type_name<Deleter>.data(), "std::default_delete<", 20) == 0,
                  "this unique_ptr may own more than one kind of thing; write an assay::Generator for it");
    const Nesting<T> nesting;
    if (pick(nesting.is_at_limit() ? 0 : 1) != 0) return T(new Element(make_plain<Element>()));
    punctuate(0, "null");
    return T();
}

template <class T>
T make_text() {
    using Character = typename T::value_type;
    const Brackets brackets('"', '"');
    T text(pick(bound(Bound::bytes) / sizeof(Character)), Character());
    input_words(text.data(), text.size(), sizeof(Character), Scalar<Character>::is_signed);
    return text;
}

template <class T>
const auto& key_of(const typename T::value_type& entry) {
    if constexpr (requires { typename T::mapped_type; }) {
        return entry.first;
    } else {
        return entry;
    }
}

// Keys come in rising order where there is one, which reaches each content once.
template <class T>
void add_entry(T& container) {
    auto key = make_plain<typename T::key_type>();
    const auto add = [&](auto&&... mapped) {
        if constexpr (Of<T, Family::hashed>) {
            suppose(container.emplace(std::move(key), std::move(mapped)...).second);
        } else {
            if (!container.empty()) suppose(container.key_comp()(key_of<T>(*container.rbegin()), key));
            container.emplace_hint(container.end(), std::move(key), std::move(mapped)...);
        }
    };
    if constexpr (requires { typename T::mapped_type; }) {
        add(make_plain<typename T::mapped_type>());
    } else {
        add();
    }
}

template <class T>
T make_container() {
    const Brackets brackets('[', ']');
    const Nesting<T> nesting;
    const std::size_t most = nesting.is_at_limit() ? 0 : bound(Bound::elements);
    const std::size_t length = pick(most);
    return by_cases(length, most, [most](std::size_t fixed) {
        if constexpr (!Of<T, Family::sequence>) keep_apart(fixed, most + 1);
        T container;
        // With no room to spare, reading past the end and keeping a pointer across growth are both seen.
        if constexpr (requires { container.capacity(); }) container.reserve(fixed);
        for (std::size_t count = 0; count < fixed; ++count) {
            if constexpr (Of<T, Family::sequence>) {
                container.push_back(make<typename T::value_type>());
            } else {
                const Brackets entry('{', '}');
                add_entry(container);
            }
        }
        return container;
    });
}

template <class T>
T make_from_library() {
    using Arguments = typename Library<T>::Arguments;
    if constexpr (Of<T, Family::optional>) {
        if (pick(1) != 0) return T(std::in_place, make_plain<typename T::value_type>());
        punctuate(0, "nullopt");
        return T();
    } else if constexpr (Of<T, Family::variant>) {
        return make_variant<T>(Arguments{});
    } else if constexpr (Of<T, Family::product>) {
        return make_product<T>(Arguments{});
    } else if constexpr (Of<T, Family::owner>) {
        return make_owner<T>(Arguments{});
    } else if constexpr (Of<T, Family::text>) {
        return make_text<T>();
    } else {
        return make_container<T>();
    }
}

} // namespace assay::detail
