// Every list of arguments that a contract is proved for, and the test that a caller's arguments are among those.
#pragma once

#include <assay/detail/signature.hpp>
#include <assay/detail/wholeness.hpp>

#include <new>
#include <span>
#include <string_view>
#include <vector>

namespace assay::detail {

enum class Passing {
    value,
    reference,
    // Null, or to one object.
    pointer,
    // A pointer to integers: null, or to any number of them.
    array,
    // A span or a string_view.
    view,
};

template <class T>
struct View : std::false_type {};
template <class T, std::size_t Extent>
struct View<std::span<T, Extent>> : std::true_type {
    static constexpr std::size_t extent = Extent;
};
template <class T>
struct View<std::basic_string_view<T>> : std::true_type {
    static constexpr std::size_t extent = std::dynamic_extent;
};

template <class P>
struct Parameter {
    using Plain = std::remove_cvref_t<P>;
    using Pointee = std::remove_cv_t<std::remove_pointer_t<Plain>>;

    static constexpr bool is_changeable = std::is_lvalue_reference_v<P> && !std::is_const_v<std::remove_reference_t<P>>;
    static constexpr Passing passing = [] {
        if (View<Plain>::value && !is_changeable) return Passing::view;
        if (std::is_reference_v<P>) return Passing::reference;
        if (!std::is_pointer_v<P> || Generated<Plain>) return Passing::value;
        return Word<Pointee> || std::is_void_v<Pointee> ? Passing::array : Passing::pointer;
    }();

    static auto element() {
        if constexpr (passing == Passing::view) {
            return std::type_identity<typename Plain::value_type>{};
        } else if constexpr (passing == Passing::value || passing == Passing::reference) {
            return std::type_identity<Plain>{};
        } else {
            return std::type_identity<std::conditional_t<std::is_void_v<Pointee>, unsigned char, Pointee>>{};
        }
    }
    // What it is, or leads to.
    using Element = typename decltype(element())::type;

    static_assert(passing == Passing::value || !std::is_polymorphic_v<Element> || std::is_final_v<Element>,
                  "this argument could be of any derived class, and no proof covers those");
};

// One argument and the memory that it leads to.
template <std::size_t Index, class P>
class Argument {
    using Plain = typename Parameter<P>::Plain;

public:
    using Element = typename Parameter<P>::Element;
    static constexpr Passing passing = Parameter<P>::passing;
    static constexpr bool is_sequence = passing == Passing::array || passing == Passing::view;

    Argument() = default;
    Argument(const Argument&) = delete;
    ~Argument() {
        if constexpr (!is_sequence) {
            // The function may have been allowed to delete it.
            if (can_write(own_.data())) reinterpret_cast<Stored*>(own_.data())->~Stored();
        }
    }

    template <class... Other>
    void make(const void* function, const Other&... others) {
        function_ = function;
        make_own();
        Element* start = own_.data();
        std::size_t room = own_.size();
        if constexpr (passing != Passing::value) {
            if constexpr (is_sequence && (0 + ... + may_share<Other>) > 1) {
                // What lies before it and after it is there for the others to overlap.
                choose_part(start, room, own_, ".offset");
            }
            (share(start, room, others), ...);
        }
        if constexpr (passing == Passing::view) {
            make_view(start, room, (0 + ... + may_share<Other>) > 1);
        } else if constexpr (passing == Passing::array || passing == Passing::pointer) {
            held_ = choose<bool>(" is null") ? nullptr : start;
        } else {
            held_ = start;
        }
    }

    auto& get() {
        if constexpr (passing == Passing::view) {
            return held_.view;
        } else if constexpr (passing == Passing::array || passing == Passing::pointer) {
            return held_;
        } else {
            return *held_;
        }
    }

private:
    template <std::size_t, class>
    friend class Argument;

    // A C array is made as a std::array.
    using Stored = typename Returned<Element>::Type;

    template <class Other>
    static constexpr bool may_share =
        Other::passing != Passing::value && std::is_same_v<typename Other::Element, Element>;

    template <class T>
    T choose(const char* suffix) {
        name_input(function_, Index, suffix);
        return any<T>();
    }

    void make_own() {
        if constexpr (!is_sequence) {
            void* storage = lasting_storage(sizeof(Element), alignof(Element));
            name_input(function_, Index, "");
            own_ = {reinterpret_cast<Element*>(new (storage) Stored(any<Element>())), 1};
        } else if constexpr (Word<Element>) {
            const auto length = choose<std::size_t>(".length");
            name_input(function_, Index, "");
            own_ = {any_array<Element>(length), length};
        } else if constexpr (View<Plain>::extent != std::dynamic_extent) {
            name_input(function_, Index, "");
            elements_.list.reserve(Plain::extent);
            for (Element& each : any<std::array<Element, Plain::extent>>()) elements_.list.push_back({std::move(each)});
            own_ = {elements_.data(), Plain::extent};
        } else {
            elements_.list = choose<decltype(elements_.list)>("");
            own_ = {elements_.data(), elements_.list.size()};
        }
        is_made_ = true;
    }

    void choose_part(Element*& start, std::size_t& room, std::span<Element> whole, const char* suffix) {
        const auto offset = choose<std::size_t>(suffix);
        suppose(is_sequence ? offset <= whole.size() : offset < whole.size());
        start = whole.data() + offset;
        room = whole.size() - offset;
    }

    template <std::size_t OtherIndex, class OtherP>
    void share(Element*& start, std::size_t& room, const Argument<OtherIndex, OtherP>& other) {
        if constexpr (OtherIndex != Index && may_share<Argument<OtherIndex, OtherP>>) {
            static constexpr char suffix[]{' ', 'i', 's', ' ', 'i', 'n', ' ', '#', char('1' + OtherIndex), '\0'};
            if (!other.is_made_ || !choose<bool>(suffix)) return;
            if constexpr (Argument<OtherIndex, OtherP>::is_sequence) {
                choose_part(start, room, other.own_, ".offset");
            } else {
                start = other.own_.data();
            }
        }
    }

    void share(Element*&, std::size_t&, const auto&) {}

    void make_view(Element* start, std::size_t room, bool may_be_shorter) {
        const std::size_t size = may_be_shorter ? choose<std::size_t>(".size") : room;
        suppose(size <= room && (View<Plain>::extent == std::dynamic_extent || size == View<Plain>::extent));
        new (&held_.view) Plain(size == 0 && choose<bool>(" is null") ? nullptr : start, size);
    }

    // A span of a fixed size has no default value.
    union HeldView {
        HeldView() {}
        Plain view;
    };
    // Each element is wrapped, since a vector packs plain bools.
    struct Elements {
        struct Wrapped {
            Element element;
        };
        std::vector<Wrapped> list;
        Element* data() { return reinterpret_cast<Element*>(list.data()); }
    };
    static auto held() {
        if constexpr (passing == Passing::view) {
            return std::type_identity<HeldView>{};
        } else {
            return std::type_identity<
                std::conditional_t<passing == Passing::array || passing == Passing::pointer, Plain, Element*>>{};
        }
    }

    const void* function_ = nullptr;
    bool is_made_ = false;
    std::span<Element> own_;
    std::conditional_t<is_sequence && !Word<Element>, Elements, bool> elements_{};
    typename decltype(held())::type held_;
};

// An argument that the caller of with_any_arguments supplies.
template <class T>
struct GivenArgument {
    using Element = T;
    static constexpr Passing passing = Passing::value;
    static constexpr bool is_sequence = false;

    T* given = nullptr;
    T& get() { return *given; }
};

template <std::size_t Index, class P, class Given>
using Slot =
    std::conditional_t<std::is_same_v<std::remove_cvref_t<P>, Given>, GivenArgument<Given>, Argument<Index, P>>;

// Calls `use` with arbitrary arguments for the function, as lvalues. The one of type Given is `given` instead.
template <auto Function, class Use, class Given = void>
void with_any_arguments(const Use& use, Given* given = nullptr) {
    [&]<class... P>(Types<P...>) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            struct All : Slot<Index, P, Given>... {
            } all;
            // Sequences come first, so that a single element can lie within any of them.
            for (const bool sequences : {true, false}) {
                [[maybe_unused]] const auto make = [&](auto& argument) {
                    if constexpr (requires { argument.given; }) {
                        argument.given = given;
                    } else if (argument.is_sequence == sequences) {
                        argument.make(code_of(Function), static_cast<const Slot<Index, P, Given>&>(all)...);
                    }
                };
                (make(static_cast<Slot<Index, P, Given>&>(all)), ...);
            }
            use(static_cast<Slot<Index, P, Given>&>(all).get()...);
        }(std::index_sequence_for<P...>{});
    }(typename SignatureAt<Function>::Parameters{});
}

template <class T>
void admit_elements(const T* start, std::size_t count) {
    depend_on(can_read(start, count), "an argument points to no object, which its contract's proof does not cover");
    admit(start, count * sizeof(T), type_name<T>.data(), !std::is_trivially_copyable_v<T> || Generated<T>);
    depend_on(are_whole(start, count), "an argument is not wholly initialised, which its contract's proof assumes");
}

// Requires that with_any_arguments could have given this one.
template <class P, class Given>
void admit_argument(const Given& given) {
    using Element = typename Parameter<P>::Element;
    constexpr Passing passing = Parameter<P>::passing;
    if constexpr (passing == Passing::value || passing == Passing::reference) {
        admit_elements<Element>(__builtin_addressof(given), 1);
    } else if constexpr (passing == Passing::pointer) {
        if (given != nullptr) admit_elements<Element>(given, 1);
    } else {
        const Element* start = nullptr;
        std::size_t count = 0;
        if constexpr (passing == Passing::view) {
            start = given.data();
            count = given.size();
        } else {
            start = static_cast<const Element*>(given);
            count = (claimed_size(start) + sizeof(Element) - 1) / sizeof(Element);
        }
        depend_on(start == nullptr || can_access(start, 0, alignof(Element), false),
                  "an argument points to no object, which its contract's proof does not cover");
        admit_elements(start, count);
    }
}

} // namespace assay::detail
