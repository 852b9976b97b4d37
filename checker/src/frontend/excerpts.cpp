// Which instructions are cut out is a guess. Any cut keeps the function's meaning, so a bad guess only loses a proof.
#include "frontend/excerpts.hpp"

#include "frontend/linking.hpp"
#include "frontend/module_writing.hpp"
#include "marks.hpp"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

namespace assay {
namespace {

using Blocks = std::vector<llvm::BasicBlock*>;

// These act through the debug information, which an excerpt lacks.
bool is_needed_mark(const llvm::Instruction& instruction) {
    return instruction.getName().starts_with(marks::fault) || instruction.getName().starts_with(marks::scope);
}

// From the first instruction of those lines to the last before a later line's, as clang laid them out.
Blocks split_off(llvm::Function& function, unsigned first_line, unsigned last_line) {
    llvm::Instruction* first = nullptr;
    llvm::Instruction* last = nullptr;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        const unsigned line = instruction.getDebugLoc() ? instruction.getDebugLoc().getLine() : 0;
        if (line > last_line && first != nullptr) break;
        if (line < first_line || line > last_line || llvm::isa<llvm::PHINode>(instruction) || instruction.isEHPad())
            continue;
        last = &instruction;
        if (first == nullptr) first = last;
    }
    if (first == nullptr) return {};
    first->getParent()->splitBasicBlock(first);
    if (!last->isTerminator()) last->getParent()->splitBasicBlock(last->getNextNode());
    Blocks blocks{first->getParent()};
    while (blocks.back() != last->getParent()) blocks.push_back(blocks.back()->getNextNode());
    return blocks;
}

// An excerpt is handed its variables with values in them, so each that it reads must have been given one on every path.
bool may_read_unset_variable(llvm::Function& function, const Blocks& blocks) {
    const llvm::DominatorTree dominators(function);
    for (llvm::Instruction& local : function.getEntryBlock()) {
        if (!llvm::isa<llvm::AllocaInst>(local) || llvm::findDVRDeclares(&local).empty()) continue;
        std::vector<const llvm::Instruction*> uses;
        for (const llvm::User* user : local.users()) {
            const auto* use = llvm::cast<llvm::Instruction>(user);
            if (!use->isLifetimeStartOrEnd()) uses.push_back(use);
        }
        const auto is_inside = [&](const llvm::Instruction* use) {
            return llvm::is_contained(blocks, use->getParent());
        };
        const auto is_unset = [&](const llvm::Instruction* use) {
            const bool sets_it = llvm::isa<llvm::StoreInst>(use) && llvm::getLoadStorePointerOperand(use) == &local;
            return is_inside(use) && !sets_it && llvm::none_of(uses, [&](const llvm::Instruction* earlier) {
                       return !llvm::isa<llvm::LoadInst>(earlier) && earlier != use &&
                              dominators.dominates(earlier, use);
                   });
        };
        if (!llvm::all_of(uses, is_inside) && llvm::any_of(uses, is_unset)) return true;
    }
    return false;
}

// A local that nothing else uses goes along. It starts uninitialised, so no proof can rest on what it held before.
// The others become parameters as they are first used, so each gets a use that fixes their order.
void hand_over_locals(llvm::Function& function, const Blocks& blocks) {
    for (llvm::Instruction& local : llvm::make_early_inc_range(function.getEntryBlock())) {
        if (!llvm::isa<llvm::AllocaInst>(local)) continue;
        std::vector<llvm::Instruction*> outside;
        for (llvm::User* user : local.users()) {
            auto* instruction = llvm::cast<llvm::Instruction>(user);
            if (!llvm::is_contained(blocks, instruction->getParent())) outside.push_back(instruction);
        }
        llvm::Instruction* start = &blocks.front()->front();
        if (std::ranges::all_of(outside, &llvm::Instruction::isLifetimeStartOrEnd)) {
            for (llvm::Instruction* marker : outside) marker->eraseFromParent();
            local.moveBefore(start);
        } else if (outside.size() != local.getNumUses()) {
            llvm::IRBuilder<> builder(start);
            builder.CreateConstGEP1_32(builder.getInt8Ty(), &local, 0);
        }
    }
}

// Zero unless it is a local variable, or a parameter that is passed on the stack.
std::uint64_t size_of_local(const llvm::Value* value, const llvm::DataLayout& layout) {
    if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(value))
        return local->getAllocationSize(layout).value_or(llvm::TypeSize::getZero());
    const auto* parameter = llvm::dyn_cast<llvm::Argument>(value);
    return parameter != nullptr && parameter->hasByValAttr() ? parameter->getPassPointeeByValueCopySize(layout) : 0;
}

// Each local is an object of its own.
void describe_locals(llvm::Function& excerpt) {
    const auto* call = llvm::cast<llvm::CallBase>(excerpt.user_back());
    for (llvm::Argument& parameter : excerpt.args()) {
        const llvm::Value* argument = call->getArgOperand(parameter.getArgNo());
        const std::uint64_t size = size_of_local(argument, excerpt.getDataLayout());
        if (size == 0) continue;
        llvm::AttrBuilder facts(excerpt.getContext());
        facts.addDereferenceableAttr(size).addAlignmentAttr(argument->getPointerAlignment(excerpt.getDataLayout()));
        parameter.addAttrs(facts.addAttribute(llvm::Attribute::NoAlias));
    }
}

// Clang numbers its names, so a change in the excerpt would show in the rest.
void forget_names(llvm::Function& function) {
    for (llvm::BasicBlock& block : function) {
        block.setName("");
        for (llvm::Instruction& instruction : block) instruction.setName("");
    }
}

} // namespace

std::optional<Excerpts> cut_excerpts(const CompiledFile& compiled, const std::vector<Instance>& instances,
                                     unsigned first_line, unsigned last_line) {
    Linking linking;
    const ModulePointer module = linking.read(*compiled.bitcode);
    std::vector<Blocks> cuts;
    for (const Instance& instance : instances) {
        llvm::Function* function = module->getFunction(instance.symbol);
        if (function == nullptr || llvm::any_of(llvm::instructions(function), is_needed_mark)) return std::nullopt;
        cuts.push_back(split_off(*function, first_line, last_line));
        if (may_read_unset_variable(*function, cuts.back())) return std::nullopt;
    }
    llvm::StripDebugInfo(*module);
    std::vector<Instance> functions;
    for (const Blocks& blocks : cuts) {
        if (blocks.empty()) continue;
        llvm::Function& function = *blocks.front()->getParent();
        hand_over_locals(function, blocks);
        llvm::CodeExtractor extractor(blocks, nullptr, false, nullptr, nullptr, nullptr, false, true, nullptr, "lines");
        llvm::Function* excerpt = extractor.extractCodeRegion(llvm::CodeExtractorAnalysisCache(function));
        if (excerpt == nullptr) return std::nullopt;
        describe_locals(*excerpt);
        forget_names(function);
        functions.push_back({excerpt->getName().str()});
    }
    if (llvm::verifyModule(*module)) return std::nullopt;
    return Excerpts{compiled_from(*module, compiled.file), functions};
}

} // namespace assay
