// Whether a value is one that any<T>() can give: every part of it is initialised, and valid for its type.
#pragma once

#include <assay/assay.hpp>

namespace assay::detail {

template <class T>
bool is_whole(const T& value);

template <class T>
bool are_whole(const T* start, std::size_t count) {
    if constexpr (Word<T>) {
        return is_initialised(start, count * sizeof(T));
    } else {
        bool whole = true;
        for (std::size_t index = 0; index < count; ++index) whole &= is_whole(start[index]);
        return whole;
    }
}

// Takes the place of printf for __builtin_dump_struct, the only way to list a struct's members. That gives a member
// by its address where it has no format.
struct MemberVisitor {
    bool whole = true;

    template <class... Text>
    void operator()(const Text&...) {}

    template <class Format, class Indent, class Type, class Name, class Value>
    void operator()(const Format&, const Indent&, const Type&, const Name&, const Value& value) {
        if constexpr (!std::is_pointer_v<Value>) {
            whole &= is_whole(value);
        } else if constexpr (!Generated<Value>) {
            whole &= is_whole(*value);
        }
    }
};

template <class T, class... Part>
bool has_whole_parts(const T& value, Types<Part...>) {
    const auto is_whole_at = [&]<std::size_t Index>() -> bool {
        if constexpr (Of<T, Family::variant>) {
            const auto* held = get_if<Index>(&value);
            return held == nullptr || is_whole(*held);
        } else {
            return is_whole(get<Index>(value));
        }
    };
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return (true & ... & is_whole_at.template operator()<Index>()) != 0;
    }(std::index_sequence_for<Part...>{});
}

template <class T>
bool is_whole(const T& value) {
    if constexpr (Generated<T> || Token<T> || Of<T, Family::text>) {
        return true;
    } else if constexpr (std::is_scalar_v<T> || Scalar<T>::value) {
        constexpr std::size_t size = std::is_same_v<T, long double> && __LDBL_MANT_DIG__ == 64 ? 10 : sizeof(T);
        if (!is_initialised(&value, size)) return false;
        // The read is what tests a bool or an enum.
        [[maybe_unused]] const T copy = value;
        return true;
    } else if constexpr (std::is_array_v<T>) {
        return are_whole(value, std::extent_v<T>);
    } else if constexpr (std::is_union_v<T>) {
        return is_initialised(&value, sizeof value);
    } else if constexpr (Of<T, Family::optional, Family::owner>) {
        return !value || is_whole(*value);
    } else if constexpr (Of<T, Family::variant>) {
        return !value.valueless_by_exception() && has_whole_parts(value, typename Library<T>::Arguments{});
    } else if constexpr (Of<T, Family::product>) {
        return has_whole_parts(value, typename Library<T>::Arguments{});
    } else if constexpr (!Of<T, Family::none>) {
        bool whole = true;
        // The library cannot take a scalar in without reading it.
        if constexpr (!std::is_scalar_v<typename T::value_type>) {
            for (const auto& element : value) whole &= is_whole(element);
        }
        return whole;
    } else {
        static_assert(std::is_aggregate_v<T>, "any<T>() cannot make this type; write an assay::Generator for it");
        MemberVisitor visitor;
        __builtin_dump_struct(__builtin_addressof(value), visitor);
        return visitor.whole;
    }
}

} // namespace assay::detail
