// Throwing, catching and exception_ptr.
#include "primitives.hpp"
#include "records.hpp"
#include "type_info.hpp"

#include <cstddef>
#include <exception>

using namespace assay::runtime;

namespace {

// The object is allocated apart from this, so that its bounds are exact.
struct Exception {
    void* object;
    std::type_info* type;
    void (*destructor)(void*);
    // One for each Throw and each exception_ptr.
    std::size_t references;
    Exception* next_unfinished;
};

// One journey of an exception, from a throw or rethrow to the end of a handler. A landing pad is given this.
struct Throw {
    Exception* exception;
    void* for_handler;
    Throw* outer_caught;
    bool is_pointer;
    // A copy of a thrown pointer, where clang's code for a handler of type `T*&` looks for it.
    void* pointer;
};
static_assert(offsetof(Throw, pointer) == 32, "the size of the ABI's _Unwind_Exception");

// Allocated, and still being constructed.
BOOKKEEPING Exception* unfinished = nullptr;
BOOKKEEPING Throw* in_flight = nullptr;
BOOKKEEPING Throw* innermost_caught = nullptr;
BOOKKEEPING int uncaught_count = 0;

// Nothing sets this, but a contract's proof makes it arbitrary like any other global. That proof starts with no
// exception under way, and a caller may have one.
int has_unknown_caller = 0;

void require_known_caller() noexcept {
    if (has_unknown_caller != 0) unsupported("a contract for a function that asks about its caller's exceptions");
}

Exception* being_handled() noexcept {
    if (innermost_caught != nullptr) return innermost_caught->exception;
    require_known_caller();
    return nullptr;
}

Exception*& link_to_unfinished(void* object) noexcept {
    Exception** link = &unfinished;
    while ((*link)->object != object) link = &(*link)->next_unfinished;
    return *link;
}

Exception* finish(void* object) noexcept {
    Exception*& link = link_to_unfinished(object);
    Exception* exception = link;
    link = exception->next_unfinished;
    return exception;
}

void discard(Exception* exception) noexcept {
    release_block(exception->object);
    release_block(exception);
}

void drop_reference(Exception* exception) {
    if (--exception->references != 0) return;
    if (exception->destructor != nullptr) exception->destructor(exception->object);
    discard(exception);
}

[[noreturn]] void launch(Exception* exception) {
    auto* thrown = new_record<Throw>();
    thrown->exception = exception;
    thrown->is_pointer = exception->type->__is_pointer_p();
    if (thrown->is_pointer) thrown->pointer = *static_cast<void**>(exception->object);
    ++exception->references;
    ++uncaught_count;
    in_flight = thrown;
    unwind(true);
}

} // namespace

extern "C" {

void* __assay_exception_in_flight() noexcept { return in_flight; }

// A null type stands for catch (...).
bool __assay_catches(void* handle, const std::type_info* type) noexcept {
    auto* thrown = static_cast<Throw*>(handle);
    void* object = thrown->is_pointer ? thrown->pointer : thrown->exception->object;
    if (type != nullptr && !handler_matches(*type, *thrown->exception->type, object)) return false;
    thrown->for_handler = object;
    return true;
}

[[noreturn]] void __assay_resume(void* handle) {
    in_flight = static_cast<Throw*>(handle);
    unwind(false);
}

// Never called. Each function with a landing pad names it, and so links what the checker calls there.
void __gxx_personality_v0() {
    __assay_catches(__assay_exception_in_flight(), nullptr);
    __assay_resume(nullptr);
}

void* __cxa_get_exception_ptr(void* handle) noexcept { return static_cast<Throw*>(handle)->for_handler; }

void* __cxa_begin_catch(void* handle) noexcept {
    auto* thrown = static_cast<Throw*>(handle);
    thrown->outer_caught = innermost_caught;
    innermost_caught = thrown;
    --uncaught_count;
    return thrown->for_handler;
}

void __cxa_end_catch() {
    Throw* thrown = innermost_caught;
    Exception* exception = thrown->exception;
    if (thrown->is_pointer && thrown->pointer != *static_cast<void**>(exception->object)) {
        unsupported("a handler that changes a thrown pointer through a reference");
    }
    innermost_caught = thrown->outer_caught;
    release_block(thrown);
    drop_reference(exception);
}

[[noreturn]] void __cxa_throw(void* object, std::type_info* type, void (*destructor)(void*)) {
    __cxxabiv1::__cxa_init_primary_exception(object, type, destructor);
    launch(finish(object));
}

[[noreturn]] void __cxa_rethrow() {
    if (innermost_caught == nullptr) fail("`throw;` is reached while no exception is being handled");
    launch(innermost_caught->exception);
}

std::type_info* __cxa_current_exception_type() noexcept {
    const Exception* exception = being_handled();
    return exception != nullptr ? exception->type : nullptr;
}
}

namespace __cxxabiv1 {

void* __cxa_allocate_exception(std::size_t size) noexcept {
    auto* exception = new_record<Exception>();
    exception->object = allocate_block(size);
    exception->next_unfinished = unfinished;
    unfinished = exception;
    return exception->object;
}

void __cxa_free_exception(void* object) noexcept { discard(finish(object)); }

__cxa_refcounted_exception* __cxa_init_primary_exception(void* object, std::type_info* type,
                                                         void (*destructor)(void*)) noexcept {
    Exception* exception = link_to_unfinished(object);
    exception->type = type;
    exception->destructor = destructor;
    return reinterpret_cast<__cxa_refcounted_exception*>(exception);
}

} // namespace __cxxabiv1

// An exception_ptr points to the Exception, which the headers never look into.
namespace std {

// Only make_exception_ptr calls this.
exception_ptr::exception_ptr(void* object) noexcept : _M_exception_object(finish(object)) { _M_addref(); }

void exception_ptr::_M_addref() noexcept {
    if (_M_exception_object != nullptr) ++static_cast<Exception*>(_M_exception_object)->references;
}

void exception_ptr::_M_release() noexcept {
    if (_M_exception_object != nullptr) drop_reference(static_cast<Exception*>(_M_exception_object));
    _M_exception_object = nullptr;
}

const type_info* exception_ptr::__cxa_exception_type() const noexcept {
    return static_cast<Exception*>(_M_exception_object)->type;
}

exception_ptr current_exception() noexcept {
    exception_ptr current;
    current._M_exception_object = being_handled();
    current._M_addref();
    return current;
}

void rethrow_exception(exception_ptr pointer) { // NOLINT(performance-unnecessary-value-param): the standard's signature
    if (!pointer) fail("rethrow_exception is given a null exception_ptr");
    launch(static_cast<Exception*>(pointer._M_exception_object));
}

int uncaught_exceptions() noexcept {
    require_known_caller();
    return uncaught_count;
}

bool uncaught_exception() noexcept { return uncaught_exceptions() != 0; }

nested_exception::~nested_exception() noexcept = default;

} // namespace std
