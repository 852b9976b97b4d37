// The memory of a batch's result.
#pragma once

#include <pybind11/pybind11.h>

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>

namespace aliquot::python {

namespace py = pybind11;

// A table of int64 that Python sees as a buffer. A bytearray would do, but it starts inside a cache line, which slows
// every vector store, and a large one takes longer to fault in, page by page, than to fill.
class Rows {
public:
    // The numbers are not set.
    Rows(std::size_t count, std::size_t length) {
        Py_ssize_t bytes = 0;
        if (__builtin_mul_overflow(count, length * sizeof(std::int64_t), &bytes)) {
            throw std::bad_alloc();
        }
        owner_ = py::reinterpret_steal<py::object>(PyType_GenericAlloc(type(), 0));
        if (!owner_) {
            throw py::error_already_set();
        }
        Object& object = *reinterpret_cast<Object*>(owner_.ptr());
        object.shape[0] = static_cast<Py_ssize_t>(count);
        object.shape[1] = static_cast<Py_ssize_t>(length);
        object.strides[0] = object.shape[1] * item_bytes;
        object.strides[1] = item_bytes;
        allocate(object, static_cast<std::size_t>(bytes));
        numbers_ = {static_cast<std::int64_t*>(object.start), count * length};
    }

    [[nodiscard]] std::span<std::int64_t> numbers() const { return numbers_; }
    [[nodiscard]] py::memoryview view() const { return owner_; }

private:
    static constexpr Py_ssize_t item_bytes = sizeof(std::int64_t);
    static constexpr std::size_t cache_line = 64;
    static constexpr std::size_t huge_page = std::size_t{2} << 20;

    struct Object {
        PyObject head;
        void* block;
        void* start;
        Py_ssize_t shape[2];
        Py_ssize_t strides[2];
    };

    // By malloc, which reuses a freed block of the same size where aligned_alloc does not.
    static void allocate(Object& object, std::size_t bytes) {
        const std::size_t alignment = bytes < 2 * huge_page ? cache_line : huge_page;
        std::size_t room = bytes + alignment;
        object.start = object.block = std::malloc(room);
        if (object.block == nullptr) {
            throw std::bad_alloc();
        }
        std::align(alignment, bytes, object.start, room);
#ifdef MADV_HUGEPAGE
        if (alignment == huge_page) {
            madvise(object.start, bytes, MADV_HUGEPAGE); // Only advice, so a refusal does not matter.
        }
#endif
    }

    static int get_buffer(PyObject* self, Py_buffer* view, int flags) {
        Object& object = *reinterpret_cast<Object*>(self);
        if (PyBuffer_FillInfo(view, self, object.start, object.shape[0] * object.strides[0], 0, flags) != 0) {
            return -1;
        }
        if ((flags & PyBUF_RECORDS_RO) == PyBUF_RECORDS_RO) {
            static char format[] = "q";
            // An empty batch gives one dimension of no length.
            const int skipped = object.shape[1] == 0 ? 1 : 0;
            view->format = format;
            view->itemsize = item_bytes;
            view->ndim = 2 - skipped;
            view->shape = object.shape + skipped;
            view->strides = object.strides + skipped;
        }
        return 0;
    }

    static void destroy(PyObject* self) {
        PyTypeObject* const own_type = Py_TYPE(self);
        std::free(reinterpret_cast<Object*>(self)->block);
        own_type->tp_free(self);
        Py_DECREF(own_type);
    }

    static PyTypeObject* type() {
        static PyType_Slot slots[]{{Py_bf_getbuffer, reinterpret_cast<void*>(get_buffer)},
                                   {Py_tp_dealloc, reinterpret_cast<void*>(destroy)},
                                   {}};
        static PyType_Spec spec{"aliquot._native.Rows", sizeof(Object), 0,
                                Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
        static PyObject* made = nullptr;
        made = made == nullptr ? PyType_FromSpec(&spec) : made;
        if (made == nullptr) {
            throw py::error_already_set();
        }
        return reinterpret_cast<PyTypeObject*>(made);
    }

    py::object owner_;
    std::span<std::int64_t> numbers_;
};

} // namespace aliquot::python
