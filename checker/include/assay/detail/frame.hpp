// The memory that a function or a loop may change.
#pragma once

#include <assay/detail/wholeness.hpp>

#include <cstdlib>
#include <new>
#include <span>

namespace assay::detail {

// What a function may expect of a place in its frame, and what it leaves there.
enum class Content { whole, made_whole, unknown };

// What is done with each place of a frame.
enum class Deed {
    // Lets the code that is being proved change it.
    allow,
    // Before a function: takes away what the function may not read, or supplies it in place of the caller.
    blank,
    supply,
    // Requires a value that the next two can give.
    test,
    // Gives it any value that a function, or the rounds of a loop, can leave.
    renew,
    vary,
    // After a round: `test`, for what is not varied word by word.
    settle,
    // Frees it, or not.
    release,
};

class Frame {
public:
    // It may be written. So may all that it owns, which may be freed too.
    template <class T>
    void writes(T& place) {
        add_places<Content::whole>(place);
    }
    template <class T, std::size_t Extent>
    void writes(std::span<T, Extent> places) {
        writes(places.data(), places.size());
    }
    template <class T>
    void writes(T* start, std::size_t count) {
        add(start, count, change<T, Content::whole>);
    }

    void apply(Deed deed) const {
        for (std::size_t index = 0; index < size_; ++index)
            entries_[index].act(entries_[index].start, entries_[index].count, deed);
    }

protected:
    using Act = void(void*, std::size_t, Deed);

    void add(const volatile void* start, std::size_t count, Act* act) {
        if (is_closed_) return;
        depend_on(size_ < entries_.size(), "a frame has more than 16 entries; name a whole struct or array instead");
        entries_[size_++] = {const_cast<void*>(start), count, act};
    }

    template <Content Has, class T>
    void add_places(T& place) {
        if constexpr (std::is_array_v<T>) {
            using Element = std::remove_all_extents_t<T>;
            add(&place, sizeof place / sizeof(Element), change<Element, Has>);
        } else if constexpr (is_plain_array<T>) {
            add(place.data(), place.size(), change<typename T::value_type, Has>);
        } else {
            add(__builtin_addressof(place), 1, change<T, Has>);
        }
    }

    template <class T, Content Has>
    static void change(void* untyped, std::size_t count, Deed deed) {
        static_assert(!std::is_const_v<T>, "a frame cannot hold a constant");
        static_assert(Has == Content::whole || std::is_trivially_copyable_v<T>,
                      "only plain data can start uninitialised");
        T* const start = static_cast<T*>(untyped);
        if (count == 0) return;
        switch (deed) {
        case Deed::allow: return permit(start, count * sizeof(T), owns<T> ? Permit::write_and_own : Permit::write);
        case Deed::blank:
            if (Has != Content::whole) make_uninitialised(start, count * sizeof(T));
            return;
        case Deed::supply:
            if (Has != Content::whole) renew(start, count);
            return;
        case Deed::test:
            if constexpr (Has != Content::unknown && (Makeable<T> || std::is_pointer_v<T>)) {
                // A function may have been allowed to delete it.
                depend_on(!can_read(start, count) || are_whole(start, count),
                          "something in the frame is not wholly initialised");
            }
            return;
        case Deed::renew:
            if (Has == Content::unknown) return blur(start, count * (sizeof(T) / word_of<T>), word_of<T>);
            return renew(start, count);
        case Deed::vary:
            if constexpr (Word<T> || !Makeable<T>) {
                return vary(start, count * (sizeof(T) / word_of<T>), word_of<T>, stride_of<T>());
            } else {
                change<T, Content::whole>(start, count, Deed::test);
                return renew(start, count);
            }
        case Deed::settle:
            if constexpr (Makeable<T> && !Word<T>) change<T, Content::whole>(start, count, Deed::test);
            return;
        case Deed::release: return;
        }
    }

    template <class T>
    static void renew(T* start, std::size_t count) {
        static_assert(Makeable<T> || std::is_trivially_copyable_v<T>,
                      "a frame holds a type that any<T>() cannot make; write an assay::Generator for it");
        if constexpr (Word<T>) {
            fill_with_any(start, count);
        } else if constexpr (std::is_pointer_v<T> && !Generated<T>) {
            input_words(start, count, sizeof(T), false);
        } else if constexpr (!Makeable<T>) {
            depend_on(false, "a contract writes a type that any<T>() cannot make; write an assay::Generator for it");
        } else {
            if constexpr (owns<T>) {
                discard(start, count * sizeof(T), [](void* first, std::size_t size) {
                    for (std::size_t index = 0; index < size / sizeof(T); ++index) static_cast<T*>(first)[index].~T();
                });
            }
            for (std::size_t index = 0; index < count; ++index) new (start + index) T(any<T>());
        }
    }

    // From now on, clauses add nothing.
    void close() { is_closed_ = true; }

private:
    template <class T>
    static constexpr bool owns = !std::is_trivially_copyable_v<T>;
    template <class T>
    static constexpr std::size_t word_of = Word<T>                      ? sizeof(T)
                                           : alignof(T) < sizeof(void*) ? alignof(T)
                                                                        : sizeof(void*);

    // A pointer or an iterator moves by multiples of this.
    template <class T>
    static constexpr std::size_t stride_of() {
        if constexpr (sizeof(T) == sizeof(void*) && requires(T place) { sizeof *place; }) {
            return alignof(decltype(*std::declval<T>()));
        } else {
            return 1;
        }
    }

    struct Entry {
        void* start;
        std::size_t count;
        Act* act;
    };

    std::array<Entry, 16> entries_;
    std::size_t size_ = 0;
    bool is_closed_ = false;
};

// What must fall at each recursive call or each round, and never below zero.
struct Measure {
    using Number = _BitInt(128);

    bool is_given = false;
    Number value = 0;

    [[nodiscard]] bool falls_to(const Measure& next) const {
        return is_given && next.is_given && value >= 0 && next.value < value;
    }
};

} // namespace assay::detail
