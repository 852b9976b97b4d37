#include "frontend/function_lowering.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>

namespace assay {
namespace {

// For a branch that only guards a trap: which of its two edges leads to the trap.
std::optional<unsigned> trap_edge(const llvm::Instruction& exit) {
    const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&exit);
    if (branch == nullptr || !branch->isConditional()) return std::nullopt;
    for (const unsigned index : {1U, 0U}) {
        if (trap_fault(branch->getSuccessor(index)->front())) return index;
    }
    return std::nullopt;
}

// The block that always comes next, unless something traps or throws.
const llvm::BasicBlock* sole_successor(const llvm::Instruction& exit) {
    if (const std::optional<unsigned> trap = trap_edge(exit)) return exit.getSuccessor(1 - *trap);
    const bool goes_one_way =
        llvm::isa<llvm::InvokeInst>(exit) || (llvm::isa<llvm::BranchInst>(exit) && exit.getNumSuccessors() == 1);
    return goes_one_way ? exit.getSuccessor(0) : nullptr;
}

// The block that can be lowered as the rest of this one.
const llvm::BasicBlock* continuation(const llvm::BasicBlock& block) {
    const llvm::BasicBlock* next = sole_successor(*block.getTerminator());
    return next != nullptr && next->getSinglePredecessor() == &block && next->phis().empty() ? next : nullptr;
}

// Reverse postorder, but with each loop in one piece.
std::vector<const llvm::BasicBlock*> in_execution_order(const llvm::Function& function, const llvm::LoopInfo& loops) {
    std::vector<const llvm::BasicBlock*> order;
    llvm::DenseMap<const llvm::BasicBlock*, std::vector<std::size_t>> keys;
    for (const llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
        const llvm::Loop* loop = loops.getLoopFor(block);
        if (loop != nullptr && loop->getHeader() == block) loop = loop->getParentLoop();
        std::vector<std::size_t> key = loop != nullptr ? keys.lookup(loop->getHeader()) : std::vector<std::size_t>{};
        key.push_back(order.size());
        keys[block] = std::move(key);
        order.push_back(block);
    }
    std::ranges::sort(order, {}, [&](const llvm::BasicBlock* block) -> const auto& { return keys.at(block); });
    return order;
}

} // namespace

// Gives the first LLVM block of each block.
std::vector<const llvm::BasicBlock*> FunctionLowering::arrange_blocks() {
    const llvm::DominatorTree dominators(source_);
    const llvm::LoopInfo loops(dominators);
    const std::vector<const llvm::BasicBlock*> order = in_execution_order(source_, loops);
    std::vector<const llvm::BasicBlock*> leaders;
    for (const llvm::BasicBlock* leader : order) {
        if (block_ids_.contains(leader)) continue;
        for (const auto* block = leader; block != nullptr; block = continuation(*block))
            block_ids_[block] = leaders.size();
        leaders.push_back(leader);
    }
    function_.blocks.resize(leaders.size());
    const auto block_of = [this](const llvm::BasicBlock* block) -> Block& {
        return function_.blocks[block_ids_[block]];
    };
    for (const llvm::BasicBlock* block : order) {
        const BlockId id = block_ids_[block];
        const llvm::Instruction* exit = block->getTerminator();
        for (const llvm::BasicBlock* next : llvm::successors(block)) {
            if (next == continuation(*block) || block_ids_[next] > id) continue;
            const llvm::Loop* loop = loops.isLoopHeader(next) ? loops.getLoopFor(next) : nullptr;
            block_of(next).loop_end = std::max(block_of(next).loop_end, id);
            block_of(next).loop_location =
                module_.location(loop != nullptr ? loop->getStartLoc() : exit->getDebugLoc());
        }
        const llvm::Loop* innermost = loops.getLoopFor(block);
        for (const llvm::Loop* loop = innermost; loop != nullptr; loop = loop->getParentLoop()) {
            block_of(loop->getHeader()).loop_end = std::max(block_of(loop->getHeader()).loop_end, id);
        }
        if (innermost != nullptr && llvm::isa<llvm::BranchInst>(exit) && sole_successor(*exit) == nullptr &&
            innermost->isLoopExiting(block)) {
            block_of(block).tested_loop = block_ids_[innermost->getHeader()];
        }
    }
    return leaders;
}

void FunctionLowering::run() {
    const std::vector<const llvm::BasicBlock*> leaders = arrange_blocks();
    for (const auto& [leader, block] : llvm::zip(leaders, function_.blocks)) {
        block_ = &block;
        location_ = function_.location;
        try {
            if (leader->isEntryBlock()) lower_parameters();
            for (const auto* piece = leader; piece != nullptr; piece = continuation(*piece)) lower_block(*piece);
        } catch (const NotModelled& gap) {
            stop_at(gap);
        }
        block.location = location_;
    }
}

void FunctionLowering::lower_block(const llvm::BasicBlock& block) {
    for (const llvm::Instruction& instruction : block) {
        const llvm::DILocation* where = instruction.getDebugLoc();
        if (where != nullptr && where->getLine() != 0) location_ = module_.location(where);
        if (instruction.isTerminator()) return lower_exit(instruction);
        // The rest of the block is still lowered, so that the checks in it are known.
        try {
            lower(instruction);
        } catch (const NotModelled& gap) {
            stop_at(gap);
        }
    }
}

void FunctionLowering::lower_exit(const llvm::Instruction& exit) {
    const llvm::BasicBlock& from = *exit.getParent();
    if (const llvm::BasicBlock* next = sole_successor(exit)) {
        if (const auto* call = llvm::dyn_cast<llvm::InvokeInst>(&exit)) lower_call(*call);
        if (const std::optional<unsigned> trap = trap_edge(exit)) {
            const Operand condition = operand(llvm::cast<llvm::BranchInst>(exit).getCondition());
            require(*trap == 1 ? condition : binary(Op::bit_xor, condition, module_.number(1, 1)),
                    trap_fault(exit.getSuccessor(*trap)->front()).value_or(""));
        }
        if (next != continuation(from)) block_->edges.push_back(edge(from, *next));
    } else if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&exit)) {
        block_->conditions = operands(branch->getCondition());
        block_->edges = {edge(from, *branch->getSuccessor(0)), edge(from, *branch->getSuccessor(1))};
    } else if (const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&exit)) {
        emit({Opcode::require_defined, operands(choice->getCondition())});
        for (const auto& option : choice->cases()) {
            block_->conditions.push_back(
                binary(Op::eq, operand(choice->getCondition()), operand(option.getCaseValue())));
            block_->edges.push_back(edge(from, *option.getCaseSuccessor()));
        }
        block_->edges.push_back(edge(from, *choice->getDefaultDest()));
    } else if (llvm::isa<llvm::ReturnInst>(exit)) {
        if (exit.getNumOperands() != 0) block_->returned = operands(exit.getOperand(0));
        if (source_.hasRetAttribute(llvm::Attribute::NoUndef)) emit({Opcode::require_defined, block_->returned});
    } else if (llvm::isa<llvm::ResumeInst, llvm::UnreachableInst>(exit)) {
        if (exit.getNumOperands() != 0) {
            emit({Opcode::call, {module_.runtime_function("__assay_resume"), operand(exit.getOperand(0))}});
        }
        fail("code marked unreachable is reached");
        block_->is_dead_end = exit.getNumOperands() == 0;
    } else {
        throw NotModelled{std::string("the instruction ") + exit.getOpcodeName()};
    }
}

void FunctionLowering::lower(const llvm::Instruction& instruction) {
    using Kind = llvm::Instruction;
    if (lower_float(instruction)) return;
    const std::vector<const llvm::Value*> values(instruction.value_op_begin(), instruction.value_op_end());
    const auto lanes = [&](llvm::function_ref<Operand(const Operands&)> lane) { set_lanes(instruction, values, lane); };
    switch (instruction.getOpcode()) {
    case Kind::PHI:
    case Kind::Fence: return;
    case Kind::Alloca: return lower_local(llvm::cast<llvm::AllocaInst>(instruction));
    case Kind::Load: return lower_load(llvm::cast<llvm::LoadInst>(instruction));
    case Kind::Store: return lower_store(llvm::cast<llvm::StoreInst>(instruction));
    case Kind::GetElementPtr: return lower_address(llvm::cast<llvm::GetElementPtrInst>(instruction));
    case Kind::AtomicRMW: return lower_atomic_update(llvm::cast<llvm::AtomicRMWInst>(instruction));
    case Kind::AtomicCmpXchg: return lower_compare_exchange(llvm::cast<llvm::AtomicCmpXchgInst>(instruction));
    case Kind::Call: return lower_call(llvm::cast<llvm::CallBase>(instruction));
    case Kind::LandingPad: return lower_landing_pad(llvm::cast<llvm::LandingPadInst>(instruction));
    case Kind::ExtractElement:
    case Kind::InsertElement: return lower_element_access(instruction);
    case Kind::ExtractValue:
    case Kind::InsertValue: return lower_member_access(instruction);
    case Kind::ShuffleVector: return lower_shuffle(llvm::cast<llvm::ShuffleVectorInst>(instruction));
    case Kind::BitCast: return set(instruction, reinterpret(operands(values[0]), instruction.getType()));
    case Kind::Select: return lanes([&](const Operands& in) { return select(in[0], in[1], in[2]); });
    case Kind::ICmp:
        return lanes(
            [&](const Operands& in) { return compare(llvm::cast<llvm::ICmpInst>(instruction), in[0], in[1]); });
    default: break;
    }
    if (const auto* operation = llvm::dyn_cast<llvm::BinaryOperator>(&instruction)) {
        return lanes([&](const Operands& in) { return arithmetic(*operation, in[0], in[1]); });
    }
    if (const auto* cast = llvm::dyn_cast<llvm::CastInst>(&instruction)) {
        return lanes([&](const Operands& in) { return convert(*cast, in[0]); });
    }
    throw NotModelled{std::string("the instruction ") + instruction.getOpcodeName()};
}

Edge FunctionLowering::edge(const llvm::BasicBlock& from, const llvm::BasicBlock& to) {
    Edge result{block_ids_.lookup(&to), {}, {}};
    for (const llvm::PHINode& phi : to.phis()) {
        llvm::append_range(result.sources, operands(phi.getIncomingValueForBlock(&from)));
        llvm::append_range(result.destinations, operands(&phi));
    }
    return result;
}

bool FunctionLowering::is_local(const llvm::Value* value) const {
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
    if (instruction == nullptr) return true;
    if (llvm::isa<llvm::PHINode>(instruction) || scoped_.contains(instruction)) return false;
    const BlockId home = block_ids_.lookup(instruction->getParent());
    // The function's own locals are made before its first call, and so before its states can part.
    const bool is_set_once = llvm::isa<llvm::AllocaInst>(instruction) &&
                             llvm::cast<llvm::AllocaInst>(instruction)->isStaticAlloca() &&
                             !source_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()->comesBefore(instruction);
    return is_set_once || llvm::all_of(instruction->uses(), [&](const llvm::Use& use) {
               const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
               const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
               return block_ids_.lookup(phi != nullptr ? phi->getIncomingBlock(use) : user->getParent()) == home;
           });
}

Operand FunctionLowering::new_register(unsigned width, bool local) {
    if (local) return {Operand::Kind::local, function_.local_count++, width};
    return {Operand::Kind::carried, function_.carried_count++, width};
}

Operands FunctionLowering::registers(llvm::Type* type, bool local) {
    Operands made;
    for (const Part& part : module_.parts_of(type)) made.push_back(new_register(part.width, local));
    return made;
}

Operands FunctionLowering::operands(const llvm::Value* value) {
    if (const auto* constant = llvm::dyn_cast<llvm::Constant>(value)) return module_.constant(constant);
    if (!registers_.contains(value)) registers_.try_emplace(value, registers(value->getType(), is_local(value)));
    return registers_.at(value);
}

void FunctionLowering::set(const llvm::Instruction& instruction, const Operands& sources) {
    // A local register keeps its value for as long as a local value made from it is in use, so it can stand for it.
    const bool can_share =
        llvm::none_of(sources, [](const Operand& each) { return each.kind == Operand::Kind::carried; });
    if (can_share && is_local(&instruction) && registers_.try_emplace(&instruction, sources).second) return;
    emit({Opcode::copy, sources, operands(&instruction)});
}

void FunctionLowering::set_lanes(const llvm::Instruction& instruction, llvm::ArrayRef<const llvm::Value*> values,
                                 llvm::function_ref<Operand(const Operands&)> lane) {
    std::vector<Operands> inputs;
    for (const llvm::Value* value : values) inputs.push_back(operands(value));
    Operands results(module_.parts_of(instruction.getType()).size());
    for (std::size_t index = 0; index < results.size(); ++index) {
        Operands in;
        for (const Operands& words : inputs) in.push_back(words.at(words.size() == 1 ? 0 : index));
        results[index] = lane(in);
    }
    set(instruction, results);
}

void FunctionLowering::stop_at(const NotModelled& gap) {
    if (gap.is_fault) return fail(gap.what);
    emit({.opcode = Opcode::unsupported, .text = gap.what});
}

void FunctionLowering::emit(Instruction instruction) {
    instruction.location = location_;
    block_->instructions.push_back(std::move(instruction));
}

Operand FunctionLowering::emit_for(unsigned width, Instruction instruction) {
    const Operand result = new_register(width);
    instruction.results = {result};
    emit(std::move(instruction));
    return result;
}

Operand FunctionLowering::compute(unsigned width, Operands inputs, Formula formula, Undefined undefined) {
    return emit_for(width, {.opcode = Opcode::compute,
                            .operands = std::move(inputs),
                            .formula = std::move(formula),
                            .undefined = undefined});
}

Operand FunctionLowering::binary(Op op, Operand a, Operand b, Undefined undefined) {
    const bool compares = op == Op::eq || op == Op::ult || op == Op::slt;
    const unsigned width = compares ? 1 : op == Op::concat ? a.width + b.width : a.width;
    return compute(width, {a, b}, [op](Terms& terms, auto in) { return terms.binary(op, in[0], in[1]); }, undefined);
}

Operand FunctionLowering::select(Operand condition, Operand then, Operand otherwise) {
    return emit_for(then.width, {Opcode::select, {condition, then, otherwise}});
}

Operand FunctionLowering::resize(Operand value, unsigned width, bool is_signed) {
    if (value.width == width) return value;
    return compute(
        width, {value}, [=](Terms& terms, auto in) { return terms.resize(in[0], width, is_signed); }, Undefined::moved);
}

void FunctionLowering::require(Operands inputs, Formula holds, std::string fault) {
    require(compute(1, std::move(inputs), std::move(holds)), std::move(fault));
}

void FunctionLowering::require(Operand condition, std::string fault) {
    emit({.opcode = Opcode::require, .operands = {condition}, .text = std::move(fault)});
}

} // namespace assay
