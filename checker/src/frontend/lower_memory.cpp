// Locals, loads, stores and address arithmetic. There is one thread, so an atomic operation is a plain one.
#include "frontend/function_lowering.hpp"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

namespace assay {
namespace {

unsigned stored_width(unsigned width) { return (width + 7) / 8 * 8; }

bool is_lifetime_marker(const llvm::User* user) { return llvm::cast<llvm::Instruction>(user)->isLifetimeStartOrEnd(); }

bool is_only_read_and_written_whole(const llvm::AllocaInst& local) {
    llvm::Type* type = local.getAllocatedType();
    if (!local.isStaticAlloca() || local.isArrayAllocation() || !type->isSingleValueType()) return false;
    return llvm::all_of(local.users(), [&](const llvm::User* user) {
        if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(user)) {
            return load->getType() == type && load->getAlign() <= local.getAlign();
        }
        const auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
        if (store == nullptr) return is_lifetime_marker(user);
        return store->getValueOperand() != &local && store->getValueOperand()->getType() == type &&
               store->getAlign() <= local.getAlign();
    });
}

// Copying an uninitialised scalar is a fault, unless it is a byte or is really a struct on its way through the ABI.
bool copies_scalar(const llvm::Value* value) {
    return llvm::isa<llvm::LoadInst, llvm::CastInst>(value) && !value->getType()->isVectorTy() &&
           !value->getType()->isAggregateType() && !value->getType()->isIntegerTy(8) &&
           !value->getName().starts_with("coerce");
}

void reject_packed_lanes(const llvm::Type* type) {
    if (type->isVectorTy() && type->getScalarSizeInBits() % 8 != 0) throw NotModelled{"a vector of bits in memory"};
}

} // namespace

std::string source_name(const llvm::Value* local) {
    const auto declarations = llvm::findDVRDeclares(const_cast<llvm::Value*>(local));
    return declarations.empty() ? "" : declarations.front()->getVariable()->getName().str();
}

void FunctionLowering::classify_local(const llvm::AllocaInst& local) {
    if (is_only_read_and_written_whole(local)) {
        promoted_[&local] = registers(local.getAllocatedType(), false);
    } else if (llvm::any_of(local.users(), is_lifetime_marker)) {
        scoped_.insert(&local);
    }
}

void FunctionLowering::lower_local(const llvm::AllocaInst& local) {
    classify_local(local);
    if (llvm::none_of(local.users(), is_lifetime_marker)) begin_life(local);
}

void FunctionLowering::begin_life(const llvm::AllocaInst& local) {
    const std::string name = source_name(&local);
    const bool is_input = module_.options().compat == Compat::cbmc && !name.empty();
    if (const auto found = promoted_.find(&local); found != promoted_.end()) {
        if (!is_input) return end_life(local);
        return emit({.opcode = Opcode::input, .results = found->second, .input = InputName{name, "", true, true}});
    }
    Operand size = module_.number(64, module_.layout().getTypeAllocSize(local.getAllocatedType()).getFixedValue());
    if (local.isArrayAllocation()) {
        const Operand bytes =
            binary(Op::mul, resize(operand(local.getArraySize()), 128, false), resize(size, 128, false));
        require(binary(Op::ult, bytes, module_.number(128, Integer::power_of_two(62))), "a local array is too large");
        size = resize(bytes, 64, false);
    }
    const Operand pointer = allocate(size, local.getAlign().value(), name.empty() ? "a temporary" : "`" + name + "`");
    if (is_input)
        emit({.opcode = Opcode::make_arbitrary,
              .operands = {pointer, size},
              .input = InputName{name, "bytes", false, true}});
    set(local, {pointer});
}

void FunctionLowering::end_life(const llvm::AllocaInst& local) {
    const auto found = promoted_.find(&local);
    if (found == promoted_.end()) return emit({Opcode::release, operands(&local)});
    for (const Operand& word : found->second) emit({Opcode::copy, {module_.undefined(word.width)}, {word}});
}

Operand FunctionLowering::allocate(Operand size, std::uint64_t alignment, std::string name) {
    return emit_for(64,
                    {.opcode = Opcode::allocate, .operands = {size}, .text = std::move(name), .alignment = alignment});
}

Operand FunctionLowering::offset_pointer(Operand pointer, std::int64_t bytes) {
    return bytes == 0 ? pointer : emit_for(64, {Opcode::offset_pointer, {pointer, module_.number(64, bytes)}});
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
    // The library's atomics copy through integers, whatever their type.
    if (copies_scalar(value) && !instruction.isAtomic()) emit({Opcode::require_defined, operands(value)});
    if (const auto found = promoted_.find(pointer); found != promoted_.end()) {
        return emit({Opcode::copy, operands(value), found->second});
    }
    store(operand(pointer), operands(value), value->getType(), instruction.getAlign());
}

void FunctionLowering::lower_address(const llvm::GetElementPtrInst& instruction) {
    if (instruction.getType()->isVectorTy()) throw NotModelled{"a vector of addresses"};
    Operand pointer = operand(instruction.getPointerOperand());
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
        pointer = emit_for(64, {Opcode::offset_pointer, {pointer, binary(Op::mul, index, module_.number(64, stride))}});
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
    llvm::Type* type = instruction.getNewValOperand()->getType();
    const Operand pointer = operand(instruction.getPointerOperand());
    const Operand old = load(pointer, type, instruction.getAlign()).front();
    const Operand matches = binary(Op::eq, old, operand(instruction.getCompareOperand()));
    store(pointer, {select(matches, operand(instruction.getNewValOperand()), old)}, type, instruction.getAlign());
    set(instruction, {old, matches});
}

} // namespace assay
