// Floating point, which LLVM computes for us when the operands are concrete.
#include "frontend/function_lowering.hpp"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Operator.h>
#include <llvm/TargetParser/Triple.h>

namespace assay {
namespace {

// One operation on scalars, in a module of its own that outlives the program's.
class Folder {
public:
    Folder(std::shared_ptr<llvm::LLVMContext> context, const llvm::Instruction& instruction, unsigned operand_count)
        : context_(std::move(context)),
          opcode_(instruction.getOpcode()),
          result_(instruction.getType()->getScalarType()) {
        for (unsigned index = 0; index < operand_count; ++index) {
            types_.push_back(instruction.getOperand(index)->getType()->getScalarType());
        }
        if (const auto* comparison = llvm::dyn_cast<llvm::FCmpInst>(&instruction))
            predicate_ = comparison->getPredicate();
        const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        if (call == nullptr) return;
        module_ = std::make_unique<llvm::Module>("", *context_);
        module_->setTargetTriple(instruction.getModule()->getTargetTriple());
        const auto callee = module_->getOrInsertFunction(call->getCalledFunction()->getName(), call->getFunctionType());
        llvm::Function* holder =
            llvm::Function::Create(call->getFunctionType(), llvm::Function::InternalLinkage, "", *module_);
        const std::vector<llvm::Value*> arguments(llvm::pointer_iterator(holder->arg_begin()),
                                                  llvm::pointer_iterator(holder->arg_end()));
        call_ = llvm::CallInst::Create(callee, arguments, "", llvm::BasicBlock::Create(*context_, "", holder));
    }

    // Null where an operand is symbolic. A choice of constants is computed for each of them.
    Term apply(Terms& terms, std::vector<Term> operands) const {
        const auto symbolic = llvm::find_if(operands, [](Term each) { return !each->is_constant(); });
        if (symbolic == operands.end()) return fold(terms, operands);
        const Term choice = *symbolic;
        if (choice->choices == 0) return nullptr;
        *symbolic = choice->operand[1];
        const Term then = apply(terms, operands);
        *symbolic = choice->operand[2];
        const Term otherwise = then != nullptr ? apply(terms, operands) : nullptr;
        return otherwise != nullptr ? terms.ite(choice->operand[0], then, otherwise) : nullptr;
    }

private:
    bool sets_sign() const {
        const llvm::Intrinsic::ID id = call_ != nullptr ? call_->getIntrinsicID() : llvm::Intrinsic::not_intrinsic;
        return opcode_ == llvm::Instruction::FNeg || id == llvm::Intrinsic::fabs || id == llvm::Intrinsic::copysign;
    }

    llvm::Constant* evaluate(llvm::ArrayRef<llvm::Constant*> in) const {
        const llvm::DataLayout layout("");
        if (call_ != nullptr) {
            const llvm::TargetLibraryInfoImpl known{llvm::Triple(module_->getTargetTriple())};
            const llvm::TargetLibraryInfo library(known);
            return llvm::ConstantFoldCall(call_, call_->getCalledFunction(), in, &library);
        }
        if (opcode_ == llvm::Instruction::FCmp)
            return llvm::ConstantFoldCompareInstOperands(predicate_, in[0], in[1], layout);
        if (llvm::Instruction::isCast(opcode_)) return llvm::ConstantFoldCastOperand(opcode_, in[0], result_, layout);
        if (in.size() == 1) return llvm::ConstantFoldUnaryOpOperand(opcode_, in[0], layout);
        return llvm::ConstantFoldBinaryOpOperands(opcode_, in[0], in[1], layout);
    }

    Term fold(Terms& terms, llvm::ArrayRef<Term> operands) const {
        std::vector<llvm::Constant*> constants;
        for (const auto& [type, term] : llvm::zip(types_, operands)) {
            const llvm::APInt bits(term->width, term->value().to_string(), 10);
            if (type->isIntegerTy()) {
                constants.push_back(llvm::ConstantInt::get(type, bits));
            } else {
                constants.push_back(llvm::ConstantFP::get(*context_, llvm::APFloat(type->getFltSemantics(), bits)));
            }
        }
        const llvm::Constant* result = evaluate(constants);
        const auto width = unsigned(result_->getPrimitiveSizeInBits());
        if (const auto* integer = llvm::dyn_cast_or_null<llvm::ConstantInt>(result)) {
            return terms.constant(width, to_integer(integer->getValue()));
        }
        const auto* real = llvm::dyn_cast_or_null<llvm::ConstantFP>(result);
        if (real == nullptr) return nullptr;
        const Integer bits = to_integer(real->getValue().bitcastToAPInt());
        if (!real->isNaN() || sets_sign()) return terms.constant(width, bits);
        // Compilers and processors disagree on the sign of a NaN.
        return terms.ite(terms.variable(1), terms.constant(width, bits),
                         terms.constant(width, bits ^ Integer::power_of_two(width - 1)));
    }

    std::shared_ptr<llvm::LLVMContext> context_;
    std::unique_ptr<llvm::Module> module_;
    unsigned opcode_;
    llvm::CmpInst::Predicate predicate_ = llvm::CmpInst::FCMP_FALSE;
    llvm::Type* result_;
    std::vector<llvm::Type*> types_;
    llvm::CallInst* call_ = nullptr;
};

bool computes_with_floats(const llvm::Instruction& instruction) {
    const auto is_float = [](const llvm::Value* value) { return value->getType()->isFPOrFPVectorTy(); };
    if (!is_float(&instruction) && llvm::none_of(instruction.operands(), is_float)) return false;
    if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
        const llvm::Function* callee = call->getCalledFunction();
        const auto is_number = [](const llvm::Value* value) {
            return value->getType()->isFloatingPointTy() || value->getType()->isIntegerTy();
        };
        return callee != nullptr && callee->isDeclaration() && is_number(call) &&
               llvm::all_of(call->args(), is_number) && llvm::canConstantFoldCallTo(call, callee);
    }
    return llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::FCmpInst, llvm::CastInst>(instruction) &&
           !llvm::isa<llvm::BitCastInst>(instruction);
}

} // namespace

bool FunctionLowering::lower_float(const llvm::Instruction& instruction) {
    if (!computes_with_floats(instruction)) return false;
    module_.require_native_target("floating point");
    if (llvm::isa<llvm::FPMathOperator>(instruction) && instruction.getFastMathFlags().any()) {
        throw NotModelled{"floating point under -ffast-math"};
    }
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const unsigned count = call != nullptr ? call->arg_size() : instruction.getNumOperands();
    const std::vector<const llvm::Value*> values(instruction.value_op_begin(), instruction.value_op_begin() + count);
    // Without FMA instructions, the product is rounded before it is added.
    const bool rounds_twice = call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::fmuladd;
    if (rounds_twice && source_.getFnAttribute("target-features").getValueAsString().contains("+fma")) {
        throw NotModelled{"a floating-point multiply-add that the compiler may fuse"};
    }
    const auto folder = [&](const llvm::Instruction& operation, unsigned operand_count) {
        const auto shared = std::make_shared<Folder>(module_.context(), operation, operand_count);
        return [this, shared, width = operation.getType()->getScalarSizeInBits()](const Operands& in) {
            return emit_for(width, {.opcode = Opcode::compute,
                                    .operands = in,
                                    .text = "symbolic floating point, or a function of it that LLVM does not compute",
                                    .formula = [shared](Terms& terms, auto words) {
                                        return shared->apply(terms, {words.begin(), words.end()});
                                    }});
        };
    };
    if (!rounds_twice) {
        set_lanes(instruction, values, folder(instruction, count));
        return true;
    }
    const auto basic = [&](llvm::Instruction::BinaryOps opcode) {
        llvm::Value* any = llvm::PoisonValue::get(instruction.getType());
        const llvm::unique_value operation(llvm::BinaryOperator::Create(opcode, any, any));
        return folder(llvm::cast<llvm::Instruction>(*operation), 2);
    };
    const auto multiply = basic(llvm::Instruction::FMul);
    const auto add = basic(llvm::Instruction::FAdd);
    set_lanes(instruction, values, [&](const Operands& in) { return add({multiply({in[0], in[1]}), in[2]}); });
    return true;
}

} // namespace assay
