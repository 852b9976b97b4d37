#include "frontend/twins.hpp"

#include "frontend/linking.hpp"
#include "frontend/module_writing.hpp"
#include "marks.hpp"
#include "store/digest.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace assay {
namespace {

using llvm::dyn_cast;

constexpr std::uint64_t most_argument_bytes = 1024;

bool is_stateless_library_function(const llvm::Function& function) {
    const std::string_view name = function.getName().ltrim('\1');
    if (name == marks::constant || name == marks::changeable || name == marks::unfolded) return true;
    return function.isIntrinsic() || function.getName().contains("__glibcxx_assert_fail") ||
           llvm::is_contained({"__assert_fail", "abort", "_ZSt9terminatev", "__cxa_begin_catch", "__gxx_personality_v0",
                               "memcpy", "memmove", "memset", "memcmp", "strlen"},
                              function.getName());
}

// Whether nothing but its arguments can change what it does, and it can change nothing else. Reads in what it calls.
bool is_self_contained(llvm::Function& root) {
    llvm::SetVector<llvm::Constant*> reached;
    reached.insert(&root);
    const auto add_operands = [&](llvm::User& user) {
        for (llvm::Value* operand : user.operand_values()) {
            if (auto* constant = dyn_cast<llvm::Constant>(operand)) reached.insert(constant);
        }
    };
    for (std::size_t next = 0; next != reached.size();) {
        llvm::Constant* constant = reached[next++];
        auto* function = dyn_cast<llvm::Function>(constant);
        if (function != nullptr) llvm::cantFail(function->materialize());
        add_operands(*constant);
        if (const auto* variable = dyn_cast<llvm::GlobalVariable>(constant)) {
            if (!variable->isConstant() || !variable->hasDefinitiveInitializer()) return false;
        } else if (function != nullptr) {
            if (function->isInterposable() || (function->isDeclaration() && !is_stateless_library_function(*function)))
                return false;
            for (llvm::Instruction& instruction : llvm::instructions(function)) {
                // Something else may be watching.
                if (instruction.isVolatile() || instruction.isAtomic()) return false;
                add_operands(instruction);
            }
        }
    }
    return true;
}

// The linker then takes only this function, under its new name, and private copies of what it uses.
void isolate(llvm::Module& module, llvm::Function& function, const char* name) {
    for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
        if (variable.hasAppendingLinkage()) variable.eraseFromParent();
    }
    for (llvm::GlobalValue& global : module.global_values()) {
        if (global.isDeclaration()) continue;
        global.setLinkage(llvm::GlobalValue::InternalLinkage);
        if (auto* object = dyn_cast<llvm::GlobalObject>(&global)) object->setComdat(nullptr);
    }
    function.setName(name);
    function.setLinkage(llvm::GlobalValue::ExternalLinkage);
}

void call_primitive(llvm::IRBuilder<>& builder, const char* name, llvm::ArrayRef<llvm::Value*> arguments) {
    llvm::SmallVector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    llvm::Module& module = *builder.GetInsertBlock()->getModule();
    builder.CreateCall(module.getOrInsertFunction(name, llvm::FunctionType::get(builder.getVoidTy(), types, false)),
                       arguments);
}

void excuse_undefined_behaviour(llvm::Module& module) {
    llvm::Function* trap = module.getFunction(llvm::Intrinsic::getName(llvm::Intrinsic::ubsantrap));
    if (trap == nullptr) return;
    for (llvm::User* user : llvm::make_early_inc_range(trap->users())) {
        llvm::IRBuilder<> builder(llvm::cast<llvm::Instruction>(user));
        call_primitive(builder, "__assay_assume", {builder.getInt8(0)});
        llvm::cast<llvm::Instruction>(user)->eraseFromParent();
    }
}

// The integer type that the source gives the parameter, if it has one.
const llvm::DIBasicType* source_type(const llvm::Function& function, llvm::StringRef name) {
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
            if (!record.getVariable()->isParameter() || record.getVariable()->getName() != name) continue;
            const llvm::DIType* type = record.getVariable()->getType();
            while (const auto* wrapper = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type))
                type = wrapper->getBaseType();
            return llvm::dyn_cast_or_null<llvm::DIBasicType>(type);
        }
    }
    return nullptr;
}

std::uint64_t bytes_behind(const llvm::Argument& parameter) {
    llvm::Type* copied = parameter.getPointeeInMemoryValueType();
    return copied != nullptr ? parameter.getParent()->getDataLayout().getTypeAllocSize(copied).getFixedValue()
                             : parameter.getDereferenceableBytes();
}

bool can_be_made(const llvm::Argument& parameter) {
    return parameter.getType()->isPointerTy() ? bytes_behind(parameter) <= most_argument_bytes
                                              : parameter.getType()->getPrimitiveSizeInBits() != 0;
}

class EntryBuilder {
public:
    EntryBuilder(llvm::Function& original, const char* name) : builder_(original.getContext()) {
        auto* entry = llvm::Function::Create(llvm::FunctionType::get(builder_.getVoidTy(), false),
                                             llvm::GlobalValue::ExternalLinkage, name, original.getParent());
        builder_.SetInsertPoint(llvm::BasicBlock::Create(original.getContext(), "", entry));
        while (arguments_.size() < original.arg_size()) add_argument(*original.getArg(arguments_.size()));
    }

    // Gives every word that the call returns or leaves behind.
    std::vector<llvm::Value*> call(llvm::Function& function) {
        for (const Cell& cell : cells_) builder_.CreateAlignedStore(cell.initial, cell.address, llvm::Align(1));
        llvm::CallInst* result = builder_.CreateCall(&function, arguments_);
        result->setAttributes(function.getAttributes().removeFnAttributes(function.getContext()));
        std::vector<llvm::Value*> words;
        add_words(result, words);
        for (const Cell& cell : cells_)
            words.push_back(builder_.CreateAlignedLoad(cell.initial->getType(), cell.address, llvm::Align(1)));
        return words;
    }

    void require_equal(const std::vector<llvm::Value*>& left, const std::vector<llvm::Value*>& right) {
        for (const auto& [one, other] : llvm::zip_equal(left, right)) {
            call_primitive(
                builder_, "__assay_check_if_reached",
                {builder_.CreateZExt(builder_.CreateICmpEQ(one, other), builder_.getInt8Ty()), builder_.getInt32(0)});
        }
    }

    std::vector<TwinParameter> finish() && {
        builder_.CreateRetVoid();
        return std::move(parameters_);
    }

private:
    struct Cell {
        llvm::Value* address;
        llvm::Value* initial;
    };

    llvm::Value* input(unsigned bits, bool is_signed) {
        const std::uint64_t bytes = llvm::divideCeil(bits, 8);
        llvm::Type* stored = builder_.getIntNTy(bytes * 8);
        llvm::Value* place = builder_.CreateAlloca(stored);
        call_primitive(builder_, "__assay_input",
                       {place, builder_.getInt64(bytes), builder_.getInt32(bits), builder_.getInt1(is_signed)});
        return builder_.CreateTrunc(builder_.CreateLoad(stored, place), builder_.getIntNTy(bits));
    }

    void add_object(const llvm::Argument& parameter) {
        const std::uint64_t size = bytes_behind(parameter);
        llvm::AllocaInst* object = builder_.CreateAlloca(llvm::ArrayType::get(builder_.getInt8Ty(), size));
        object->setAlignment(parameter.getParamAlign().value_or(llvm::Align(16)));
        const std::uint64_t step = std::min<std::uint64_t>(std::uint64_t{1} << llvm::countr_zero(size), 8);
        for (std::uint64_t offset = 0; offset < size; offset += step)
            cells_.push_back(
                {builder_.CreateConstGEP1_64(builder_.getInt8Ty(), object, offset), input(step * 8, false)});
        parameters_.push_back({parameter.hasStructRetAttr() ? "" : "*" + parameter.getName().str(),
                               std::to_string(step * 8) + "-bit words", size / step});
        arguments_.push_back(object);
    }

    // It points to no object, so the original is proved only if it never follows it.
    void add_address(const llvm::Argument& parameter) {
        const unsigned bits = parameter.getParent()->getDataLayout().getPointerSizeInBits();
        parameters_.push_back({parameter.getName().str(), "an address"});
        arguments_.push_back(builder_.CreateIntToPtr(input(bits, false), parameter.getType()));
    }

    void add_argument(const llvm::Argument& parameter) {
        if (parameter.getType()->isPointerTy())
            return bytes_behind(parameter) != 0 ? add_object(parameter) : add_address(parameter);
        const auto [name, part] = parameter.getName().split('.');
        const llvm::DIBasicType* type = source_type(*parameter.getParent(), name);
        const bool is_signed = type != nullptr && type->getSignedness() == llvm::DIBasicType::Signedness::Signed;
        parameters_.push_back({(type != nullptr ? name : parameter.getName()).str(),
                               type != nullptr ? type->getName().str() : "its bits"});
        // The ABI passes 128 bits in two halves.
        if (type != nullptr && type->getSizeInBits() == 128 && part == "coerce0") {
            llvm::Value* whole = input(128, is_signed);
            for (llvm::Value* half : {whole, builder_.CreateLShr(whole, 64)})
                arguments_.push_back(builder_.CreateTrunc(half, builder_.getInt64Ty()));
        } else {
            llvm::Value* bits = input(parameter.getType()->getPrimitiveSizeInBits(), is_signed);
            arguments_.push_back(builder_.CreateBitCast(bits, parameter.getType()));
        }
    }

    void add_words(llvm::Value* value, std::vector<llvm::Value*>& words) {
        llvm::Type* type = value->getType();
        if (type->isAggregateType()) {
            const std::uint64_t count = type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements();
            for (unsigned index = 0; index < count; ++index)
                add_words(builder_.CreateExtractValue(value, index), words);
        } else if (type->isPointerTy()) {
            words.push_back(value);
        } else if (!type->isVoidTy()) {
            words.push_back(builder_.CreateBitCast(value, builder_.getIntNTy(type->getPrimitiveSizeInBits())));
        }
    }

    llvm::IRBuilder<> builder_;
    std::vector<llvm::Value*> arguments_;
    std::vector<Cell> cells_;
    std::vector<TwinParameter> parameters_;
};

// Each version has its own copy of a text, and would seem to return another.
void share_literals(llvm::Module& module) {
    llvm::DenseMap<const llvm::Constant*, llvm::GlobalVariable*> first_copies;
    for (llvm::GlobalVariable& literal : module.globals()) {
        if (!literal.isConstant() || !literal.hasGlobalUnnamedAddr() || !literal.hasInitializer()) continue;
        const auto [first, is_new] = first_copies.try_emplace(literal.getInitializer(), &literal);
        if (!is_new && first->second->getAlign() == literal.getAlign()) literal.replaceAllUsesWith(first->second);
    }
}

bool erase_unused(llvm::Module& module) {
    std::vector<llvm::GlobalValue*> unused;
    for (llvm::GlobalValue& global : module.global_values()) {
        global.removeDeadConstantUsers();
        if (global.use_empty() && (global.isDeclaration() || global.isDiscardableIfUnused())) unused.push_back(&global);
    }
    for (llvm::GlobalValue* global : unused) global->eraseFromParent();
    return !unused.empty();
}

std::string text_without(const CompiledFile& compiled, const std::vector<Instance>& instances) {
    Linking linking;
    const ModulePointer module = linking.read(*compiled.bitcode);
    llvm::StripDebugInfo(*module);
    for (const Instance& instance : instances) {
        if (llvm::Function* function = module->getFunction(instance.symbol)) function->deleteBody();
    }
    while (erase_unused(*module)) {
    }
    // Clang emits each when it is first used, which may be in a body that is gone.
    const auto by_name = [](const llvm::Value& left, const llvm::Value& right) {
        return left.getName() < right.getName();
    };
    module->getFunctionList().sort(by_name);
    std::string text;
    llvm::raw_string_ostream(text) << *module;
    return text;
}

} // namespace

bool is_rest_unchanged(const CompiledFile& original, const CompiledFile& mutant,
                       const std::vector<Instance>& instances) {
    return text_without(original, instances) == text_without(mutant, instances);
}

std::optional<Twins> make_twins(const CompiledFile& original, const CompiledFile& mutant, const std::string& symbol,
                                const SourceOptions& options) {
    Linking linking;
    llvm::Module both("twins", *linking.context());
    for (const CompiledFile* version : {&original, &mutant}) {
        ModulePointer module = linking.open(*version->bitcode);
        llvm::Function* function = module->getFunction(symbol);
        if (function == nullptr || !is_self_contained(*function)) return std::nullopt;
        // These checks trap in the same way, but on what is defined.
        if (version == &original && !options.checks_unsigned_wrap && !options.checks_conversions)
            excuse_undefined_behaviour(*module);
        isolate(*module, *function, version == &original ? "assay.before" : "assay.after");
        both.setDataLayout(module->getDataLayout());
        linking.add(both, std::move(module));
    }
    llvm::Function& before = *both.getFunction("assay.before");
    llvm::Function& after = *both.getFunction("assay.after");
    if (before.getFunctionType() != after.getFunctionType() || before.isVarArg() ||
        !llvm::all_of(before.args(), can_be_made))
        return std::nullopt;

    share_literals(both);
    EntryBuilder alone(before, original_entry);
    alone.call(before);
    std::move(alone).finish();
    EntryBuilder together(before, comparing_entry);
    const std::vector<llvm::Value*> expected = together.call(before);
    together.require_equal(expected, together.call(after));
    const auto is_reference = [](const llvm::Argument& parameter) {
        return parameter.getDereferenceableBytes() != 0 && !parameter.hasPointeeInMemoryValueAttr() &&
               !parameter.hasNoAliasAttr();
    };
    const bool has_named_constant =
        !llvm::all_of(both.globals(), std::mem_fn(&llvm::GlobalValue::hasGlobalUnnamedAddr));
    std::vector<TwinParameter> parameters = std::move(together).finish();
    return Twins{compiled_from(both, original.file), std::move(parameters),
                 llvm::count_if(before.args(), is_reference) > (has_named_constant ? 0 : 1)};
}

std::string digest_of_function(const CompiledFile& compiled, const std::string& symbol) {
    Linking linking;
    ModulePointer module = linking.open(*compiled.bitcode);
    llvm::Function* function = module->getFunction(symbol);
    if (function == nullptr || function->isDeclaration()) return "";
    isolate(*module, *function, "assay.alone");
    llvm::Module alone("", *linking.context());
    alone.setDataLayout(module->getDataLayout());
    linking.add(alone, std::move(module));
    llvm::StripDebugInfo(alone);
    // Clang numbers these by what else is in the file.
    for (llvm::StructType* type : alone.getIdentifiedStructTypes()) type->setName("");
    for (llvm::GlobalVariable& variable : alone.globals()) {
        if (!variable.isDeclaration()) variable.setName("");
    }
    std::string text;
    llvm::raw_string_ostream(text) << alone;
    return digest_of(text);
}

std::vector<Instance> instances_of(const CompiledFile& compiled, const std::string& file, unsigned line) {
    Linking linking;
    const ModulePointer module = linking.read(*compiled.bitcode);
    std::vector<Instance> instances;
    for (const llvm::Function& function : *module) {
        const llvm::DISubprogram* source = function.getSubprogram();
        if (function.isDeclaration() || source == nullptr || source->getLine() != line) continue;
        std::error_code error;
        if (equivalent(std::filesystem::path(source->getDirectory().str()) / source->getFilename().str(), file, error))
            instances.push_back({function.getName().str(), function.hasLocalLinkage()});
    }
    return instances;
}

} // namespace assay
