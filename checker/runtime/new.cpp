// operator new and operator delete.
#include "records.hpp"

#include <memory>
#include <new>

using namespace assay::runtime;
using std::align_val_t;
using std::nothrow_t;
using std::size_t;

namespace {

std::new_handler current_handler = nullptr;

void* allocate_or_throw(size_t size, size_t alignment, Storage storage) {
    while (size >= size_limit) {
        if (current_handler == nullptr) throw std::bad_alloc();
        current_handler();
    }
    return allocate(size, alignment, storage);
}

template <class... Arguments>
void* or_null(void* (*form)(Arguments...), Arguments... arguments) noexcept {
    try {
        return form(arguments...);
    } catch (...) {
        return nullptr;
    }
}

} // namespace

// If a program replaces a basic form, the other forms must call the replacement. Otherwise they go straight to the
// checker, which then knows the size and whether it is an array. An alias tells the two cases apart.
extern "C" {

void* __assay_new(size_t size) { return allocate_or_throw(size, default_alignment, Storage::by_new); }

void* __assay_new_aligned(size_t size, align_val_t alignment) {
    return allocate_or_throw(size, size_t(alignment), Storage::by_aligned_new);
}

void __assay_delete(void* pointer) noexcept { release(pointer, Storage::by_new); }

void __assay_delete_aligned(void* pointer, align_val_t) noexcept { release(pointer, Storage::by_aligned_new); }

void __assay_delete_array(void* pointer) noexcept;
void __assay_delete_array_aligned(void* pointer, align_val_t alignment) noexcept;
}

[[gnu::weak, gnu::alias("__assay_new")]] void* operator new(size_t);
[[gnu::weak, gnu::alias("__assay_new_aligned")]] void* operator new(size_t, align_val_t);
[[gnu::weak, gnu::alias("__assay_delete")]] void operator delete(void*) noexcept;
[[gnu::weak, gnu::alias("__assay_delete_aligned")]] void operator delete(void*, align_val_t) noexcept;
[[gnu::weak, gnu::alias("__assay_delete_array")]] void operator delete[](void*) noexcept;
[[gnu::weak, gnu::alias("__assay_delete_array_aligned")]] void operator delete[](void*, align_val_t) noexcept;

namespace {

template <class Function>
bool is_replaced(Function* ours, Function* linked) noexcept {
    return ours != linked;
}

bool basic_forms_are_replaced() noexcept {
    return is_replaced(__assay_new, operator new) || is_replaced(__assay_delete, operator delete);
}

bool aligned_forms_are_replaced() noexcept {
    return is_replaced(__assay_new_aligned, operator new) || is_replaced(__assay_delete_aligned, operator delete);
}

} // namespace

void* operator new[](size_t size) {
    if (basic_forms_are_replaced()) return operator new(size);
    return allocate_or_throw(size, default_alignment, Storage::by_new_array);
}

void* operator new[](size_t size, align_val_t alignment) {
    if (aligned_forms_are_replaced()) return operator new(size, alignment);
    return allocate_or_throw(size, size_t(alignment), Storage::by_aligned_new_array);
}

void __assay_delete_array(void* pointer) noexcept {
    if (basic_forms_are_replaced()) return operator delete(pointer);
    release(pointer, Storage::by_new_array);
}

void __assay_delete_array_aligned(void* pointer, align_val_t alignment) noexcept {
    if (aligned_forms_are_replaced()) return operator delete(pointer, alignment);
    release(pointer, Storage::by_aligned_new_array);
}

void operator delete(void* pointer, size_t size) noexcept {
    if (basic_forms_are_replaced()) return operator delete(pointer);
    release(pointer, Storage::by_new, size);
}

void operator delete(void* pointer, size_t size, align_val_t alignment) noexcept {
    if (aligned_forms_are_replaced()) return operator delete(pointer, alignment);
    release(pointer, Storage::by_aligned_new, size);
}

void operator delete[](void* pointer, size_t size) noexcept {
    if (basic_forms_are_replaced() || is_replaced(__assay_delete_array, operator delete[])) {
        return operator delete[](pointer);
    }
    release(pointer, Storage::by_new_array, size);
}

void operator delete[](void* pointer, size_t size, align_val_t alignment) noexcept {
    if (aligned_forms_are_replaced() || is_replaced(__assay_delete_array_aligned, operator delete[])) {
        return operator delete[](pointer, alignment);
    }
    release(pointer, Storage::by_aligned_new_array, size);
}

void* operator new(size_t size, const nothrow_t&) noexcept { return or_null<size_t>(operator new, size); }

void* operator new[](size_t size, const nothrow_t&) noexcept { return or_null<size_t>(operator new[], size); }

void* operator new(size_t size, align_val_t alignment, const nothrow_t&) noexcept {
    return or_null<size_t, align_val_t>(operator new, size, alignment);
}

void* operator new[](size_t size, align_val_t alignment, const nothrow_t&) noexcept {
    return or_null<size_t, align_val_t>(operator new[], size, alignment);
}

void operator delete(void* pointer, const nothrow_t&) noexcept { operator delete(pointer); }

void operator delete[](void* pointer, const nothrow_t&) noexcept { operator delete[](pointer); }

void operator delete(void* pointer, align_val_t alignment, const nothrow_t&) noexcept {
    operator delete(pointer, alignment);
}

void operator delete[](void* pointer, align_val_t alignment, const nothrow_t&) noexcept {
    operator delete[](pointer, alignment);
}

namespace std {

const nothrow_t nothrow{};

new_handler get_new_handler() noexcept { return current_handler; }

new_handler set_new_handler(new_handler handler) noexcept {
    const new_handler previous = current_handler;
    current_handler = handler;
    return previous;
}

template class allocator<char>;
template class allocator<wchar_t>;

} // namespace std
