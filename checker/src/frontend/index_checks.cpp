#include "frontend/index_checks.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

namespace assay {
namespace {

constexpr std::uint64_t pointer_overflow_handler = 19;

bool guards_pointer_overflow(const llvm::BranchInst& branch) {
    const auto* trap =
        branch.isConditional() ? llvm::dyn_cast<llvm::IntrinsicInst>(&branch.getSuccessor(1)->front()) : nullptr;
    return trap != nullptr && trap->getIntrinsicID() == llvm::Intrinsic::ubsantrap &&
           llvm::cast<llvm::ConstantInt>(trap->getArgOperand(0))->equalsInt(pointer_overflow_handler);
}

// The conjunct `base + offset >= base`, or `<=`. For a signed index there is a select in its place.
llvm::ICmpInst* find_direction(llvm::Value* condition) {
    if (auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(condition)) {
        const auto* sum = llvm::dyn_cast<llvm::BinaryOperator>(comparison->getOperand(0));
        return comparison->isUnsigned() && sum != nullptr && sum->getOperand(0) == comparison->getOperand(1)
                   ? comparison
                   : nullptr;
    }
    auto* conjunction = llvm::dyn_cast<llvm::BinaryOperator>(condition);
    if (conjunction == nullptr || conjunction->getOpcode() != llvm::Instruction::And) return nullptr;
    llvm::ICmpInst* first = find_direction(conjunction->getOperand(0));
    return first != nullptr ? first : find_direction(conjunction->getOperand(1));
}

} // namespace

void simplify_index_checks(llvm::Function& function) {
    for (llvm::BasicBlock& block : function) {
        auto* branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
        if (branch == nullptr || !guards_pointer_overflow(*branch)) continue;
        llvm::Value* old = branch->getCondition();
        llvm::IRBuilder<> builder(branch);
        llvm::Value* holds = builder.getTrue();
        if (const llvm::ICmpInst* direction = find_direction(old)) {
            llvm::Value* offset = llvm::cast<llvm::BinaryOperator>(direction->getOperand(0))->getOperand(1);
            holds = builder.CreateICmp(direction->getSignedPredicate(), offset,
                                       llvm::Constant::getNullValue(offset->getType()));
        }
        branch->setCondition(holds);
        llvm::RecursivelyDeleteTriviallyDeadInstructions(old);
    }
}

} // namespace assay
