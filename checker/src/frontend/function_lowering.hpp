// Lowers one LLVM function. Its control flow is in function_lowering.cpp, and each family of instructions has a
// lower_*.cpp of its own.
#pragma once

#include "frontend/module_lowering.hpp"

#include <llvm/IR/Instructions.h>

namespace llvm {
class DILocalVariable;
} // namespace llvm

namespace assay {

class FunctionLowering {
public:
    FunctionLowering(ModuleLowering& module, llvm::Function& source, Function& function)
        : module_(module), source_(source), function_(function) {}

    void run();

private:
    // Control flow and registers.
    std::vector<const llvm::BasicBlock*> arrange_blocks();
    void lower_block(const llvm::BasicBlock& block);
    void lower_exit(const llvm::Instruction& exit);
    void lower(const llvm::Instruction& instruction);
    Edge edge(const llvm::BasicBlock& from, const llvm::BasicBlock& to);
    bool is_local(const llvm::Value* value) const;
    Operands registers(llvm::Type* type, bool local);
    Operand new_register(unsigned width, bool local = true);
    Operands operands(const llvm::Value* value);
    Operand operand(const llvm::Value* value) { return operands(value).front(); }
    // Gives the instruction its value.
    void set(const llvm::Instruction& instruction, const Operands& sources);

    // Emitting.
    void emit(Instruction instruction);
    Operand emit_for(unsigned width, Instruction instruction);
    Operand compute(unsigned width, Operands inputs, Formula formula, Undefined undefined = Undefined::rejected);
    Operand binary(Op op, Operand a, Operand b, Undefined undefined = Undefined::rejected);
    Operand select(Operand condition, Operand then, Operand otherwise);
    Operand resize(Operand value, unsigned width, bool is_signed);
    void require(Operands inputs, Formula holds, std::string fault);
    void require(Operand condition, std::string fault);
    void fail(std::string fault) { require(module_.number(1, 0), std::move(fault)); }
    void stop_at(const NotModelled& gap);
    // Applies `lane` to the corresponding words of the values, of which a scalar stands in every lane.
    void set_lanes(const llvm::Instruction& instruction, llvm::ArrayRef<const llvm::Value*> values,
                   llvm::function_ref<Operand(const Operands&)> lane);

    // lower_arithmetic.cpp
    Operand arithmetic(const llvm::BinaryOperator& instruction, Operand a, Operand b);
    void require_defined_operation(const llvm::BinaryOperator& instruction, Op op, Operand a, Operand b);
    Operand compare(const llvm::ICmpInst& instruction, Operand a, Operand b);
    Operand convert(const llvm::CastInst& instruction, Operand value);
    Operands reinterpret(const Operands& words, llvm::Type* type);
    void lower_element_access(const llvm::Instruction& instruction);
    void lower_member_access(const llvm::Instruction& instruction);
    void lower_shuffle(const llvm::ShuffleVectorInst& instruction);

    // lower_float.cpp
    bool lower_float(const llvm::Instruction& instruction);

    // lower_locals.cpp
    void forget(const Operands& words);
    const llvm::AllocaInst* scope_mark_of(const llvm::AllocaInst& local) const;
    bool lower_mark(const llvm::Value* place);
    void seal(const llvm::AllocaInst& mark, std::string_view name);
    void lower_local(const llvm::AllocaInst& local);
    void begin_life(const llvm::AllocaInst& local);
    void end_life(const llvm::AllocaInst& local);

    // lower_memory.cpp
    Operand allocate(Operand size, std::uint64_t alignment, std::string name);
    Operand offset_pointer(Operand pointer, std::int64_t bytes);
    Operands load(Operand pointer, llvm::Type* type, llvm::Align alignment);
    void store(Operand pointer, const Operands& words, llvm::Type* type, llvm::Align alignment);
    void lower_load(const llvm::LoadInst& instruction);
    void lower_store(const llvm::StoreInst& instruction);
    void lower_address(const llvm::GetElementPtrInst& instruction);
    void lower_atomic_update(const llvm::AtomicRMWInst& instruction);
    void lower_compare_exchange(const llvm::AtomicCmpXchgInst& instruction);

    // lower_calls.cpp
    void lower_parameters();
    void lower_call(const llvm::CallBase& call);
    bool lower_pointer_mark(const llvm::CallBase& call);
    bool lower_bodiless_input(const llvm::CallBase& call);
    Operand pack_variable_arguments(const llvm::CallBase& call);
    void start_variable_arguments(Operand list);
    void lower_landing_pad(const llvm::LandingPadInst& pad);

    // lower_assembly.cpp
    void lower_assembly(const llvm::CallBase& call);

    // lower_intrinsics.cpp
    void lower_intrinsic(const llvm::CallBase& call);
    bool lower_effect(const llvm::CallBase& call);
    bool lower_overflow(const llvm::CallBase& call);
    bool lower_reduction(const llvm::CallBase& call);
    Operand integer_intrinsic(llvm::Intrinsic::ID id, const Operands& arguments);

    ModuleLowering& module_;
    llvm::Function& source_;
    Function& function_;
    // Each LLVM block's place. A chain of blocks with nothing but traps between them becomes one.
    llvm::DenseMap<const llvm::BasicBlock*, BlockId> block_ids_;
    llvm::DenseMap<const llvm::Value*, Operands> registers_;
    // The locals whose address is never taken, which live in registers.
    llvm::DenseMap<const llvm::Value*, Operands> promoted_;
    // The locals with lifetime markers, which are a new object each time that they begin.
    llvm::DenseSet<const llvm::Value*> scoped_;
    // For a mark of the plugin's, the locals without lifetime markers that begin and end with it.
    llvm::DenseMap<const llvm::Value*, std::vector<const llvm::AllocaInst*>> companions_;
    // The promoted constants whose initialisation has been lowered.
    llvm::DenseSet<const llvm::Value*> sealed_;
    Block* block_ = nullptr;
    LocationId location_ = 0;
};

// The fault that a call to a trap stands for; nothing for any other instruction.
std::optional<std::string> trap_fault(const llvm::Instruction& instruction);
// Null for a local that the source does not declare.
const llvm::DILocalVariable* variable_of(const llvm::Value* local);
// The name that the source gives the local, or else empty.
std::string source_name(const llvm::Value* local);

} // namespace assay
