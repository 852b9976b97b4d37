// Where each local lives, and when its life begins and ends.
#include "frontend/function_lowering.hpp"
#include "marks.hpp"

#include <llvm/IR/DebugInfo.h>

namespace assay {
namespace {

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

// No name in the source has a dot.
bool is_mark(std::string_view name) { return name.starts_with("assay."); }

} // namespace

const llvm::DILocalVariable* variable_of(const llvm::Value* local) {
    const auto declarations = llvm::findDVRDeclares(const_cast<llvm::Value*>(local));
    return declarations.empty() ? nullptr : declarations.front()->getVariable();
}

std::string source_name(const llvm::Value* local) {
    const llvm::DILocalVariable* variable = variable_of(local);
    return variable != nullptr ? variable->getName().str() : "";
}

// The plugin's mark around the statement that declares the local, or null.
const llvm::AllocaInst* FunctionLowering::scope_mark_of(const llvm::AllocaInst& local) const {
    const llvm::DILocalVariable* variable = variable_of(&local);
    if (variable == nullptr || !local.isStaticAlloca()) return nullptr;
    for (const llvm::DIScope* scope = variable->getScope(); llvm::isa<llvm::DILexicalBlockBase>(scope);
         scope = scope->getScope()) {
        for (const auto& [mark, locals] : companions_) {
            if (variable_of(mark)->getScope() == scope) return llvm::cast<llvm::AllocaInst>(mark);
        }
    }
    return nullptr;
}

void FunctionLowering::lower_local(const llvm::AllocaInst& local) {
    const bool has_markers = llvm::any_of(local.users(), is_lifetime_marker);
    if (has_markers && source_name(&local) == marks::scope) companions_[&local];
    const llvm::AllocaInst* mark = has_markers ? nullptr : scope_mark_of(local);
    if (mark != nullptr) companions_[mark].push_back(&local);
    if (is_only_read_and_written_whole(local)) {
        promoted_[&local] = registers(local.getAllocatedType(), false);
    } else if (has_markers || mark != nullptr) {
        scoped_.insert(&local);
    }
    if (!has_markers && mark == nullptr) begin_life(local);
}

// A mark acts where it is initialised. Gives false for any other place.
bool FunctionLowering::lower_mark(const llvm::Value* place) {
    const auto* mark = llvm::dyn_cast<llvm::AllocaInst>(place);
    const std::string name = mark != nullptr ? source_name(mark) : "";
    if (name.starts_with(marks::seal)) seal(*mark, std::string_view(name).substr(marks::seal.size()));
    if (name == marks::fault) fail("this constant initialiser has undefined behaviour");
    return is_mark(name);
}

void FunctionLowering::seal(const llvm::AllocaInst& mark, std::string_view name) {
    const llvm::DIScope* scope = variable_of(&mark)->getScope();
    // Only temporaries come between a constant and its mark.
    for (const llvm::Instruction* local = mark.getPrevNode(); local != nullptr; local = local->getPrevNode()) {
        const llvm::DILocalVariable* variable = llvm::isa<llvm::AllocaInst>(local) ? variable_of(local) : nullptr;
        if (variable == nullptr || variable->getScope() != scope || variable->getName() != llvm::StringRef(name))
            continue;
        if (promoted_.contains(local)) {
            sealed_.insert(local);
        } else {
            emit({Opcode::seal, operands(local)});
        }
        return;
    }
}

void FunctionLowering::begin_life(const llvm::AllocaInst& local) {
    const std::string name = source_name(&local);
    for (const llvm::AllocaInst* companion : companions_.lookup(&local)) begin_life(*companion);
    const bool is_input = module_.options().compat == Compat::cbmc && !name.empty() && !is_mark(name);
    if (const auto found = promoted_.find(&local); found != promoted_.end()) {
        if (!is_input) return forget(found->second);
        return emit({.opcode = Opcode::input, .results = found->second, .input = InputName{name, "", true, true}});
    }
    Operand size = module_.number(64, module_.layout().getTypeAllocSize(local.getAllocatedType()).getFixedValue());
    if (local.isArrayAllocation()) {
        const unsigned size_bits = object_size_bits(module_.pointer_width());
        const Operand bytes =
            binary(Op::mul, resize(operand(local.getArraySize()), 128, false), resize(size, 128, false));
        require(binary(Op::ult, bytes, module_.number(128, Integer::power_of_two(size_bits))),
                "a local array is too large");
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
    for (const llvm::AllocaInst* companion : companions_.lookup(&local)) end_life(*companion);
    const auto found = promoted_.find(&local);
    if (found == promoted_.end()) return emit({Opcode::release, operands(&local)});
    forget(found->second);
}

void FunctionLowering::forget(const Operands& words) {
    for (const Operand& word : words) emit({Opcode::copy, {module_.undefined(word.width)}, {word}});
}

} // namespace assay
