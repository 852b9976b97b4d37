// The extension module. Each call converts its arguments, makes one call of the C library, and converts the result.
#define ALIQUOT_API // The C library is compiled into this file, and stays private to it.

#include "c/aliquot.cpp" // NOLINT(bugprone-suspicious-include)
#include "convert.hpp"

#include <memory>

namespace aliquot::python {
namespace {

using namespace py::literals;

template <class Unsigned>
std::vector<Unsigned> to_list(const py::iterable& values, const char* what) {
    std::vector<Unsigned> list;
    for (const py::handle value : values) {
        list.push_back(to_unsigned<Unsigned>(value, what));
    }
    return list;
}

class Plan {
public:
    static std::unique_ptr<Plan> from_weights(const py::iterable& weights, const std::string& rule) {
        auto made = std::make_unique<Plan>();
        const auto& list = made->weights_ = to_list<std::uint64_t>(weights, "a weight");
        const auto make =
            list.size() <= ALIQUOT_MAX_COPIED_WEIGHTS ? aliquot_plan_from_weights : aliquot_plan_borrow_weights;
        require_ok(make(&made->plan_, list.data(), list.size(), to_rule(rule)));
        return made;
    }

    static std::unique_ptr<Plan> from_shares(const py::iterable& shares, const std::string& rule) {
        auto made = std::make_unique<Plan>();
        const auto list = to_list<std::uint32_t>(shares, "a share");
        require_ok(aliquot_plan_from_shares(&made->plan_, list.data(), list.size(), to_rule(rule)));
        return made;
    }

    [[nodiscard]] std::size_t part_count() const { return aliquot_part_count(&plan_); }

    [[nodiscard]] py::list split(py::handle amount, py::handle places) const {
        const Money money(places);
        const Parts parts(part_count());
        require_ok(aliquot_split_wide(&plan_, money.read(amount), parts.data(), parts.size()));
        return money.write(parts.span());
    }

    [[nodiscard]] py::tuple split_running(py::handle amount, py::handle total, py::handle places) const {
        const Money money(places);
        const Parts parts(part_count());
        aliquot_wide sum = money.read(total);
        require_ok(aliquot_split_running_wide(&plan_, &sum, money.read(amount), parts.data(), parts.size()));
        return py::make_tuple(money.write(parts.span()), money.write(sum));
    }

    [[nodiscard]] py::list split_in_steps(py::handle amount, py::handle step, py::handle leftover,
                                          py::handle places) const {
        const Money money(places);
        const auto size = to_unsigned<std::uint64_t>(money.minor_units(step), "the step");
        const std::size_t odd_to =
            leftover.is_none() ? ALIQUOT_APART : to_unsigned<std::uint32_t>(leftover, "leftover");
        const Parts parts(part_count() + (leftover.is_none() ? 1 : 0));
        require_ok(aliquot_split_in_steps_wide(&plan_, money.read(amount), size, odd_to, parts.data(), parts.size()));
        return money.write(parts.span());
    }

    [[nodiscard]] py::object split_batch(py::handle amounts, py::object out) const {
        const Int64Buffer inputs(amounts, "amounts", false);
        if (inputs.shape().size() != 1) {
            throw py::value_error("amounts must have one dimension");
        }
        const std::size_t length = inputs.size();
        if (out.is_none()) {
            const py::memoryview bytes(py::bytearray(nullptr, part_count() * length * sizeof(std::int64_t)));
            // A memoryview cannot have a shape with a zero in it.
            out = length == 0 ? bytes.attr("cast")("q") : bytes.attr("cast")("q", py::make_tuple(part_count(), length));
        }
        const Int64Buffer outputs(out, "out", true);
        const auto shape = outputs.shape();
        if (shape.size() != 1 && (shape.size() != 2 || shape[1] != inputs.shape()[0])) {
            throw py::value_error(py::str("out must be flat, or have the shape ({}, {})").format(part_count(), length));
        }
        require_ok([&] {
            const py::gil_scoped_release release;
            return aliquot_split_batch(&plan_, inputs.data(), length, outputs.data(), outputs.size());
        }());
        return out;
    }

private:
    aliquot_plan plan_{};
    std::vector<std::uint64_t> weights_;
};

// pybind11's matching of arguments takes longer than a split, so the usual call goes around it.
PyObject* split_directly(PyObject* self, PyObject* const* arguments, Py_ssize_t count, PyObject* keywords) {
    try {
        if (count != 1 || keywords != nullptr) {
            return PyObject_Vectorcall(py::getattr(self, "_split").ptr(), arguments, count, keywords);
        }
        return py::handle(self).cast<const Plan&>().split(arguments[0], Py_None).release().ptr();
    } catch (...) {
        py::detail::translate_exception(std::current_exception());
        return nullptr;
    }
}

// Its sums are in minor units, so it remembers what a minor unit was.
struct Fee {
    aliquot_fee_wide terms = {.fixed = {}, .basis_points = 0, .minimum = {}, .cap = ALIQUOT_NO_CAP_WIDE};
    py::object places;

    Fee(py::handle fixed, py::handle basis_points, py::handle minimum, py::handle cap, py::object own_places)
        : places(std::move(own_places)) {
        const Money money(places);
        terms.fixed = money.read(fixed);
        terms.basis_points = to_unsigned<std::uint32_t>(basis_points, "basis_points");
        terms.minimum = money.read(minimum);
        terms.cap = cap.is_none() ? terms.cap : money.read(cap);
        static_cast<void>(on(py::int_(0), places)); // Refuses bad terms now.
    }

    [[nodiscard]] py::object on(py::handle amount, py::handle amount_places) const {
        require_same_unit(places, amount_places);
        const Money money(amount_places);
        aliquot_wide charged{};
        require_ok(aliquot_fee_on_wide(&terms, money.read(amount), &charged));
        return money.write(charged);
    }

    static void require_same_unit(py::handle own, py::handle other) {
        if (!own.is_none() && !other.is_none() && !own.equal(other)) {
            throw py::value_error(py::str("a fee has {} places, but is used with {}").format(own, other));
        }
    }
};

class Nodes {
public:
    // Each is a path, a parent, a weight or a fee, a rule and a step.
    explicit Nodes(const py::list& nodes) {
        nodes_.reserve(nodes.size());
        for (const py::handle entry : nodes) {
            add(entry.cast<py::tuple>());
        }
        std::size_t faulty = 0;
        if (const auto status = aliquot_tree_from_nodes_wide(&tree_, nodes_.data(), nodes_.size(), &faulty)) {
            refuse(status, nodes[faulty][py::int_(0)].cast<std::string>());
        }
    }
    Nodes(const Nodes&) = delete;
    Nodes& operator=(const Nodes&) = delete;

    [[nodiscard]] py::list split(py::handle amount, py::handle places) const {
        Fee::require_same_unit(places_, places);
        const Money money(places);
        const Parts parts(nodes_.size());
        require_ok(aliquot_split_tree_wide(&tree_, money.read(amount), parts.data(), parts.size()));
        return money.write(parts.span());
    }

private:
    void add(const py::tuple& entry) {
        aliquot_node_wide& node = nodes_.emplace_back();
        node.parent = entry[1].cast<std::size_t>();
        node.rule = static_cast<std::uint8_t>(to_rule(py::str(entry[3])));
        node.step = to_unsigned<std::uint64_t>(entry[4], "a step");
        if (!py::isinstance<Fee>(entry[2])) {
            node.weight = to_unsigned<std::uint64_t>(entry[2], "a weight");
            return;
        }
        const auto& fee = entry[2].cast<const Fee&>();
        Fee::require_same_unit(fee.places, places_);
        places_ = fee.places.is_none() ? places_ : fee.places;
        node.takes = ALIQUOT_TAKES_FEE;
        node.fee = fee.terms;
    }

    aliquot_tree tree_{};
    std::vector<aliquot_node_wide> nodes_;
    py::object places_ = py::none();
};

py::tuple refund(py::handle amount, const py::iterable& paid, py::handle refunded, py::handle places) {
    const Money money(places);
    std::vector<aliquot_wide> list;
    for (const py::handle part : paid) {
        list.push_back(money.read(part));
    }
    const Parts parts(list.size());
    aliquot_wide sum = money.read(refunded);
    require_ok(aliquot_refund_wide(list.data(), &sum, money.read(amount), parts.data(), parts.size()));
    return py::make_tuple(money.write(parts.span()), money.write(sum));
}

void define_plan(py::module_& module, const py::arg_v& places) {
    py::class_<Plan> plan(module, "Plan", py::is_final(), "Weights and a rule that were validated once.");
    plan.def(py::init(&Plan::from_weights), "weights"_a, "rule"_a = "last")
        .def_static("from_shares", &Plan::from_shares, "shares"_a, "rule"_a = "last",
                    "From 1 to 32 shares that sum to 10000, which split fastest.")
        .def_property_readonly("part_count", &Plan::part_count)
        .def("_split", &Plan::split, "amount"_a, py::kw_only(), places)
        .def("split_running", &Plan::split_running, "amount"_a, py::kw_only(), "total"_a, places,
             "The parts of one payment of a stream, and the new total. The rule must be monotone.")
        .def("split_in_steps", &Plan::split_in_steps, "amount"_a, py::kw_only(), "step"_a, "leftover"_a = py::none(),
             places, "Parts in multiples of a step. What is below one goes to the part at `leftover`, or is one more.")
        .def("split_batch", &Plan::split_batch, "amounts"_a, py::kw_only(), "out"_a = py::none(),
             "A row of parts for each recipient, from a buffer of int64. Releases the GIL.");

    static PyMethodDef split{"split", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(split_directly)),
                             METH_FASTCALL | METH_KEYWORDS,
                             "split($self, amount, /, *, places=None)\n--\n\nThe parts, which sum to the amount."};
    plan.attr("split") =
        py::reinterpret_steal<py::object>(PyDescr_NewMethod(reinterpret_cast<PyTypeObject*>(plan.ptr()), &split));
}

} // namespace

PYBIND11_MODULE(_native, module) {
    const py::arg_v places = "places"_a = py::none();
    module.attr("MAX_TREE_DEPTH") = max_tree_depth;
    module.attr("SplitError") = py::reinterpret_steal<py::object>(PyErr_NewExceptionWithDoc(
        "aliquot.SplitError", "A refusal by the kernel. `status` is its stable number.", PyExc_ValueError, nullptr));
    define_plan(module, places);
    py::class_<Fee>(module, "Fee", py::is_final(), "A fixed amount plus a rate, with a minimum and a cap.")
        .def(py::init<py::handle, py::handle, py::handle, py::handle, py::object>(), py::kw_only(), "fixed"_a = 0,
             "basis_points"_a = 0, "minimum"_a = 0, "cap"_a = py::none(), places)
        .def("on", &Fee::on, "amount"_a, py::kw_only(), places, "The fee on an amount, rounded toward zero.");
    py::class_<Nodes>(module, "Nodes", py::is_final()).def(py::init<const py::list&>()).def("split", &Nodes::split);
    module.def("refund", &refund, "amount"_a, py::kw_only(), "paid"_a, "refunded"_a, places,
               "Who returns what of a refund, and the new sum of the refunds.");
}

} // namespace aliquot::python
