#include "frontend/module_lowering.hpp"

#include "frontend/function_lowering.hpp"
#include "frontend/generated_source.hpp"
#include "frontend/harnesses.hpp"
#include "frontend/index_checks.hpp"
#include "frontend/loop_hooks.hpp"
#include "frontend/source_types.hpp"
#include "frontend/targets.hpp"
#include "marks.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Operator.h>

#include <sstream>

namespace assay {
namespace {

// A call stack shows a longer one without its template arguments.
constexpr std::size_t longest_name = 80;

} // namespace
Integer to_integer(const llvm::APInt& value) { return Integer::from_words(value.getRawData(), value.getNumWords()); }

std::vector<Annotation> harness_functions(const llvm::Module& module) { return annotated(module, "assay.proof:"); }

std::vector<Part> ModuleLowering::parts_of(llvm::Type* type) const {
    std::vector<Part> parts;
    const auto append = [&](llvm::Type* member, std::uint64_t start) {
        for (const Part& part : parts_of(member)) parts.push_back({part.width, start + part.offset});
    };
    if (auto* structure = llvm::dyn_cast<llvm::StructType>(type)) {
        for (unsigned index = 0; index < structure->getNumElements(); ++index) {
            append(structure->getElementType(index), layout().getStructLayout(structure)->getElementOffset(index));
        }
    } else if (auto* array = llvm::dyn_cast<llvm::ArrayType>(type)) {
        const std::uint64_t stride = layout().getTypeAllocSize(array->getElementType());
        for (std::uint64_t index = 0; index < array->getNumElements(); ++index)
            append(array->getElementType(), index * stride);
    } else if (auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
        const std::uint64_t bits = layout().getTypeSizeInBits(vector->getElementType());
        for (unsigned lane = 0; lane < vector->getNumElements(); ++lane)
            append(vector->getElementType(), lane * bits / 8);
    } else if (type->isIntOrPtrTy() || type->isFloatingPointTy()) {
        parts.push_back({unsigned(layout().getTypeSizeInBits(type)), 0});
    } else if (!type->isVoidTy()) {
        throw NotModelled{"a value of a target's own type"};
    }
    return parts;
}

Operand ModuleLowering::add_constant(Constant constant) {
    const Operand operand{Operand::Kind::constant, std::uint32_t(program_.constants.size()), constant.width};
    program_.constants.push_back(std::move(constant));
    return operand;
}

Constant ModuleLowering::scalar(const llvm::Constant* value) {
    const unsigned width = parts_of(value->getType()).front().width;
    if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(value)) return {width, to_integer(integer->getValue())};
    if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(value)) {
        return {width, to_integer(real->getValue().bitcastToAPInt())};
    }
    if (llvm::isa<llvm::UndefValue>(value)) return {width, 0, std::nullopt, true};
    if (value->isNullValue()) return {width, 0};
    if (const auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(value)) return scalar(alias->getAliasee());
    if (const auto* global = llvm::dyn_cast<llvm::GlobalValue>(value);
        global != nullptr && global->hasExternalWeakLinkage()) {
        throw NotModelled{"the weak symbol `" + llvm::demangle(global->getName()) + "`, which no file defines"};
    }
    if (const auto found = global_ids_.find(value); found != global_ids_.end()) return {width, 0, found->second};
    if (const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(value)) {
        Constant result = scalar(expression->getOperand(0));
        llvm::APInt offset(pointer_width(), 0);
        const auto* element = llvm::dyn_cast<llvm::GEPOperator>(expression);
        if (element != nullptr && element->accumulateConstantOffset(layout(), offset)) {
            result.value += offset.getSExtValue();
            const Global* base = result.base ? &program_.globals[*result.base] : nullptr;
            if (base != nullptr && base->size != 0 && !Interval{0, base->size}.contains(result.value)) {
                throw NotModelled{"a constant pointer leaves the bounds of `" + base->name + "`", true};
            }
            return result;
        }
        if (expression->isCast() && result.width == width) return result;
    }
    throw NotModelled{"a constant computed from addresses"};
}

Operands ModuleLowering::constant(const llvm::Constant* value) {
    if (const auto found = constants_.find(value); found != constants_.end()) return found->second;
    Operands operands;
    if (value->getType()->isAggregateType() || value->getType()->isVectorTy()) {
        for (unsigned index = 0; const llvm::Constant* element = value->getAggregateElement(index); ++index) {
            llvm::append_range(operands, constant(element));
        }
        if (operands.size() != parts_of(value->getType()).size()) throw NotModelled{"a vector computed from addresses"};
    } else {
        operands.push_back(add_constant(scalar(value)));
    }
    return constants_[value] = operands;
}

void ModuleLowering::require_native_target(const char* what) const {
    if (!is_native_target(module_)) throw NotModelled{std::string(what) + " on a target other than x86-64"};
}

Operand ModuleLowering::runtime_function(const char* name) {
    require_native_target("exception handling");
    const llvm::Function* function = module_.getFunction(name);
    if (function == nullptr) throw NotModelled{"exception handling other than C++'s"};
    return constant(function).front();
}

Operand ModuleLowering::type_number(const llvm::Value* type_info) {
    const auto found = global_ids_.find(type_info);
    return number(32, found == global_ids_.end() ? 1 : found->second + 2);
}

LocationId ModuleLowering::location(const llvm::DIScope* scope, unsigned line, unsigned column) {
    const std::filesystem::path file = std::filesystem::path(scope->getDirectory().str()) / scope->getFilename().str();
    return location({file.lexically_normal(), line, column});
}

LocationId ModuleLowering::location(const Location& where) {
    const auto [entry, is_new] = location_ids_.try_emplace(where, LocationId(program_.locations.size()));
    if (is_new) program_.locations.push_back(where);
    return entry->second;
}

LocationId ModuleLowering::location(const llvm::DILocation* where) {
    if (where == nullptr) return 0;
    const auto [entry, is_new] = known_locations_.try_emplace(where);
    if (is_new) entry->second = location(where->getScope(), where->getLine(), where->getColumn());
    return entry->second;
}

bool ModuleLowering::makes_input(const llvm::Function& function) const {
    return program_.globals[global_ids_.lookup(&function)].function.role == Function::Role::makes_input;
}

void ModuleLowering::declare(const llvm::GlobalObject& object) {
    global_ids_[&object] = GlobalId(program_.globals.size());
    Global& global = program_.globals.emplace_back();
    global.symbol = object.getName().ltrim('\1');
    global.name = llvm::demangle(global.symbol);
    global.alignment = object.getPointerAlignment(layout()).value();
    global.kind = Global::Kind::external;
    const auto* function = llvm::dyn_cast<llvm::Function>(&object);
    if (function == nullptr) {
        if (!object.isDeclaration()) global.size = layout().getTypeAllocSize(object.getValueType());
        return;
    }
    global.kind = Global::Kind::function;
    global.function.name = global.name;
    // A pointer to a member function keeps its lowest bit for marking virtual ones.
    global.alignment = std::max<std::uint64_t>(global.alignment, 2);
    global.size = 1;
    if (const llvm::DISubprogram* source = function->getSubprogram()) {
        if (!source->getName().empty()) global.function.name = source->getName();
        if (global.function.name.size() > longest_name && source->getName().ends_with('>'))
            global.function.name = source->getName().split('<').first.str() + "<...>";
        global.function.location = location(source, source->getLine(), 0);
        if (calls_primitive("__assay_name_input")) global.function.parameter_names = parameter_names(*function);
    }
}

void ModuleLowering::add_contents(const llvm::Constant* value, std::uint64_t offset, Global& global) {
    // Padding, which clang leaves undefined, is zero in the linked program.
    if (value->isNullValue() || llvm::isa<llvm::UndefValue>(value)) return;
    llvm::Type* type = value->getType();
    if (!type->isAggregateType()) {
        if (type->isVectorTy() && type->getScalarSizeInBits() % 8 != 0) throw NotModelled{"a vector of bits in memory"};
        for (const auto& [part, operand] : llvm::zip(parts_of(type), constant(value))) {
            global.contents.emplace_back(offset + part.offset, operand);
        }
        return;
    }
    auto* structure = llvm::dyn_cast<llvm::StructType>(type);
    for (unsigned index = 0; const llvm::Constant* element = value->getAggregateElement(index); ++index) {
        const std::uint64_t start = structure != nullptr ? layout().getStructLayout(structure)->getElementOffset(index)
                                                         : layout().getTypeAllocSize(element->getType()) * index;
        add_contents(element, offset + start, global);
    }
}

void ModuleLowering::define(const llvm::GlobalVariable& variable, Global& global) {
    if (!variable.hasInitializer() || variable.getName().starts_with("llvm.")) return;
    global.may_be_merged = variable.isConstant() && variable.hasGlobalUnnamedAddr();
    global.is_bookkeeping = variable.getSection() == "assay.bookkeeping";
    if (global.kind == Global::Kind::arbitrary) return;
    if (!variable.isConstant() && calls_primitive("__assay_input_globals"))
        global.words = words_of(variable, global.size);
    try {
        add_contents(variable.getInitializer(), 0, global);
        global.kind = variable.isConstant() ? Global::Kind::constant : Global::Kind::variable;
    } catch (const NotModelled&) {
        global.contents.clear();
    }
}

void ModuleLowering::confine_pointers() {
    for (const auto& [variable, text, arguments] : annotated(module_, marks::array)) {
        std::uint64_t place = 0;
        std::uint64_t distance = 0;
        std::uint64_t size = 0;
        std::istringstream(text) >> place >> distance >> size;
        for (auto& [offset, operand] : program_.globals[global_ids_.lookup(variable)].contents) {
            if (offset != place || size > INT32_MAX) continue;
            Constant pointer = program_.constants[operand.index];
            pointer.array_start = pointer.value.low_word() - distance;
            pointer.array_size = unsigned(size);
            operand = add_constant(std::move(pointer));
        }
    }
}

void ModuleLowering::add_constructors() {
    std::multimap<std::uint64_t, GlobalId> by_priority;
    for (const llvm::User* entry : entries_of(module_, "llvm.global_ctors")) {
        by_priority.emplace(llvm::cast<llvm::ConstantInt>(entry->getOperand(0))->getZExtValue(),
                            global_ids_.lookup(entry->getOperand(1)));
    }
    llvm::append_range(program_.constructors, llvm::make_second_range(by_priority));
}

void ModuleLowering::add_sites() {
    std::map<GlobalId, Harness*> harness_of;
    for (Harness& harness : program_.harnesses) harness_of[harness.function] = &harness;
    for (const auto& [function, text, arguments] : annotated(module_, marks::site)) {
        SiteId site = 0;
        std::string kind;
        Location where;
        std::istringstream words(text);
        std::getline(words >> site >> kind >> where.line >> std::ws, where.file);
        const llvm::DISubprogram* source = llvm::cast<llvm::Function>(function)->getSubprogram();
        if (source != nullptr)
            where.file =
                (std::filesystem::path(source->getUnit()->getDirectory().str()) / where.file).lexically_normal();
        Harness& harness = *harness_of.at(global_ids_.lookup(function));
        (kind == "check" ? harness.checks : harness.covers).emplace(site, location(where));
    }
}

void ModuleLowering::add_harnesses() {
    if (options_.entry.empty()) {
        std::map<const llvm::Value*, std::string> sources = generated_sources(module_);
        std::map<const llvm::Value*, std::string> kinds;
        for (const auto& [function, kind, arguments] : annotated(module_, "assay.kind:")) kinds[function] = kind;
        for (const auto& [function, name, arguments] : harness_functions(module_)) {
            Harness& harness = program_.harnesses.emplace_back(Harness{name, global_ids_.lookup(function)});
            program_.globals[harness.function].function.role = Function::Role::harness;
            harness.source = sources[function];
            harness.kind = kinds[function] == "trace" ? "transition" : kinds[function];
            if (kinds[function] == "trace") harness.trace_steps = options_.trace_steps;
        }
        return add_sites();
    }
    for (const auto& [id, global] : llvm::enumerate(program_.globals)) {
        if (global.function.blocks.empty() || (global.name != options_.entry && global.name != options_.entry + "()"))
            continue;
        if (const llvm::Function* runner = module_.getFunction("__assay_run_exit_handlers"))
            program_.exit_handlers = global_ids_.lookup(runner);
        program_.harnesses.push_back({options_.entry, GlobalId(id)});
        return;
    }
    throw InputError("no file defines " + options_.entry + "()");
}

void ModuleLowering::read_annotations() {
    using enum Function::Role;
    static const std::map<std::string, Function::Role> roles{
        {"any", makes_input},     {"filter", filters_input},    {"states", states},
        {"stands_in", stands_in}, {"states_loop", states_loop}, {"acts", acts},
        {"enforces", enforces},   {"invokes", invokes},         {"hides_inputs", hides_inputs}};
    for (const auto& [value, text, arguments] : annotated(module_, "assay.")) {
        Global& global = program_.globals[global_ids_.lookup(value)];
        if (roles.contains(text)) global.function.role = roles.at(text);
        if (text == "arbitrary") global.kind = Global::Kind::arbitrary;
        if (text == "variant")
            global.function.alternatives =
                unsigned(llvm::cast<llvm::ConstantInt>(arguments->getAggregateElement(0U))->getZExtValue());
        if (marks::settled.ends_with('.' + text)) global.is_settled = true;
    }
}

Program ModuleLowering::run() && {
    program_.pointer_width = pointer_width();
    program_.locations.emplace_back();
    attach_loop_invariants(module_);
    for (const llvm::GlobalObject& object : module_.global_objects()) declare(object);
    const auto global_of = [this](const llvm::Value* value) -> Global& {
        return program_.globals[global_ids_.lookup(value)];
    };
    read_annotations();
    for (const llvm::GlobalVariable& variable : module_.globals()) define(variable, global_of(&variable));
    confine_pointers();
    for (const auto& [variable, text, arguments] : annotated(module_, marks::bits)) {
        const int bits = std::stoi(text);
        for (Word& word : global_of(variable).words)
            word = {word.offset, word.size, unsigned(std::abs(bits)), bits < 0};
    }
    for (llvm::Function& function : module_) {
        simplify_index_checks(function);
        if (!function.isDeclaration()) FunctionLowering(*this, function, global_of(&function).function).run();
    }
    program_.command_line = GlobalId(program_.globals.size());
    Global& command_line = program_.globals.emplace_back();
    command_line.name = "argv";
    command_line.kind = Global::Kind::external;
    add_constructors();
    add_harnesses();
    return std::move(program_);
}

} // namespace assay
