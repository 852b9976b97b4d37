// Each C type is laid out as the kernel's is, so that the kernel works in the caller's memory. No compiler may see both
// views of an object that is written: the library is compiled apart, without link-time optimisation, and whatever
// includes its source needs -fno-strict-aliasing.
#pragma once

#include <aliquot/aliquot.h>
#include <aliquot/aliquot.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace aliquot::c {

template <class CType>
struct Counterpart {
    using Type = CType;
};

template <class CType>
using Native = typename Counterpart<CType>::Type;

template <class CType, class Type>
inline constexpr bool same_extent = sizeof(CType) == sizeof(Type) && alignof(CType) == alignof(Type);

template <class CFee, class Part>
struct FeeCounterpart {
    using Type = Fee<Part>;
    static_assert(same_extent<CFee, Type> && offsetof(CFee, fixed) == offsetof(Type, fixed) &&
                  offsetof(CFee, basis_points) == offsetof(Type, basis_points) &&
                  offsetof(CFee, minimum) == offsetof(Type, minimum) && offsetof(CFee, cap) == offsetof(Type, cap));
};

template <class CNode, class Part>
struct NodeCounterpart {
    using Type = Node<Part>;
    static_assert(same_extent<CNode, Type> && offsetof(CNode, parent) == offsetof(Type, parent) &&
                  offsetof(CNode, takes) == offsetof(Type, takes) &&
                  offsetof(CNode, weight) == offsetof(Type, weight) && offsetof(CNode, fee) == offsetof(Type, fee) &&
                  offsetof(CNode, rule) == offsetof(Type, rule) && offsetof(CNode, step) == offsetof(Type, step));
    static_assert(sizeof(Rule) == 1 && sizeof(Takes) == 1 && static_cast<int>(Takes::fee) == ALIQUOT_TAKES_FEE);
};

template <>
struct Counterpart<aliquot_fee> : FeeCounterpart<aliquot_fee, std::int64_t> {};
template <>
struct Counterpart<aliquot_node> : NodeCounterpart<aliquot_node, std::int64_t> {};

#ifdef __SIZEOF_INT128__
template <>
struct Counterpart<aliquot_wide> {
    using Type = Amount;
    static_assert(same_extent<aliquot_wide, Type> && std::endian::native == std::endian::little);
};
template <>
struct Counterpart<aliquot_fee_wide> : FeeCounterpart<aliquot_fee_wide, Amount> {};
template <>
struct Counterpart<aliquot_node_wide> : NodeCounterpart<aliquot_node_wide, Amount> {};
#endif

template <class CType>
Native<CType>* native(CType* pointer) noexcept {
    return reinterpret_cast<Native<CType>*>(pointer);
}

template <class CType>
const Native<CType>* native(const CType* pointer) noexcept {
    return reinterpret_cast<const Native<CType>*>(pointer);
}

template <class CType>
Native<CType> value_of(CType value) noexcept {
    return std::bit_cast<Native<CType>>(value);
}

// What the caller's opaque bytes hold. The first word tells which, and is unlikely to be there by chance. It
// is small enough to be an instruction's operand.
enum class Holds : std::uint64_t { plan = 0x616c71'01, view, tree, wide_tree };

inline Holds tag_of(const void* opaque) noexcept {
    Holds tag{};
    __builtin_memcpy(&tag, opaque, sizeof tag);
    return tag;
}

struct HeldPlan {
    Holds holds;
    Plan engine;
};

struct HeldView {
    Holds holds;
    WeightsView engine;
    const std::uint64_t* weights;
};

template <class Part>
struct HeldTree {
    static constexpr Holds tag = std::is_same_v<Part, std::int64_t> ? Holds::tree : Holds::wide_tree;
    Holds holds;
    Tree<Part> engine;
};

template <class Held, class Opaque>
const Held& held(const Opaque* opaque) noexcept {
    static_assert(sizeof(Held) <= sizeof(Opaque) && alignof(Held) <= alignof(Opaque));
    static_assert(std::is_trivially_copyable_v<Held>);
    return *reinterpret_cast<const Held*>(opaque);
}

} // namespace aliquot::c
