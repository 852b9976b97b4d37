// LLVM's intrinsic functions. One that is not listed here is unsupported, by name.
#include "frontend/function_lowering.hpp"

#include "term/derived.hpp"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAArch64.h>

namespace assay {
namespace {

namespace id = llvm::Intrinsic;

// By the number of clang 19's sanitizer handler.
const char* sanitizer_fault(std::uint64_t handler) {
    switch (handler) {
    case 0: return "an addition overflows";
    case 1: return "code marked unreachable is reached";
    case 3: return "a division is by zero, or overflows";
    case 5: return "a floating-point value does not fit its integer type";
    case 7: return "an implicit conversion changes the value";
    case 8: return "a bit-counting builtin is given zero";
    case 10: return "a bool or an enum holds an invalid value";
    case 11: return "a function ends without returning a value";
    case 12: return "a multiplication overflows";
    case 13: return "a negation overflows";
    case 16: return "a null pointer is passed where none is allowed";
    case 17: return "a null pointer is returned where none is allowed";
    case 18: return "an array index is out of bounds";
    case 19: return "an unsigned index is so large that the pointer wraps around";
    case 20: return "a shift is out of range";
    case 21: return "a subtraction overflows";
    case 22: return "a null pointer is used";
    case 24: return "a variable-length array has no elements";
    default: return "undefined behaviour";
    }
}

Term saturated(Terms& terms, Op op, Term a, Term b, bool is_signed) {
    const Interval range = is_signed ? Interval::of_signed(a->width) : Interval::of_unsigned(a->width);
    const Term goes_low = is_signed ? terms.is_negative(a) : terms.truth(op == Op::sub);
    const Term limit = terms.ite(goes_low, terms.constant(a->width, range.low), terms.constant(a->width, range.high));
    return terms.ite(overflows(terms, op, a, b, is_signed), limit, terms.binary(op, a, b));
}

} // namespace

std::optional<std::string> trap_fault(const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (call == nullptr) return std::nullopt;
    if (call->getIntrinsicID() == id::trap || call->getIntrinsicID() == id::debugtrap) return "a trap is reached";
    if (call->getIntrinsicID() != id::ubsantrap) return std::nullopt;
    return sanitizer_fault(llvm::cast<llvm::ConstantInt>(call->getArgOperand(0))->getZExtValue());
}

bool FunctionLowering::lower_effect(const llvm::CallBase& call) {
    const auto argument = [&](unsigned index) { return operand(call.getArgOperand(index)); };
    const auto on_memory = [&](Opcode opcode) {
        const auto alignment = [&](unsigned index) { return call.getParamAlign(index).valueOrOne().value(); };
        emit({.opcode = opcode,
              .operands = {argument(0), argument(1), resize(argument(2), 64, false)},
              .alignment = opcode == Opcode::fill_memory ? alignment(0) : std::min(alignment(0), alignment(1))});
    };
    switch (call.getIntrinsicID()) {
    case id::lifetime_start:
    case id::lifetime_end: {
        const auto* local = llvm::dyn_cast<llvm::AllocaInst>(call.getArgOperand(1));
        if (local == nullptr) return false;
        call.getIntrinsicID() == id::lifetime_start ? begin_life(*local) : end_life(*local);
        break;
    }
    case id::memcpy:
    case id::memcpy_inline: on_memory(Opcode::copy_memory); break;
    case id::memmove: on_memory(Opcode::move_memory); break;
    case id::memset:
    case id::memset_inline: on_memory(Opcode::fill_memory); break;
    case id::assume:
        require(argument(0), "an assumption given to the compiler is false");
        if (const auto aligned = call.getOperandBundle("align")) {
            Operand address = resize(operand(aligned->Inputs[0]), 64, false);
            if (aligned->Inputs.size() > 2)
                address = binary(Op::sub, address, resize(operand(aligned->Inputs[2]), 64, true));
            require(
                {address, resize(operand(aligned->Inputs[1]), 64, false)},
                [](Terms& terms, auto in) { return terms.eq(terms.binary(Op::urem, in[0], in[1]), 0); },
                "a pointer is less aligned than the compiler was told");
        }
        break;
    case id::vastart: start_variable_arguments(argument(0)); break;
    case id::vacopy: emit({Opcode::copy_memory, {argument(0), argument(1), module_.number(64, 24)}}); break;
    // The mark is an object, and everything that the call allocated after it ends with it.
    case id::stacksave: set(call, {allocate(module_.number(64, 0), 1, "a stack mark")}); break;
    case id::stackrestore: emit({Opcode::release_since, {argument(0)}}); break;
    case id::eh_typeid_for: set(call, {module_.type_number(call.getArgOperand(0))}); break;
    case id::expect:
    case id::expect_with_probability:
    case id::annotation:
    case id::ptr_annotation:
    case id::threadlocal_address:
    case id::launder_invariant_group:
    case id::strip_invariant_group: set(call, operands(call.getArgOperand(0))); break;
    case id::objectsize: // Unknown, as at -O0: the greatest size, or zero where the least is asked for.
        set(call, {module_.number(call.getType()->getIntegerBitWidth(),
                                  llvm::cast<llvm::ConstantInt>(call.getArgOperand(1))->isOne() ? 0 : -1)});
        break;
    case id::is_constant: set(call, {module_.number(1, 0)}); break;
    case id::vaend:
    case id::var_annotation:
    case id::prefetch:
    case id::donothing: break;
    default: return false;
    }
    return true;
}

bool FunctionLowering::lower_overflow(const llvm::CallBase& call) {
    const auto* checked = llvm::dyn_cast<llvm::BinaryOpIntrinsic>(&call);
    if (checked == nullptr) return false;
    const auto opcode = checked->getBinaryOp();
    const Op op = opcode == llvm::Instruction::Add ? Op::add : opcode == llvm::Instruction::Sub ? Op::sub : Op::mul;
    const bool is_signed = checked->isSigned();
    if (llvm::isa<llvm::SaturatingInst>(checked)) {
        set_lanes(call, {checked->getLHS(), checked->getRHS()}, [&](const Operands& lane) {
            return compute(lane[0].width, lane,
                           [=](Terms& terms, auto in) { return saturated(terms, op, in[0], in[1], is_signed); });
        });
        return true;
    }
    Operands results;
    Operands flags;
    for (const auto& [a, b] : llvm::zip(operands(checked->getLHS()), operands(checked->getRHS()))) {
        results.push_back(binary(op, a, b));
        flags.push_back(
            compute(1, {a, b}, [=](Terms& terms, auto in) { return overflows(terms, op, in[0], in[1], is_signed); }));
    }
    llvm::append_range(results, flags);
    set(call, results);
    return true;
}

bool FunctionLowering::lower_reduction(const llvm::CallBase& call) {
    static const std::map<id::ID, Op> by_operation{{id::vector_reduce_add, Op::add},
                                                   {id::vector_reduce_mul, Op::mul},
                                                   {id::vector_reduce_and, Op::bit_and},
                                                   {id::vector_reduce_or, Op::bit_or},
                                                   {id::vector_reduce_xor, Op::bit_xor}};
    static const std::map<id::ID, id::ID> by_intrinsic{{id::vector_reduce_smax, id::smax},
                                                       {id::vector_reduce_smin, id::smin},
                                                       {id::vector_reduce_umax, id::umax},
                                                       {id::vector_reduce_umin, id::umin}};
    const id::ID kind = call.getIntrinsicID();
    if (!by_operation.contains(kind) && !by_intrinsic.contains(kind)) return false;
    const Operands lanes = operands(call.getArgOperand(0));
    Operand total = lanes.front();
    for (const Operand& lane : llvm::drop_begin(lanes)) {
        total = by_operation.contains(kind) ? binary(by_operation.at(kind), total, lane)
                                            : integer_intrinsic(by_intrinsic.at(kind), {total, lane});
    }
    set(call, {total});
    return true;
}

Operand FunctionLowering::integer_intrinsic(id::ID kind, const Operands& arguments) {
    const auto by = [&](Formula formula) { return compute(arguments[0].width, arguments, std::move(formula)); };
    const auto smaller = [&](Op less, bool first) {
        return select(binary(less, arguments[0], arguments[1]), arguments[first ? 0 : 1], arguments[first ? 1 : 0]);
    };
    switch (kind) {
    case id::smin: return smaller(Op::slt, true);
    case id::smax: return smaller(Op::slt, false);
    case id::umin: return smaller(Op::ult, true);
    case id::umax: return smaller(Op::ult, false);
    case id::abs:
        // A second argument of true says that the least value cannot occur.
        require(
            arguments,
            [](Terms& terms, auto in) {
                return terms.implies(in[1], terms.bit_not(terms.eq(in[0], Interval::of_signed(in[0]->width).low)));
            },
            "an absolute value overflows");
        return by([](Terms& terms, auto in) { return magnitude(terms, in[0]); });
    case id::ctlz:
    case id::cttz:
        // Clang traps a zero where the source may not pass one, and elsewhere discards the result.
        return by([count = kind == id::ctlz ? count_leading_zeros : count_trailing_zeros](Terms& terms, auto in) {
            return count(terms, in[0]);
        });
    case id::ctpop: return by([](Terms& terms, auto in) { return count_ones(terms, in[0]); });
    case id::bswap: return by([](Terms& terms, auto in) { return reverse(terms, in[0], 8); });
    case id::bitreverse: return by([](Terms& terms, auto in) { return reverse(terms, in[0], 1); });
    case id::fshl:
    case id::fshr:
        return by([left = kind == id::fshl](Terms& terms, auto in) {
            return funnel_shift(terms, in[0], in[1], in[2], left);
        });
    case id::ptrmask: return binary(Op::bit_and, arguments[0], arguments[1]);
    default: throw NotModelled{"the intrinsic " + id::getBaseName(kind).str()};
    }
}

void FunctionLowering::lower_intrinsic(const llvm::CallBase& call) {
    if (const std::optional<std::string> fault = trap_fault(call)) return fail(*fault);
    if (lower_effect(call) || lower_overflow(call) || lower_reduction(call)) return;
    llvm::Type* type = call.getType();
    if (call.getIntrinsicID() == id::aarch64_neon_umull) {
        const unsigned width = type->getScalarSizeInBits();
        return set_lanes(call, {call.getArgOperand(0), call.getArgOperand(1)}, [&](const Operands& lane) {
            return binary(Op::mul, resize(lane[0], width, false), resize(lane[1], width, false));
        });
    }
    if (call.arg_empty() || call.getArgOperand(0)->getType() != type || call.getCalledFunction()->isTargetIntrinsic()) {
        throw NotModelled{"the intrinsic " + id::getBaseName(call.getIntrinsicID()).str()};
    }
    const std::vector<const llvm::Value*> values(call.arg_begin(), call.arg_end());
    set_lanes(call, values, [&](const Operands& lane) { return integer_intrinsic(call.getIntrinsicID(), lane); });
}

} // namespace assay
