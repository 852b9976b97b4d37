// A value, or the reason that there is none.
#pragma once

#include <aliquot/status.hpp>

#include <type_traits>
#include <utility>

namespace aliquot {

// `*` and `->` trap on a failed result, in every build mode.
template <class T>
class [[nodiscard]] Result {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    constexpr Result(const T& value) noexcept : stored(value), status_(Status::ok) {}

    // Holds what `make` returns, without copying it. Only a status of ok lets it be seen.
    template <class Make>
    [[gnu::always_inline]] constexpr Result(std::in_place_t, const Make& make, Status status = Status::ok) noexcept
        : stored(make()), status_(status) {}

    // Traps on Status::ok, which would promise a value.
    constexpr Result(Status failure) noexcept : nothing(), status_(failure) { require(failure != Status::ok); }

    [[nodiscard]] constexpr explicit operator bool() const noexcept { return status_ == Status::ok; }
    constexpr Status status() const noexcept { return status_; }

    [[nodiscard]] constexpr const T& operator*() const& noexcept {
        require(status_ == Status::ok);
        return stored;
    }

    // A copy, so that a reference bound to the value of a temporary does not dangle.
    [[nodiscard]] constexpr T operator*() const&& noexcept { return **this; }

    [[nodiscard]] constexpr const T* operator->() const noexcept { return &**this; }

private:
    static constexpr void require(bool condition) noexcept {
        if (!condition) {
            __builtin_trap();
        }
    }

    union {
        char nothing;
        T stored;
    };
    Status status_;
};

} // namespace aliquot
