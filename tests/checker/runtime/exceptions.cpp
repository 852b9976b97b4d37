// Which handler is taken, when exceptions die, and what the standard ones say.
#include "observe.hpp"

#include <exception>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <vector>

namespace {

struct Noisy {
    explicit Noisy(int id) : id(id) { observe(1, id); }
    Noisy(const Noisy& other) : id(other.id + 100) { observe(2, id); }
    virtual ~Noisy() { observe(3, id, std::uncaught_exceptions()); }
    int id;
};
struct Padding {
    virtual ~Padding() = default;
    int member = 0;
    void method() {}
};
struct Derived : Padding, Noisy {
    using Noisy::Noisy;
};
enum class Colour { red };

template <class Handler, class Thrown>
bool catches(Thrown value) {
    try {
        throw value;
    } catch (Handler) {
        return true;
    } catch (...) {
        return false;
    }
}

template <class... Types>
struct Matrix {
    template <class Thrown>
    static void row() {
        observe(catches<Types>(Thrown{})...);
    }
    static void all() { (row<Types>(), ...); }
};

void observe_conversions() {
    Matrix<int, long, Colour, std::nullptr_t, int*, const int*, volatile int*, void*, const void*, void (*)(),
           void (*)() noexcept>::all();
    Matrix<int**, const int**, const int* const*, int* const*, void*, void**, Noisy**, Derived**, Noisy* const*>::all();
    Matrix<std::nullptr_t, int Padding::*, const int Padding::*, int Derived::*, void (Padding::*)(), void*>::all();
    try {
        throw nullptr;
    } catch (int Padding::* member) {
        observe(member == nullptr);
    }
    try {
        throw "text";
    } catch (const char* const& text) {
        observe_text(text);
    }
}

struct CatchesInDestructor {
    ~CatchesInDestructor() {
        try {
            throw Noisy(7);
        } catch (const Noisy&) {
            observe(std::uncaught_exceptions());
        }
    }
};

struct ThrowsInConstructor {
    ThrowsInConstructor() { throw Noisy(8); }
};

void observe_lifetimes() {
    try {
        try {
            const Noisy local(1);
            const CatchesInDestructor other;
            throw Derived(2);
        } catch (Noisy& caught) {
            ++caught.id;
            try {
                throw;
            } catch (Noisy copy) { // NOLINT(misc-throw-by-value-catch-by-reference)
                observe(copy.id);
            }
            throw;
        }
    } catch (const Derived& caught) {
        observe(caught.id, std::uncaught_exceptions());
    } catch (const Noisy&) {
        observe(-1);
    }
    try {
        throw ThrowsInConstructor();
    } catch (const Noisy& caught) {
        observe(caught.id);
    }
}

void observe_pointers() {
    std::exception_ptr kept = std::current_exception();
    observe(kept == nullptr);
    try {
        throw Derived(4);
    } catch (...) {
        kept = std::current_exception();
    }
    for (const std::exception_ptr& pointer : {kept, kept, std::make_exception_ptr(Noisy(5))}) {
        try {
            std::rethrow_exception(pointer);
        } catch (Noisy& caught) {
            observe(++caught.id, std::current_exception() == kept);
        }
    }
    try {
        try {
            throw Noisy(6);
        } catch (...) {
            std::throw_with_nested(std::runtime_error("outer"));
        }
    } catch (const std::exception& outer) {
        try {
            std::rethrow_if_nested(outer);
        } catch (const Noisy& inner) {
            observe(inner.id);
        }
    }
}

void observe_error(void (*action)()) {
    try {
        action();
        observe(-1);
    } catch (const std::exception& error) {
        observe_text(typeid(error).name());
        observe_text(error.what());
    }
}

void observe_standard_errors() {
    observe_error([] { throw std::exception(); });
    observe_error(std::__throw_bad_exception);
    observe_error(std::__throw_bad_alloc);
    observe_error(std::__throw_bad_array_new_length);
    observe_error([] { std::__throw_logic_error(""); });
    observe_error([] { std::__throw_domain_error("domain"); });
    observe_error([] { std::__throw_range_error("range"); });
    observe_error([] { std::__throw_overflow_error("over"); });
    observe_error([] { throw std::underflow_error(std::string("a text too long to be held in place")); });
    observe_error([] { observe(std::vector<int>(3).at(-1)); });
    observe_error([] { (void)std::string("abc").substr(10); });
    observe_error([] { std::vector<int>().reserve(-1); });
    observe_error([] { std::stoi("x"); });
    observe_error([] { std::stoi("99999999999"); });
    observe_error([] { std::function<void()>{}(); });
    observe_error([] { const std::shared_ptr<int> owner{std::weak_ptr<int>()}; });
    observe_error([] {
        Padding padding;
        (void)dynamic_cast<Derived&>(padding);
    });
    observe_error([] {
        const Padding* nothing = nullptr;
        observe_text(typeid(*nothing).name());
    });

    std::runtime_error first("first");
    std::runtime_error second = first;
    observe(first.what() == second.what());
    second = std::runtime_error("second");
    first = second;
    const std::runtime_error third = std::move(second);
    observe_text(first.what());
    observe_text(second.what()); // NOLINT(bugprone-use-after-move)
    observe_text(third.what());
}

void observe_static_local() {
    for (int attempt = 0; attempt < 3; ++attempt) {
        try {
            static const int value = attempt == 0 ? throw 0 : attempt;
            observe(value);
        } catch (int) {
            observe(-1);
        }
    }
}

} // namespace

void exercise() {
    observe_conversions();
    observe_lifetimes();
    observe_pointers();
    observe_standard_errors();
    observe_static_local();
}
