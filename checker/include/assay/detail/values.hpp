// Arbitrary values of the language's own types, and the choice of how a type's values are made.
#pragma once

#include <assay/detail/member_labels.hpp>
#include <assay/detail/primitives.hpp>
#include <assay/detail/type_names.hpp>

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace assay {

// For a class with an invariant, specialise this with a `static T make()` that can give each of its values.
template <class T>
struct Generator;

} // namespace assay

namespace assay::detail {

template <class T>
struct Scalar : std::false_type {};

template <unsigned Bits, bool Signed>
struct ScalarOf : std::true_type {
    static constexpr unsigned bits = Bits;
    static constexpr bool is_signed = Signed;
};

template <class T>
    requires std::is_integral_v<T>
#ifdef __SIZEOF_INT128__
             || std::is_same_v<T, __int128_t> || std::is_same_v<T, __uint128_t>
#endif
struct Scalar<T> : ScalarOf<std::is_same_v<T, bool> ? 1 : sizeof(T) * 8, (T(-1) < T(0))> {
};
template <class T>
    requires std::is_floating_point_v<T>
struct Scalar<T> : ScalarOf<sizeof(T) * 8, false> {};
template <unsigned Bits>
struct Scalar<_BitInt(Bits)> : ScalarOf<Bits, true> {};
template <unsigned Bits>
struct Scalar<unsigned _BitInt(Bits)> : ScalarOf<Bits, false> {};

template <class T>
inline constexpr bool is_plain_array = false;
template <class T, std::size_t Size>
inline constexpr bool is_plain_array<std::array<T, Size>> =
    std::is_trivially_default_constructible_v<T> && std::is_move_assignable_v<T>;

template <class T>
T make();

template <class T>
T make_from_library();

template <class T>
concept Generated = requires { Generator<T>::make(); };

// It has only one value, however private its constructors are.
template <class T>
concept Token = std::is_empty_v<T> && std::is_trivially_copyable_v<T>;

template <class T, int Depth>
constexpr bool can_make();

// It initialises one member of an aggregate. A class's own constructor must not take it, as that would leave some of
// the class's values out; so the conversion is private, and hidden from such as optional's.
template <int Depth>
class Member {
    friend class Aggregates;

    template <class T>
        requires(Depth < 0 || can_make<T, Depth>())
    operator T() && {
        if (label_->name != nullptr) punctuate(label_->mark, label_->name);
        return make<T>();
    }
    template <class T>
        requires(Depth >= 0 && !can_make<T, Depth>())
    operator T() && = delete;

    const Label* label_ = nullptr;
};

class Aggregates {
public:
    template <class T, int Depth>
    static constexpr bool can_fill() {
        constexpr auto members = std::make_index_sequence<count<T>()>{};
        return takes<T, Depth>(members) && !has_more<T>(members);
    }

    template <class T>
    static T fill() {
        return fill<T>(std::make_index_sequence<count<T>()>{});
    }

private:
    static constexpr int any_type = -1;

    template <class T, int Depth, std::size_t... Index>
    static constexpr bool takes(std::index_sequence<Index...>) {
        return requires { T{(void(Index), Member<Depth>{})...}; };
    }

    // For a member whose constructor takes anything, no conversion is the better one, and counting stops early.
    template <class T, std::size_t... Index>
    static constexpr bool has_more(std::index_sequence<Index...>) {
        return requires { T{(void(Index), Member<any_type>{})..., {}}; } ||
               requires { T{(void(Index), Member<any_type>{})..., {Member<any_type>{}}}; };
    }

    // The most initialisers that T takes, given that it takes Low. High is zero until an upper limit is known.
    template <class T, std::size_t Low, std::size_t High = 0>
    static constexpr std::size_t most() {
        constexpr std::size_t probe = High == 0 ? 2 * Low + 1 : (Low + High) / 2;
        if constexpr (probe == Low) {
            return Low;
        } else if constexpr (takes<T, any_type>(std::make_index_sequence<probe>{})) {
            return most<T, probe, High>();
        } else {
            return most<T, Low, probe>();
        }
    }

    // A member without a default constructor cannot be left out, so too few initialisers fail too.
    template <class T, std::size_t Least = 0>
    static constexpr std::size_t count() {
        if constexpr (Least == 64 || takes<T, any_type>(std::make_index_sequence<Least>{})) {
            return most<T, Least>();
        } else {
            return count<T, Least + 1>();
        }
    }

    static Member<any_type> labelled(const Label* label) {
        Member<any_type> member;
        member.label_ = label;
        return member;
    }

    template <class T, std::size_t... Index>
    static T fill(std::index_sequence<Index...>) {
        return T{labelled(&labels_of<T, sizeof...(Index)>.each[Index])...};
    }
};

// It looks only so deep, as a type may hold itself. Below that, making it is what fails to compile.
template <class T, int Depth>
constexpr bool can_make() {
    if constexpr (Generated<T> || Scalar<T>::value || std::is_enum_v<T> || std::is_union_v<T> || Token<T> ||
                  Of<T, Family::text> || (Depth == 0 && std::is_class_v<T>)) {
        return true;
    } else if constexpr (is_plain_array<T>) {
        return can_make<typename T::value_type, Depth>();
    } else if constexpr (Of<T, Family::variant, Family::product>) {
        return []<class... Part>(Types<Part...>) {
            return (... && can_make<std::remove_cv_t<Part>, Depth - 1>());
        }(typename Library<T>::Arguments{});
    } else if constexpr (Of<T, Family::owner>) {
        return can_make<std::remove_cv_t<typename T::element_type>, Depth - 1>();
    } else if constexpr (!Of<T, Family::none>) {
        return can_make<std::remove_cv_t<typename T::value_type>, Depth - 1>();
    } else if constexpr (std::is_class_v<T> && std::is_aggregate_v<T>) {
        return Aggregates::can_fill<T, Depth - 1>();
    } else {
        return false;
    }
}

template <class T>
concept Makeable = can_make<T, 4>();

// Shows the inputs that are made during its life as one group.
class Brackets {
public:
    Brackets(char open, char close, const char* name = "") : close_(close) { punctuate(open, name); }
    Brackets(const Brackets&) = delete;
    ~Brackets() { punctuate(close_, ""); }

private:
    char close_;
};

// Only the compiler knows which values an enum without a fixed type may hold. It checks them on this read, and
// here the checker takes that check as a filter.
template <class Enum>
[[clang::annotate("assay.filter")]] Enum read_if_valid(const Enum& stored) {
    return stored;
}

template <class T>
T make() {
    if constexpr (Generated<T>) {
        trust("the generator of ", type_name<T>.data());
        const Brackets brackets('(', ')', type_name<T>.data());
        return Generator<T>::make();
    } else if constexpr (Scalar<T>::value) {
        T value;
        input(&value, sizeof value, Scalar<T>::bits, Scalar<T>::is_signed);
        return value;
    } else if constexpr (std::is_enum_v<T>) {
        using Underlying = Scalar<std::underlying_type_t<T>>;
        T value;
        input(&value, sizeof value, Underlying::bits, Underlying::is_signed);
        return read_if_valid(value);
    } else if constexpr (is_plain_array<T>) {
        const Brackets brackets('{', '}');
        T values;
        for (auto& value : values) value = make<typename T::value_type>();
        return values;
    } else if constexpr (std::is_union_v<T>) {
        return __builtin_bit_cast(T, make<std::array<unsigned char, sizeof(T)>>());
    } else if constexpr (!Of<T, Family::none>) {
        return make_from_library<T>();
    } else if constexpr (Token<T>) {
        punctuate(0, "{}");
        return __builtin_bit_cast(T, std::array<char, sizeof(T)>{});
    } else {
        static_assert(can_make<T, 1>(),
                      "any<T>() cannot make this type, or one of its members; write an assay::Generator");
        const Brackets brackets('{', '}');
        return Aggregates::fill<T>();
    }
}

// A function cannot return a C array.
template <class T>
struct Returned {
    using Type = std::remove_cv_t<T>;
};
template <class T, std::size_t Size>
struct Returned<T[Size]> {
    using Type = std::array<typename Returned<T>::Type, Size>;
};

} // namespace assay::detail
