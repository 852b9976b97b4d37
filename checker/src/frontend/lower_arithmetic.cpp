// Integer operations, and moving words within vectors and aggregates. A flag such as nsw is an obligation.
#include "frontend/function_lowering.hpp"

#include "term/derived.hpp"

#include <llvm/IR/Operator.h>

namespace assay {
namespace {

using Kind = llvm::Instruction;

Op operation_of(unsigned opcode) {
    switch (opcode) {
    case Kind::Add: return Op::add;
    case Kind::Sub: return Op::sub;
    case Kind::Mul: return Op::mul;
    case Kind::UDiv:
    case Kind::SDiv: return Op::udiv;
    case Kind::URem:
    case Kind::SRem: return Op::urem;
    case Kind::And: return Op::bit_and;
    case Kind::Or: return Op::bit_or;
    case Kind::Xor: return Op::bit_xor;
    case Kind::Shl: return Op::shl;
    case Kind::LShr: return Op::lshr;
    case Kind::AShr: return Op::ashr;
    default: throw NotModelled{std::string("the instruction ") + Kind::getOpcodeName(opcode)};
    }
}

bool divides_signed(const Kind& instruction) {
    return instruction.getOpcode() == Kind::SDiv || instruction.getOpcode() == Kind::SRem;
}

// Clang subtracts pointers as integers. Only the name tells that from a subtraction of two uintptr_t.
bool is_pointer_difference(const llvm::Value* value) {
    const auto* difference = llvm::dyn_cast<llvm::BinaryOperator>(value);
    return difference != nullptr && difference->getName().starts_with("sub.ptr.sub");
}

// A bit-field is read and written through the whole word, whose other bits may be uninitialised.
Undefined treatment_of(const llvm::BinaryOperator& instruction) {
    if (!instruction.getName().starts_with("bf.") || instruction.getName().starts_with("bf.value"))
        return Undefined::rejected;
    return instruction.getOpcode() == Kind::Or ? Undefined::moved : Undefined::filtered;
}

} // namespace

void FunctionLowering::require_defined_operation(const llvm::BinaryOperator& instruction, Op op, Operand a, Operand b) {
    if (op == Op::udiv || op == Op::urem) {
        require({b}, [](Terms& terms, auto in) { return terms.is_nonzero(in[0]); }, "division by zero");
    }
    if (divides_signed(instruction)) {
        const auto fits = [](Terms& terms, auto in) {
            return terms.bit_not(
                terms.bit_and(terms.eq(in[0], Interval::of_signed(in[0]->width).low), terms.eq(in[1], -1)));
        };
        require({a, b}, fits, "signed overflow in a division");
    }
    if (instruction.isShift()) {
        require(binary(Op::ult, b, module_.number(b.width, b.width)), "a shift count is out of range");
    }
    for (const bool is_signed : {true, false}) {
        if (!llvm::isa<llvm::OverflowingBinaryOperator>(instruction)) break;
        if (!(is_signed ? instruction.hasNoSignedWrap() : instruction.hasNoUnsignedWrap())) continue;
        const auto fits = [op, is_signed](Terms& terms, auto in) {
            if (op != Op::shl) return terms.bit_not(overflows(terms, op, in[0], in[1], is_signed));
            return terms.eq(terms.binary(is_signed ? Op::ashr : Op::lshr, terms.binary(op, in[0], in[1]), in[1]),
                            in[0]);
        };
        require({a, b}, fits, is_signed ? "signed overflow" : "overflow");
    }
    if (llvm::isa<llvm::PossiblyExactOperator>(instruction) && instruction.isExact()) {
        const auto is_exact = [op, is_signed = divides_signed(instruction)](Terms& terms, auto in) {
            if (op != Op::udiv) return terms.eq(terms.binary(Op::shl, terms.binary(op, in[0], in[1]), in[1]), in[0]);
            return terms.eq(is_signed ? signed_remainder(terms, in[0], in[1]) : terms.binary(Op::urem, in[0], in[1]),
                            0);
        };
        require({a, b}, is_exact, "a division that must be exact leaves a remainder");
    }
}

Operand FunctionLowering::arithmetic(const llvm::BinaryOperator& instruction, Operand a, Operand b) {
    if (is_pointer_difference(&instruction)) return emit_for(a.width, {Opcode::subtract_pointers, {a, b}});
    const Op op = operation_of(instruction.getOpcode());
    require_defined_operation(instruction, op, a, b);
    if (!divides_signed(instruction)) return binary(op, a, b, treatment_of(instruction));
    const auto divide = op == Op::udiv ? signed_divide : signed_remainder;
    return compute(a.width, {a, b}, [divide](Terms& terms, auto in) { return divide(terms, in[0], in[1]); });
}

Operand FunctionLowering::compare(const llvm::ICmpInst& instruction, Operand a, Operand b) {
    llvm::CmpInst::Predicate predicate = instruction.getPredicate();
    const bool is_negated = predicate == llvm::CmpInst::ICMP_NE || llvm::CmpInst::isNonStrictPredicate(predicate);
    if (is_negated) predicate = llvm::CmpInst::getInversePredicate(predicate);
    if (llvm::ICmpInst::isGT(predicate)) std::swap(a, b);
    Operand result;
    if (instruction.getOperand(0)->getType()->isPtrOrPtrVectorTy()) {
        result = emit_for(1, {instruction.isEquality() ? Opcode::pointers_equal : Opcode::pointer_less, {a, b}});
    } else {
        result = binary(instruction.isEquality() ? Op::eq : instruction.isSigned() ? Op::slt : Op::ult, a, b);
    }
    return is_negated ? compute(1, {result}, [](Terms& terms, auto in) { return terms.bit_not(in[0]); }) : result;
}

Operand FunctionLowering::convert(const llvm::CastInst& instruction, Operand value) {
    if (instruction.getOpcode() == Kind::AddrSpaceCast) throw NotModelled{"another address space"};
    if (instruction.getOpcode() == Kind::PtrToInt && !llvm::all_of(instruction.users(), is_pointer_difference)) {
        value = emit_for(value.width, {Opcode::expose_pointer, {value}});
    }
    if (instruction.getOpcode() == Kind::Trunc &&
        (instruction.getName().starts_with("idxprom") || instruction.getName().starts_with("idx.ext"))) {
        require(
            {value},
            [width = module_.pointer_width()](Terms& terms, auto in) {
                return terms.eq(terms.sext(terms.extract(in[0], 0, width), in[0]->width), in[0]);
            },
            "pointer arithmetic overflows");
    }
    return resize(value, module_.parts_of(instruction.getType()).front().width, instruction.getOpcode() == Kind::SExt);
}

// The same bits, cut into the words of another type.
Operands FunctionLowering::reinterpret(const Operands& words, llvm::Type* type) {
    const unsigned from = words.front().width;
    Operands result;
    for (const Part& part : module_.parts_of(type)) {
        const auto start = unsigned(result.size()) * part.width;
        const Operands covering(words.begin() + start / from, words.begin() + (start + part.width - 1) / from + 1);
        const auto cut = [low_bit = start % from, width = part.width](Terms& terms, auto in) {
            Term joined = in[0];
            for (const Term higher : in.subspan(1)) joined = terms.concat(higher, joined);
            return terms.extract(joined, low_bit, width);
        };
        result.push_back(from == part.width ? covering.front() : compute(part.width, covering, cut, Undefined::moved));
    }
    return result;
}

void FunctionLowering::lower_element_access(const llvm::Instruction& instruction) {
    const bool inserts = instruction.getOpcode() == Kind::InsertElement;
    Operands lanes = operands(instruction.getOperand(0));
    const Operand index = resize(operand(instruction.getOperand(inserts ? 2 : 1)), 128, false);
    require(binary(Op::ult, index, module_.number(index.width, lanes.size())), "a vector lane is out of bounds");
    const auto* fixed = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(inserts ? 2 : 1));
    Operand chosen = inserts ? operand(instruction.getOperand(1)) : lanes.front();
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        if (fixed != nullptr && !fixed->equalsInt(lane)) continue;
        Operand& kept = inserts ? lanes[lane] : chosen;
        const Operand other = inserts ? chosen : lanes[lane];
        kept = fixed != nullptr ? other : select(binary(Op::eq, index, module_.number(index.width, lane)), other, kept);
    }
    set(instruction, inserts ? lanes : Operands{chosen});
}

void FunctionLowering::lower_member_access(const llvm::Instruction& instruction) {
    const auto* insertion = llvm::dyn_cast<llvm::InsertValueInst>(&instruction);
    llvm::Type* type = instruction.getOperand(0)->getType();
    Operands words = operands(instruction.getOperand(0));
    auto first = words.begin();
    for (const unsigned index : insertion != nullptr ? insertion->getIndices()
                                                     : llvm::cast<llvm::ExtractValueInst>(instruction).getIndices()) {
        for (unsigned earlier = 0; earlier < index; ++earlier) {
            first += std::ssize(module_.parts_of(llvm::ExtractValueInst::getIndexedType(type, earlier)));
        }
        type = llvm::ExtractValueInst::getIndexedType(type, index);
    }
    if (insertion == nullptr) return set(instruction, {first, first + std::ssize(module_.parts_of(type))});
    llvm::copy(operands(insertion->getInsertedValueOperand()), first);
    set(instruction, words);
}

void FunctionLowering::lower_shuffle(const llvm::ShuffleVectorInst& instruction) {
    Operands lanes = operands(instruction.getOperand(0));
    llvm::append_range(lanes, operands(instruction.getOperand(1)));
    Operands result;
    for (const int lane : instruction.getShuffleMask()) {
        result.push_back(lane < 0 ? module_.undefined(lanes.front().width) : lanes[lane]);
    }
    set(instruction, result);
}

} // namespace assay
