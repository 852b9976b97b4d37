// A function's result and parameters. A member function's object is its first parameter, as it is in the ABI.
#pragma once

#include <assay/detail/type_names.hpp>

#include <array>
#include <type_traits>

namespace assay::detail {

template <class R, class... P>
struct SignatureOf {
    using Result = R;
    using Parameters = Types<P...>;
};

template <class Pointer>
struct Signature;
template <class R, class... P, bool Quiet>
struct Signature<R (*)(P...) noexcept(Quiet)> : SignatureOf<R, P...> {};
template <class R, class... P, bool Quiet>
struct Signature<R (*)(P..., ...) noexcept(Quiet)> : SignatureOf<R, P...> {
    static constexpr bool is_variadic = true;
};
template <class R, class Object, class... P, bool Quiet>
struct Signature<R (Object::*)(P...) noexcept(Quiet)> : SignatureOf<R, Object&, P...> {};
template <class R, class Object, class... P, bool Quiet>
struct Signature<R (Object::*)(P...) const noexcept(Quiet)> : SignatureOf<R, const Object&, P...> {};
template <class R, class Object, class... P, bool Quiet>
struct Signature<R (Object::*)(P...) & noexcept(Quiet)> : SignatureOf<R, Object&, P...> {};
template <class R, class Object, class... P, bool Quiet>
struct Signature<R (Object::*)(P...) const & noexcept(Quiet)> : SignatureOf<R, const Object&, P...> {};
template <class R, class Object, class... P, bool Quiet>
struct Signature<R (Object::*)(P...) && noexcept(Quiet)> : SignatureOf<R, Object&&, P...> {};

template <auto Function>
using SignatureAt = Signature<std::remove_const_t<decltype(Function)>>;

// For a virtual function this is a small number, which the checker refuses.
template <class Pointer>
const void* code_of(Pointer function) {
    return __builtin_bit_cast(std::array<const void*, sizeof function / sizeof(void*)>, function).front();
}

} // namespace assay::detail
