// The extension module. Each call converts its arguments, makes one call of the C library, and converts the result.
#define ALIQUOT_API // The C library is compiled into this file, and stays private to it.

#include "c/aliquot.cpp" // NOLINT(bugprone-suspicious-include)
#include "convert.hpp"
#include "rows.hpp"

#include <pybind11/stl.h>

#include <memory>

namespace aliquot::python {
namespace {

using namespace py::literals;

template <class Unsigned>
std::vector<Unsigned> to_list(const py::iterable& values, const char* what) {
    std::vector<Unsigned> list;
    for (const py::handle value : in_order(values)) {
        list.push_back(to_unsigned<Unsigned>(value, what));
    }
    return list;
}

class Plan {
public:
    explicit Plan(const std::string& rule) : rule_(to_rule(rule)) {}

    static std::unique_ptr<Plan> from_weights(const py::iterable& weights, const std::string& rule) {
        auto made = std::make_unique<Plan>(rule);
        const auto& list = made->weights_ = to_list<std::uint64_t>(weights, "a weight");
        const auto make =
            list.size() <= ALIQUOT_MAX_COPIED_WEIGHTS ? aliquot_plan_from_weights : aliquot_plan_borrow_weights;
        require_ok(make(&made->plan_, list.data(), list.size(), made->rule_));
        return made;
    }

    static std::unique_ptr<Plan> from_shares(const py::iterable& shares, const std::string& rule) {
        auto made = std::make_unique<Plan>(rule);
        const auto& list = made->shares_ = to_list<std::uint32_t>(shares, "a share");
        require_ok(aliquot_plan_from_shares(&made->plan_, list.data(), list.size(), made->rule_));
        return made;
    }

    // For pickle and copy: a call that makes the same plan.
    [[nodiscard]] py::tuple reduce() const {
        const char* const rule = aliquot_rule_name(rule_);
        if (shares_.empty()) {
            return py::make_tuple(py::type::of<Plan>(), py::make_tuple(weights_, rule));
        }
        return py::make_tuple(py::module_::import("operator").attr("methodcaller")("from_shares", shares_, rule),
                              py::make_tuple(py::type::of<Plan>()));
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

    [[nodiscard]] py::object split_batch(py::handle amounts, py::handle out) const {
        const Int64Buffer inputs(amounts, "amounts", false);
        if (inputs.shape().size() != 1) {
            throw py::value_error("amounts must have one dimension");
        }
        const std::size_t length = inputs.size();
        const auto fill = [&](std::span<std::int64_t> parts) {
            const py::gil_scoped_release release;
            return aliquot_split_batch(&plan_, inputs.data(), length, parts.data(), parts.size());
        };
        if (out.is_none()) {
            const Rows rows(part_count(), length);
            require_ok(fill(rows.numbers()));
            return rows.view();
        }
        const Int64Buffer outputs(out, "out", true);
        const auto shape = outputs.shape();
        if (shape.size() != 1 && (shape.size() != 2 || shape[1] != inputs.shape()[0])) {
            throw py::value_error(py::str("out must be flat, or have the shape ({}, {})").format(part_count(), length));
        }
        require_ok(fill({outputs.data(), outputs.size()}));
        return py::reinterpret_borrow<py::object>(out);
    }

private:
    aliquot_plan plan_{};
    aliquot_rule rule_;
    std::vector<std::uint32_t> shares_;
    std::vector<std::uint64_t> weights_;
};

// Defines a method of one argument and one keyword whose default is None. pybind11's matching of arguments takes longer
// than a split, so the usual call goes around it. The others reach it under the same name, for its messages.
template <auto Method>
void define_direct(const py::class_<Plan>& plan, const char* name, const char* argument, const char* keyword,
                   const char* documentation) {
    static const py::handle matching = py::cpp_function(Method, py::name(name), py::is_method(plan), py::arg(argument),
                                                        py::kw_only(), py::arg(keyword) = py::none())
                                           .release();
    const auto call =
        +[](PyObject* self, PyObject* const* arguments, Py_ssize_t count, PyObject* keywords) -> PyObject* {
        try {
            if (count != 1 || keywords != nullptr) {
                const auto bound =
                    py::reinterpret_steal<py::object>(PyMethod_New(PyInstanceMethod_Function(matching.ptr()), self));
                return bound ? PyObject_Vectorcall(bound.ptr(), arguments, count, keywords) : nullptr;
            }
            return (py::handle(self).cast<const Plan&>().*Method)(arguments[0], Py_None).release().ptr();
        } catch (...) {
            py::detail::translate_exception(std::current_exception());
            return nullptr;
        }
    };
    static PyMethodDef method{name, reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(call)),
                              METH_FASTCALL | METH_KEYWORDS, documentation};
    plan.attr(name) =
        py::reinterpret_steal<py::object>(PyDescr_NewMethod(reinterpret_cast<PyTypeObject*>(plan.ptr()), &method));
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

    [[nodiscard]] py::tuple reduce() const {
        const Money money(places);
        const py::object make =
            py::module_::import("functools")
                .attr("partial")(py::type::of<Fee>(), "fixed"_a = money.write(terms.fixed),
                                 "basis_points"_a = terms.basis_points, "minimum"_a = money.write(terms.minimum),
                                 "cap"_a = money.write(terms.cap), "places"_a = places);
        return py::make_tuple(make, py::tuple());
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
    explicit Nodes(const py::list& nodes) : entries_(nodes) {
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

    [[nodiscard]] py::tuple reduce() const { return py::make_tuple(py::type::of<Nodes>(), py::make_tuple(entries_)); }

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

    py::list entries_;
    aliquot_tree tree_{};
    std::vector<aliquot_node_wide> nodes_;
    py::object places_ = py::none();
};

py::tuple refund(py::handle amount, const py::iterable& paid, py::handle refunded, py::handle places) {
    const Money money(places);
    std::vector<aliquot_wide> list;
    for (const py::handle part : in_order(paid)) {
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
        .def("__reduce__", &Plan::reduce)
        .def_property_readonly("part_count", &Plan::part_count)
        .def("split_running", &Plan::split_running, "amount"_a, py::kw_only(), "total"_a, places,
             "The parts of one payment of a stream, and the new total. The rule must be monotone.")
        .def("split_in_steps", &Plan::split_in_steps, "amount"_a, py::kw_only(), "step"_a, "leftover"_a = py::none(),
             places, "Parts in multiples of a step. What is below one goes to the part at `leftover`, or is one more.");
    define_direct<&Plan::split>(plan, "split", "amount", "places",
                                "split($self, amount, /, *, places=None)\n--\n\nThe parts, which sum to the amount.");
    define_direct<&Plan::split_batch>(plan, "split_batch", "amounts", "out",
                                      "split_batch($self, amounts, /, *, out=None)\n--\n\n"
                                      "A row of parts for each recipient, from a buffer of int64. Releases the GIL.");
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
        .def("__reduce__", &Fee::reduce)
        .def("on", &Fee::on, "amount"_a, py::kw_only(), places, "The fee on an amount, rounded toward zero.");
    py::class_<Nodes>(module, "Nodes", py::is_final())
        .def(py::init<const py::list&>())
        .def("__reduce__", &Nodes::reduce)
        .def("split", &Nodes::split);
    module.def("refund", &refund, "amount"_a, py::kw_only(), "paid"_a, "refunded"_a, places,
               "Who returns what of a refund, and the new sum of the refunds.");
}

} // namespace aliquot::python
