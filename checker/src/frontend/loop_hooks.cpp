#include "frontend/loop_hooks.hpp"

#include "frontend/annotations.hpp"
#include "frontend/frontend.hpp"
#include "frontend/function_lowering.hpp"
#include "frontend/source_types.hpp"

#include <fmt/core.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <numeric>

namespace assay {
namespace {

// What the header's LoopHooks holds.
struct Invariant {
    std::string name;
    std::size_t number;
    std::uint64_t state_size;
    llvm::Function* clauses;
    llvm::Function* establish;
    llvm::Function* resume;
    llvm::Function* repeat;
};

std::string without_template_arguments(llvm::StringRef name) {
    std::string kept;
    int depth = 0;
    for (const char each : name) {
        depth += each == '<' ? 1 : 0;
        if (depth == 0) kept += each;
        depth -= each == '>' && depth > 0 ? 1 : 0;
    }
    return kept;
}

// The name may leave out the user's namespaces and template arguments, or add the parameters of an overload.
bool has_name(const llvm::Function& function, const std::string& wanted) {
    const std::string symbol = function.getName().str();
    llvm::ItaniumPartialDemangler demangler;
    if (demangler.partialDemangle(symbol.c_str())) return symbol == wanted;
    const std::unique_ptr<char, decltype(&std::free)> name(demangler.getFunctionName(nullptr, nullptr), std::free);
    const std::unique_ptr<char, decltype(&std::free)> list(demangler.getFunctionParameters(nullptr, nullptr),
                                                           std::free);
    if (!name || !list) return false;
    const std::string full = name.get();
    const bool is_library = full.starts_with("std::") || full.starts_with("__") || full.starts_with("assay::");
    return llvm::any_of(
        std::array{full, without_template_arguments(full), full + list.get()},
        [&](const std::string& each) { return each == wanted || (!is_library && each.ends_with("::" + wanted)); });
}

class Attachment {
public:
    Attachment(const Invariant& invariant, llvm::Function& function)
        : invariant_(invariant),
          function_(function),
          dominators_(function),
          loops_(dominators_),
          loop_(find_loop()),
          builder_(loop_.getHeader(), loop_.getHeader()->getFirstInsertionPt()) {}

    void run() {
        const llvm::DebugLoc start = loop_.getStartLoc();
        if (!start || !loop_.getHeader()->phis().empty() || loop_.getHeader()->isEHPad())
            refuse("cannot be attached to this loop");
        builder_.SetCurrentDebugLocation(start);
        // This comes first, as the hooks take the variables' addresses.
        const std::vector<llvm::AllocaInst*> assigned = assigned_locals();
        auto* state =
            new llvm::AllocaInst(llvm::ArrayType::get(builder_.getInt8Ty(), invariant_.state_size), 0, nullptr,
                                 llvm::Align(alignof(std::max_align_t)), "", function_.getEntryBlock().begin());
        std::vector<llvm::Value*> arguments{state};
        for (const auto& [parameter, address] : variables_in(*invariant_.clauses)) {
            if (parameter->getArg() > 1) arguments.push_back(address_of(*parameter));
        }
        if (arguments.size() != invariant_.establish->arg_size()) refuse("has a variable without a name");
        builder_.CreateCall(invariant_.establish, arguments);
        for (llvm::AllocaInst* local : assigned) vary(*local);
        builder_.CreateCall(invariant_.resume, arguments);

        llvm::SmallVector<llvm::BasicBlock*> latches;
        loop_.getLoopLatches(latches);
        llvm::MDNode* description = loop_.getLoopID();
        llvm::BasicBlock* end =
            llvm::SplitBlockPredecessors(loop_.getHeader(), latches, ".round", &dominators_, &loops_);
        loop_.setLoopID(description);
        builder_.SetInsertPoint(end->getTerminator());
        builder_.SetCurrentDebugLocation(start);
        builder_.CreateCall(invariant_.repeat, arguments);
    }

private:
    [[noreturn]] void refuse(const std::string& problem) const {
        throw InputError(
            fmt::format("the invariant {} for {} {}", invariant_.name, llvm::demangle(function_.getName()), problem));
    }

    llvm::Loop& find_loop() const {
        std::multimap<std::pair<unsigned, unsigned>, llvm::Loop*> in_source_order;
        for (llvm::Loop* loop : loops_.getLoopsInPreorder()) {
            const llvm::DebugLoc start = loop->getStartLoc();
            in_source_order.emplace(start ? std::pair(start.getLine(), start.getCol()) : std::pair(0U, 0U), loop);
        }
        if (invariant_.number == 0 || invariant_.number > in_source_order.size())
            refuse(fmt::format("names loop {}, but the function has {}", invariant_.number, in_source_order.size()));
        return *std::next(in_source_order.begin(), std::ptrdiff_t(invariant_.number) - 1)->second;
    }

    template <class Test>
    bool is_used_in_loop(const llvm::Value& local, const Test& is_such_a_use) const {
        return llvm::any_of(local.users(), [&](const llvm::User* user) {
            return loop_.contains(llvm::cast<llvm::Instruction>(user)) &&
                   is_such_a_use(*llvm::cast<llvm::Instruction>(user));
        });
    }

    bool begins_in_loop(const llvm::Value& local) const {
        return is_used_in_loop(local, [](const llvm::Instruction& user) {
            const auto* marker = llvm::dyn_cast<llvm::IntrinsicInst>(&user);
            return marker != nullptr && marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start;
        });
    }

    // Every local that could live in a register, where no frame would see it change; and those that clang made itself.
    std::vector<llvm::AllocaInst*> assigned_locals() const {
        std::vector<llvm::AllocaInst*> locals;
        for (llvm::Instruction& instruction : function_.getEntryBlock()) {
            auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
            if (local == nullptr || !local->isStaticAlloca() || begins_in_loop(*local)) continue;
            const std::string name = source_name(local);
            const bool is_stored = is_used_in_loop(*local, [&](const llvm::Instruction& user) {
                return llvm::isa<llvm::StoreInst>(user) && llvm::getLoadStorePointerOperand(&user) == local;
            });
            const bool is_clangs = (name.empty() && local->hasName() && !local->getName().starts_with("ref.tmp")) ||
                                   name.starts_with("__begin");
            const bool is_passed =
                is_used_in_loop(*local, [](const llvm::Instruction& user) { return !llvm::isa<llvm::LoadInst>(user); });
            if ((is_stored && local->getAllocatedType()->isSingleValueType()) || (is_clangs && is_passed))
                locals.push_back(local);
        }
        return locals;
    }

    void vary(llvm::AllocaInst& local) {
        const llvm::DILocalVariable* variable = variable_of(&local);
        const llvm::DIType* type = variable != nullptr ? variable->getType() : nullptr;
        llvm::Module& module = *function_.getParent();
        const std::uint64_t size = module.getDataLayout().getTypeAllocSize(local.getAllocatedType()) *
                                   llvm::cast<llvm::ConstantInt>(local.getArraySize())->getZExtValue();
        const unsigned pointer_size = module.getDataLayout().getPointerSize();
        const bool is_one_word = local.getAllocatedType()->isIntegerTy() && !local.isArrayAllocation();
        llvm::SmallVector<llvm::Value*> arguments{invariant_.clauses,
                                                  &local,
                                                  builder_.getInt64(size),
                                                  builder_.CreateGlobalString(source_name(&local)),
                                                  builder_.getInt64(is_one_word ? size : std::gcd(size, pointer_size)),
                                                  builder_.getInt64(is_bool(type) ? 1 : 0),
                                                  builder_.getInt64(size == pointer_size ? stride_of(type) : 1)};
        const auto types = llvm::map_to_vector(arguments, [](llvm::Value* each) { return each->getType(); });
        builder_.CreateCall(module.getOrInsertFunction("__assay_vary_local",
                                                       llvm::FunctionType::get(builder_.getVoidTy(), types, false)),
                            arguments);
    }

    static bool is_called(const llvm::DILocalVariable& variable, llvm::StringRef name) {
        const llvm::StringRef own = variable.getName();
        return own == name || (name == "self" && variable.isObjectPointer()) ||
               (name == "range_position" && own.starts_with("__begin")) ||
               (name == "range_end" && own.starts_with("__end"));
    }

    llvm::Value* address_of(const llvm::DILocalVariable& parameter) {
        const auto variables = variables_in(function_);
        const llvm::DebugLoc start = loop_.getStartLoc();
        for (const llvm::DIScope* scope = start->getScope(); llvm::isa_and_nonnull<llvm::DILocalScope>(scope);
             scope = scope->getScope()) {
            for (const auto& [variable, address] : variables) {
                if (variable->getScope() != scope || !is_called(*variable, parameter.getName()) ||
                    variable->getLine() > start.getLine() || begins_in_loop(*address))
                    continue;
                const llvm::DIType* referred = referred_type(variable->getType(), variable->isObjectPointer());
                if (!is_same_type(referred != nullptr ? referred : variable->getType(),
                                  referred_type(parameter.getType())))
                    refuse(fmt::format("gives `{}` another type than the function does", parameter.getName().str()));
                return referred != nullptr ? builder_.CreateLoad(builder_.getPtrTy(), address) : address;
            }
        }
        refuse(fmt::format("names `{}`, which is no variable that is declared before loop {}",
                           parameter.getName().str(), invariant_.number));
    }

    const Invariant& invariant_;
    llvm::Function& function_;
    llvm::DominatorTree dominators_;
    llvm::LoopInfo loops_;
    llvm::Loop& loop_;
    llvm::IRBuilder<> builder_;
};

} // namespace

void attach_loop_invariants(llvm::Module& module) {
    for (const Annotation& annotation : annotated(module, "assay.loop:")) {
        const auto* hooks = llvm::cast<llvm::GlobalVariable>(annotation.subject)->getInitializer();
        const auto hook = [&](unsigned index) { return llvm::cast<llvm::Function>(hooks->getAggregateElement(index)); };
        const auto [name, rest] = llvm::StringRef(annotation.text).split(' ');
        const auto [digits, function_name] = rest.split(' ');
        Invariant invariant{
            name.str(), 0,       llvm::cast<llvm::ConstantInt>(hooks->getAggregateElement(0U))->getZExtValue(),
            hook(1),    hook(2), hook(3),
            hook(4)};
        if (digits.getAsInteger(10, invariant.number))
            throw InputError("the invariant " + invariant.name + " needs its loop's number in digits");
        std::vector<llvm::Function*> named;
        for (llvm::Function& function : module) {
            if (!function.isDeclaration() && has_name(function, function_name.str())) named.push_back(&function);
        }
        if (named.empty())
            throw InputError(fmt::format("the invariant {} names {}, which these files do not define and use",
                                         invariant.name, function_name.str()));
        for (llvm::Function* function : named) Attachment(invariant, *function).run();
    }
}

} // namespace assay
