// Between Python's values and the C library's. Nothing is rounded or cut down on the way.
#pragma once

#include <aliquot/aliquot.h>
#include <pybind11/pybind11.h>

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace aliquot::python {

namespace py = pybind11;

[[noreturn]] inline void throw_error(PyObject* type, const py::handle& value) {
    PyErr_SetObject(type, value.ptr());
    throw py::error_already_set();
}

[[noreturn]] inline void refuse(aliquot_status status, const std::string& place) {
    const py::object type = py::module_::import("aliquot._native").attr("SplitError");
    const py::object error = type((place.empty() ? "" : place + ": ") + aliquot_describe(status));
    error.attr("status") = status;
    throw_error(type.ptr(), error);
}

inline void require_ok(aliquot_status status) {
    if (status != ALIQUOT_OK) {
        refuse(status, "");
    }
}

// Takes all that has __index__, such as NumPy's integers, but no bool.
inline py::int_ to_integer(py::handle value, const char* what, const char* advice = "") {
    if (PyBool_Check(value.ptr()) || PyIndex_Check(value.ptr()) == 0) {
        throw py::type_error(py::str("{} must be an int, not the {} {!r}{}")
                                 .format(what, py::type::handle_of(value).attr("__name__"), value, advice));
    }
    PyObject* const integer = PyNumber_Index(value.ptr());
    if (integer == nullptr) {
        throw py::error_already_set();
    }
    return py::reinterpret_steal<py::int_>(integer);
}

template <class Unsigned>
Unsigned to_unsigned(py::handle value, const char* what) {
    const py::int_ integer = to_integer(value, what);
    constexpr Unsigned greatest = std::numeric_limits<Unsigned>::max();
    if (integer < py::int_(0) || integer > py::int_(greatest)) {
        throw py::value_error(py::str("{} is {}; it must be from 0 to {}").format(what, integer, greatest));
    }
    return integer.cast<Unsigned>();
}

// A dict would give its keys, and a set an order of its own.
inline py::iterable in_order(py::iterable values) {
    if (PyDict_Check(values.ptr()) || PyAnySet_Check(values.ptr())) {
        throw py::type_error("give a number for each recipient, in order, such as a list or a dict's values()");
    }
    return values;
}

inline aliquot_rule to_rule(const std::string& name) {
    std::string known;
    for (aliquot_rule rule = 0; aliquot_rule_name(rule) != nullptr; ++rule) {
        if (name == aliquot_rule_name(rule)) {
            return rule;
        }
        known.append(known.empty() ? "" : ", ").append(aliquot_rule_name(rule));
    }
    throw py::value_error(py::str("{!r} is not a rule; use one of {}").format(name, known));
}

// The amounts of one call: ints of minor units if `places` is None, and otherwise Decimals.
class Money {
public:
    explicit Money(py::handle places) : places_(places) {}

    [[nodiscard]] py::int_ minor_units(py::handle amount) const {
        return places_.is_none() ? to_integer(amount, "an amount", "; give minor units, or a Decimal with places")
                                 : py::int_(terms().to_minor_units(amount, places_));
    }

    [[nodiscard]] aliquot_wide read(py::handle amount) const {
        const py::int_ integer = minor_units(amount);
        int overflow = 0;
        const std::int64_t narrow = PyLong_AsLongLongAndOverflow(integer.ptr(), &overflow);
        const std::int64_t high =
            overflow == 0 ? narrow >> 63 : PyLong_AsLongLongAndOverflow((integer >> py::int_(64)).ptr(), &overflow);
        if (overflow != 0) {
            throw_error(PyExc_OverflowError, py::str("an amount is outside the range -2**127 to 2**127 - 1"));
        }
        return {PyLong_AsUnsignedLongLongMask(integer.ptr()), high};
    }

    [[nodiscard]] py::object write(aliquot_wide amount) const {
        const auto narrow = static_cast<std::int64_t>(amount.low);
        py::object integer = amount.high == narrow >> 63 ? py::object(py::int_(narrow))
                                                         : py::int_(amount.high) << py::int_(64) | py::int_(amount.low);
        return places_.is_none() ? std::move(integer) : terms().scale(integer, -places_.cast<int>());
    }

    [[nodiscard]] py::list write(std::span<const aliquot_wide> amounts) const {
        py::list list(amounts.size());
        for (Py_ssize_t index = 0; const aliquot_wide& amount : amounts) {
            PyList_SET_ITEM(list.ptr(), index++, write(amount).release().ptr());
        }
        return list;
    }

private:
    struct Terms {
        py::handle to_minor_units;
        py::handle scale;
    };

    // Looked up once, and kept. An import may give up the GIL, so it must not run under a static's lock.
    static const Terms& terms() {
        static Terms found;
        if (!found.scale) {
            const auto module = py::module_::import("aliquot._terms");
            found = {py::object(module.attr("to_minor_units")).release(), py::object(module.attr("scale")).release()};
        }
        return found;
    }

    py::handle places_;
};

// Room for the parts of one call. A short list needs no allocation.
class Parts {
public:
    explicit Parts(std::size_t count)
        : many_(count > few_.size() ? count : 0), parts_(many_.empty() ? few_.data() : many_.data(), count) {}
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;

    [[nodiscard]] std::span<aliquot_wide> span() const { return parts_; }
    [[nodiscard]] aliquot_wide* data() const { return parts_.data(); }
    [[nodiscard]] std::size_t size() const { return parts_.size(); }

private:
    std::array<aliquot_wide, 64> few_;
    std::vector<aliquot_wide> many_;
    std::span<aliquot_wide> parts_;
};

// The memory of an object that has it as contiguous int64. The object cannot be resized while this lives.
class Int64Buffer {
public:
    Int64Buffer(py::handle object, const char* what, bool writable) {
        if (PyObject_CheckBuffer(object.ptr()) == 0) {
            throw py::type_error(
                py::str("{} must be a buffer of int64, such as a NumPy array or an array('q'), not a {}")
                    .format(what, py::type::handle_of(object).attr("__name__")));
        }
        if (PyObject_GetBuffer(object.ptr(), &view_, writable ? PyBUF_RECORDS : PyBUF_RECORDS_RO) != 0) {
            throw py::error_already_set();
        }
        held_.reset(&view_);
        const std::string_view format = view_.format;
        const std::string_view code = format.substr(format.find_first_of("@=<") == 0 ? 1 : 0);
        if (view_.itemsize != sizeof(std::int64_t) || (code != "q" && code != "l")) {
            throw py::type_error(py::str("{} must hold int64, not the format {!r}").format(what, format));
        }
        if (PyBuffer_IsContiguous(&view_, 'C') == 0) {
            throw py::value_error(py::str("{} must be contiguous, as numpy.ascontiguousarray makes it").format(what));
        }
    }
    Int64Buffer(const Int64Buffer&) = delete;
    Int64Buffer& operator=(const Int64Buffer&) = delete;

    [[nodiscard]] std::int64_t* data() const { return static_cast<std::int64_t*>(view_.buf); }
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(view_.len) / sizeof(std::int64_t); }
    [[nodiscard]] std::span<const Py_ssize_t> shape() const { return {view_.shape, view_.shape + view_.ndim}; }

private:
    Py_buffer view_{};
    std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> held_{nullptr, PyBuffer_Release};
};

} // namespace aliquot::python
