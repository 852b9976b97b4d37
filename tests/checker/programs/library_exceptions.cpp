// Exceptions, RTTI and static locals, where they depend on inputs or go wrong.
#include <assay/assay.hpp>

#include <exception>
#include <new>
#include <stdexcept>

using assay::any;
using assay::check;

namespace {

struct Shape {
    virtual ~Shape() = default;
};
struct Square : Shape {};
struct Circle : Shape {};

void throw_kind(int kind) {
    if (kind == 1) throw std::out_of_range("one");
    if (kind == 2) throw std::overflow_error("two");
    if (kind == 3) throw 3;
}

int initialised_by_itself(int depth) {
    static const int value = depth == 0 ? 0 : initialised_by_itself(depth - 1);
    return value;
}

} // namespace

// expect: handler_follows_the_thrown_type proved
ASSAY_PROOF(handler_follows_the_thrown_type) {
    const int kind = any<int>();
    try {
        throw_kind(kind);
        check(kind < 1 || kind > 3);
    } catch (const std::logic_error& error) {
        check(kind == 1 && error.what()[0] == 'o');
    } catch (const std::exception& error) {
        check(kind == 2 && error.what()[0] == 't');
    } catch (int value) {
        check(value == kind);
    }
}

// expect: one_type_escapes_the_handlers failed
ASSAY_PROOF(one_type_escapes_the_handlers) {
    try {
        throw_kind(any<int>());
    } catch (const std::exception& error) {
        check(error.what() != nullptr);
    }
}

// expect: message_used_after_its_handler failed
ASSAY_PROOF(message_used_after_its_handler) {
    const char* message = "one";
    try {
        throw_kind(1);
    } catch (const std::exception& error) {
        message = error.what();
    }
    check(*message == 'o');
}

// expect: read_before_an_exception_object failed
ASSAY_PROOF(read_before_an_exception_object) {
    try {
        throw 1;
    } catch (const int& value) {
        [[maybe_unused]] const int before = (&value)[-1];
    }
}

// expect: rethrow_outside_a_handler failed
ASSAY_PROOF(rethrow_outside_a_handler) {
    try {
        throw;
    } catch (...) {
        return;
    }
}

// expect: thrown_pointer_is_changed unsupported
ASSAY_PROOF(thrown_pointer_is_changed) {
    try {
        throw "text";
    } catch (const char*& text) {
        ++text;
    }
}

// expect: dynamic_cast_follows_the_object proved
ASSAY_PROOF(dynamic_cast_follows_the_object) {
    Square square;
    Circle circle;
    const bool is_square = any<bool>();
    Shape* shape = is_square ? static_cast<Shape*>(&square) : &circle;
    check(dynamic_cast<Square*>(shape) == (is_square ? &square : nullptr));
}

// expect: dynamic_cast_of_a_reference_throws failed
ASSAY_PROOF(dynamic_cast_of_a_reference_throws) {
    Circle circle;
    Shape& shape = circle;
    [[maybe_unused]] const auto& square = dynamic_cast<Square&>(shape);
}

// expect: new_throws_for_an_impossible_size proved
ASSAY_PROOF(new_throws_for_an_impossible_size) {
    const auto count = any<std::size_t>();
    try {
        delete[] new int[count];
        check(count < std::size_t{1} << 60);
    } catch (const std::bad_alloc&) {
        check(count >= std::size_t{1} << 60);
    }
}

// expect: static_local_initialised_by_itself failed
ASSAY_PROOF(static_local_initialised_by_itself) { initialised_by_itself(any<bool>() ? 1 : 0); }
