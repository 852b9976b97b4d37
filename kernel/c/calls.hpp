// The C calls, once for both widths: check the pointers, then hand them to the kernel.
#pragma once

#include "layout.hpp"

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>

namespace aliquot::c {

constexpr aliquot_status code(Status status) noexcept { return static_cast<aliquot_status>(status); }

// A caller's pointer and its count of elements. It may be null only if the count is zero.
template <class Element>
struct Buffer {
    Element* data;
    std::size_t count = 1;

    [[nodiscard]] std::uintptr_t address() const noexcept { return reinterpret_cast<std::uintptr_t>(data); }
    [[nodiscard]] std::size_t bytes() const noexcept { return count * sizeof(Element); }
    [[nodiscard]] auto span() const noexcept { return std::span(native(data), count); }

    [[nodiscard]] aliquot_status check() const noexcept {
        if (data == nullptr) [[unlikely]] {
            return count == 0 ? ALIQUOT_OK : ALIQUOT_NULL_POINTER;
        }
        if (address() % alignof(Element) != 0) [[unlikely]] {
            return ALIQUOT_MISALIGNED;
        }
        return count > PTRDIFF_MAX / sizeof(Element) ? ALIQUOT_LENGTH_TOO_LARGE : ALIQUOT_OK;
    }
};

template <class Element>
Buffer(Element*, std::size_t = 1) -> Buffer<Element>;

template <class Element>
ALIQUOT_INLINE inline bool is_usable(Element* pointer) noexcept {
    return Buffer{pointer}.check() == ALIQUOT_OK;
}

// The status of the first buffer that has a fault.
template <class... Elements>
aliquot_status check(Buffer<Elements>... buffers) noexcept {
    aliquot_status status = ALIQUOT_OK;
    static_cast<void>((((status = buffers.check()) == ALIQUOT_OK) && ...));
    return status;
}

template <class Left, class Right>
bool overlap(Buffer<Left> left, Buffer<Right> right) noexcept {
    // How far the left one ends past the start of the right. It wraps if that is before it, so one test decides.
    const std::uintptr_t reach = left.address() + left.bytes() - right.address();
    return reach < left.bytes() + right.bytes() && reach != 0;
}

// Out of range, a number must not be cut down to some rule.
constexpr Rule rule_of(aliquot_rule rule) noexcept {
    return static_cast<Rule>(rule >= 0 && rule < UINT8_MAX ? rule : UINT8_MAX);
}

template <class Weight, class Make>
aliquot_status make_plan(aliquot_plan* plan, Buffer<const Weight> weights, const Make& make) noexcept {
    if (const aliquot_status status = check(Buffer{plan}, weights); status != ALIQUOT_OK) {
        return status;
    }
    const auto made = make(weights.span());
    if (!made) {
        return code(made.status());
    }
    if constexpr (std::is_same_v<decltype(made), const Result<Plan>>) {
        new (plan) HeldPlan{Holds::plan, *made};
    } else {
        new (plan) HeldView{Holds::view, *made, weights.data};
    }
    return ALIQUOT_OK;
}

// Passes the Plan or the WeightsView, and the outputs as spans, to `call`. Out of line, so that the usual split
// saves no registers for it.
template <class Call, class... Outputs>
[[gnu::noinline]] aliquot_status with_engine(const aliquot_plan* plan, Call call, Buffer<Outputs>... outputs) noexcept {
    if (const aliquot_status status = check(Buffer{plan}, outputs...); status != ALIQUOT_OK) {
        return status;
    }
    if (tag_of(plan) == Holds::plan) {
        return code(call(held<HeldPlan>(plan).engine, outputs.span()...));
    }
    if (tag_of(plan) != Holds::view) {
        return ALIQUOT_NOT_MADE;
    }
    const auto& view = held<HeldView>(plan);
    [[maybe_unused]] const Buffer weights{view.weights, view.engine.size()};
    return code((overlap(weights, outputs) || ...) ? Status::buffers_overlap : call(view.engine, outputs.span()...));
}

// The same, for a call on one payment. That takes about as long as the checks, so the usual one passes few: a count of
// parts that equals the plan's is a possible length, and the kernel compares the two anyway.
template <class Call, class... Outputs, class CPart>
ALIQUOT_INLINE inline aliquot_status for_one_payment(const aliquot_plan* plan, Call call, Buffer<CPart> parts,
                                                     Outputs*... more) noexcept {
    if (is_usable(plan) && is_usable(parts.data) && (is_usable(more) && ...) && tag_of(plan) == Holds::plan &&
        parts.count == held<HeldPlan>(plan).engine.part_count()) [[likely]] {
        return code(call(held<HeldPlan>(plan).engine, Buffer{more}.span()..., parts.span()));
    }
    return with_engine(plan, call, Buffer{more}..., parts);
}

template <class CPart>
ALIQUOT_INLINE inline aliquot_status split(const aliquot_plan* plan, CPart amount, Buffer<CPart> parts) noexcept {
    const auto call = [value = value_of(amount)](const auto& engine, auto out)
                          ALIQUOT_INLINE { return engine.split(value, out); };
    return for_one_payment(plan, call, parts);
}

template <class CPart>
ALIQUOT_INLINE inline aliquot_status split_running(const aliquot_plan* plan, CPart* total, CPart amount,
                                                   Buffer<CPart> parts) noexcept {
    const auto call = [value = value_of(amount)](const auto& engine, auto sum, auto out) ALIQUOT_INLINE {
        if (overlap(Buffer{sum.data()}, Buffer{out.data(), out.size()})) [[unlikely]] {
            return Status::buffers_overlap;
        }
        return engine.split_running(sum.front(), value, out);
    };
    return for_one_payment(plan, call, parts, total);
}

template <class CPart>
aliquot_status split_in_steps(const aliquot_plan* plan, CPart amount, CashStep step, Buffer<CPart> parts) noexcept {
    const auto call = [&](const auto& engine, auto out) {
        return aliquot::split_in_steps(engine, value_of(amount), step, out);
    };
    return with_engine(plan, call, parts);
}

template <class CPart>
[[gnu::flatten]] aliquot_status refund(Buffer<const CPart> paid, CPart* refunded, CPart amount,
                                       Buffer<CPart> parts) noexcept {
    if (const aliquot_status status = check(paid, Buffer{refunded}, parts); status != ALIQUOT_OK) [[unlikely]] {
        return status;
    }
    if (overlap(paid, parts) || overlap(Buffer{refunded}, paid) || overlap(Buffer{refunded}, parts)) [[unlikely]] {
        return ALIQUOT_BUFFERS_OVERLAP;
    }
    return code(aliquot::refund(paid.span(), *native(refunded), value_of(amount), parts.span()));
}

template <class Part>
constexpr bool has_forgotten_cap(const Fee<Part>& fee) noexcept {
    return fee.cap == 0 && (fee.fixed != 0 || fee.basis_points != 0 || fee.minimum != 0);
}

template <class CFee, class CPart>
aliquot_status fee_on(const CFee* fee, CPart amount, CPart* charged) noexcept {
    if (const aliquot_status status = check(Buffer{fee}, Buffer{charged}); status != ALIQUOT_OK) {
        return status;
    }
    if (has_forgotten_cap(*native(fee))) {
        return ALIQUOT_FEE_CAP_ZERO;
    }
    const auto result = aliquot::fee_on(value_of(amount), *native(fee));
    if (result) {
        *native(charged) = *result;
    }
    return code(result.status());
}

// What the kernel's types rule out, and C's do not.
template <class CNode>
aliquot_status check_node(const CNode& node) noexcept {
    if (node.takes > ALIQUOT_TAKES_FEE) {
        return ALIQUOT_UNKNOWN_TAKES;
    }
    return node.takes == ALIQUOT_TAKES_FEE && has_forgotten_cap(*native(&node.fee)) ? ALIQUOT_FEE_CAP_ZERO : ALIQUOT_OK;
}

template <class Part, class CNode>
aliquot_status make_tree(aliquot_tree* tree, Buffer<const CNode> nodes, std::size_t* faulty_node) noexcept {
    const Buffer fault{faulty_node, 0}; // It may be null.
    if (const aliquot_status status = check(Buffer{tree}, nodes, fault); status != ALIQUOT_OK) {
        return status;
    }
    const auto blame = [&](std::size_t node, aliquot_status status) {
        if (faulty_node != nullptr) {
            *faulty_node = node;
        }
        return status;
    };
    for (std::size_t node = 0; node < nodes.count; ++node) {
        if (const aliquot_status status = check_node(nodes.data[node]); status != ALIQUOT_OK) {
            return blame(node, status);
        }
    }
    const auto made = Tree<Part>::from_nodes(nodes.span());
    if (!made) {
        return blame(find_tree_fault<Part>(nodes.span()).node, code(made.status()));
    }
    new (tree) HeldTree<Part>{HeldTree<Part>::tag, *made};
    return ALIQUOT_OK;
}

template <class CPart>
aliquot_status split_tree(const aliquot_tree* tree, CPart amount, Buffer<CPart> parts) noexcept {
    using Held = HeldTree<Native<CPart>>;
    if (const aliquot_status status = check(Buffer{tree}, parts); status != ALIQUOT_OK) {
        return status;
    }
    if (tag_of(tree) != Held::tag) {
        return ALIQUOT_NOT_MADE;
    }
    return code(held<Held>(tree).engine.split(value_of(amount), parts.span()));
}

} // namespace aliquot::c
