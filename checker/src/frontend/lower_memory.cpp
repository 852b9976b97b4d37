// Loads, stores and address arithmetic. There is one thread, so an atomic operation is a plain one.
#include "frontend/function_lowering.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

namespace assay {
namespace {

unsigned stored_width(unsigned width) { return (width + 7) / 8 * 8; }

// Copying an uninitialised scalar is a fault, unless it was a byte all along or is really a struct on its way through
// the ABI.
bool copies_scalar(const llvm::Value* value) {
    const bool copies_byte = value->getType()->isIntegerTy(8) && !llvm::isa<llvm::CastInst>(value);
    return llvm::isa<llvm::LoadInst, llvm::CastInst, llvm::PHINode>(value) && !value->getType()->isVectorTy() &&
           !value->getType()->isAggregateType() && !copies_byte && !value->getName().starts_with("coerce");
}

// The size of the array that the source indexes or takes the start of; else zero. A row of a larger array has
// none, since programs treat such an array as flat.
std::uint64_t entered_size(const llvm::GetElementPtrInst& address, const llvm::DataLayout& layout) {
    const auto is_from_source = [](const llvm::Value* value) {
        return value->getName().starts_with("arrayidx") || value->getName().starts_with("arraydecay");
    };
    const auto* outer = llvm::dyn_cast<llvm::GetElementPtrInst>(address.getPointerOperand());
    const bool enters =
        address.getSourceElementType()->isArrayTy() && address.getNumIndices() == 2 && is_from_source(&address);
    return enters && (outer == nullptr || !is_from_source(outer))
               ? layout.getTypeAllocSize(address.getSourceElementType()).getFixedValue()
               : 0;
}

void reject_packed_lanes(const llvm::Type* type) {
    if (type->isVectorTy() && type->getScalarSizeInBits() % 8 != 0) throw NotModelled{"a vector of bits in memory"};
}

} // namespace

Operand FunctionLowering::allocate(Operand size, std::uint64_t alignment, std::string name) {
    return emit_for(module_.pointer_width(),
                    {.opcode = Opcode::allocate, .operands = {size}, .text = std::move(name), .alignment = alignment});
}

Operand FunctionLowering::offset_pointer(Operand pointer, std::int64_t bytes) {
    return bytes == 0
               ? pointer
               : emit_for(module_.pointer_width(), {Opcode::offset_pointer, {pointer, module_.number(64, bytes)}});
}

Operands FunctionLowering::load(Operand pointer, llvm::Type* type, llvm::Align alignment) {
    reject_packed_lanes(type);
    Operands words;
    for (const auto [width, offset] : module_.parts_of(type)) {
        const Operand bytes =
            emit_for(stored_width(width), {.opcode = Opcode::load,
                                           .operands = {offset_pointer(pointer, std::int64_t(offset))},
                                           .alignment = llvm::commonAlignment(alignment, offset).value()});
        words.push_back(resize(bytes, width, false));
    }
    return words;
}

void FunctionLowering::store(Operand pointer, const Operands& words, llvm::Type* type, llvm::Align alignment) {
    reject_packed_lanes(type);
    for (const auto& [part, word] : llvm::zip(module_.parts_of(type), words)) {
        emit({.opcode = Opcode::store,
              .operands = {offset_pointer(pointer, std::int64_t(part.offset)),
                           resize(word, stored_width(part.width), false)},
              .alignment = llvm::commonAlignment(alignment, part.offset).value()});
    }
}

void FunctionLowering::lower_load(const llvm::LoadInst& instruction) {
    const llvm::Value* pointer = instruction.getPointerOperand();
    if (const auto found = promoted_.find(pointer); found != promoted_.end()) return set(instruction, found->second);
    set(instruction, load(operand(pointer), instruction.getType(), instruction.getAlign()));
}

void FunctionLowering::lower_store(const llvm::StoreInst& instruction) {
    const llvm::Value* pointer = instruction.getPointerOperand();
    const llvm::Value* value = instruction.getValueOperand();
    if (lower_mark(pointer)) return;
    if (sealed_.contains(pointer)) return fail("`" + source_name(pointer) + "` is constant, but is written to");
    // The library's atomics copy through integers, whatever their type.
    if (copies_scalar(value) && !instruction.isAtomic()) emit({Opcode::require_defined, operands(value)});
    if (const auto found = promoted_.find(pointer); found != promoted_.end()) {
        return emit({Opcode::copy, operands(value), found->second});
    }
    llvm::Type* type = value->getType();
    // A _BitInt is returned through its padding too, and clang says that all of it is defined.
    if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(pointer);
        local != nullptr && type->isIntegerTy() && local->getAllocatedType() == type) {
        const auto width = unsigned(module_.layout().getTypeAllocSizeInBits(type));
        return store(operand(pointer), {resize(operand(value), width, false)},
                     llvm::IntegerType::get(type->getContext(), width), instruction.getAlign());
    }
    store(operand(pointer), operands(value), type, instruction.getAlign());
}

void FunctionLowering::lower_address(const llvm::GetElementPtrInst& instruction) {
    if (instruction.getType()->isVectorTy()) throw NotModelled{"a vector of addresses"};
    Operand pointer = operand(instruction.getPointerOperand());
    if (const std::uint64_t size = entered_size(instruction, module_.layout()); size != 0 && size <= INT32_MAX) {
        pointer = emit_for(module_.pointer_width(), {Opcode::enter_array, {pointer, module_.number(64, size)}});
    }
    for (auto step = llvm::gep_type_begin(instruction); step != llvm::gep_type_end(instruction); ++step) {
        const auto* fixed = llvm::dyn_cast<llvm::ConstantInt>(step.getOperand());
        if (llvm::StructType* structure = step.getStructTypeOrNull()) {
            const std::uint64_t start =
                module_.layout().getStructLayout(structure)->getElementOffset(fixed->getZExtValue());
            pointer = offset_pointer(pointer, std::int64_t(start));
            continue;
        }
        const std::uint64_t stride = step.getSequentialElementStride(module_.layout());
        if (fixed != nullptr && fixed->getValue().isSignedIntN(32) && stride <= INT32_MAX) {
            pointer = offset_pointer(pointer, fixed->getSExtValue() * std::int64_t(stride));
            continue;
        }
        const Operand index = resize(operand(step.getOperand()), 64, true);
        if (stride > 1) {
            const auto fits = [limit = unscale(Interval::of_signed(64), stride)](Terms& terms, auto in) {
                return terms.bit_and(terms.sle(terms.constant(64, limit.low), in[0]),
                                     terms.sle(in[0], terms.constant(64, limit.high)));
            };
            require({index}, fits, "pointer arithmetic overflows");
        }
        pointer = emit_for(module_.pointer_width(),
                           {.opcode = Opcode::offset_pointer,
                            .operands = {pointer, binary(Op::mul, index, module_.number(64, stride))},
                            .stride = stride});
    }
    set(instruction, {pointer});
}

void FunctionLowering::lower_atomic_update(const llvm::AtomicRMWInst& instruction) {
    using Update = llvm::AtomicRMWInst;
    static const std::map<Update::BinOp, Op> operations{{Update::Add, Op::add},
                                                        {Update::Sub, Op::sub},
                                                        {Update::And, Op::bit_and},
                                                        {Update::Or, Op::bit_or},
                                                        {Update::Xor, Op::bit_xor}};
    const Operand pointer = operand(instruction.getPointerOperand());
    const Operands old = load(pointer, instruction.getType(), instruction.getAlign());
    Operand value = operand(instruction.getValOperand());
    if (const auto found = operations.find(instruction.getOperation()); found != operations.end()) {
        value = binary(found->second, old.front(), value);
    } else if (instruction.getOperation() != Update::Xchg) {
        throw NotModelled{"atomic " + Update::getOperationName(instruction.getOperation()).str()};
    }
    store(pointer, {value}, instruction.getType(), instruction.getAlign());
    set(instruction, old);
}

// On x86 even the weak form fails only when the values differ.
void FunctionLowering::lower_compare_exchange(const llvm::AtomicCmpXchgInst& instruction) {
    if (instruction.isWeak()) module_.require_native_target("a weak compare-and-exchange");
    llvm::Type* type = instruction.getNewValOperand()->getType();
    const Operand pointer = operand(instruction.getPointerOperand());
    const Operand old = load(pointer, type, instruction.getAlign()).front();
    const Operand matches = binary(Op::eq, old, operand(instruction.getCompareOperand()));
    store(pointer, {select(matches, operand(instruction.getNewValOperand()), old)}, type, instruction.getAlign());
    set(instruction, {old, matches});
}

} // namespace assay
