// Calls, parameters, variable arguments and landing pads.
#include "frontend/function_lowering.hpp"
#include "marks.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>

namespace assay {
namespace {

// The variable that a call's result ends up in, through the temporaries that the ABI adds.
std::string variable_receiving(const llvm::CallBase& call) {
    llvm::SmallVector<const llvm::Value*> holders{
        call.hasStructRetAttr() ? llvm::getUnderlyingObject(call.getArgOperand(0)) : &call};
    for (std::size_t next = 0; next < holders.size() && next < 16; ++next) {
        const llvm::Value* holder = holders[next];
        if (llvm::isa<llvm::GlobalVariable>(holder)) return holder->getName().str();
        if (std::string name = source_name(holder); !name.empty()) return name;
        for (const llvm::User* user : holder->users()) {
            if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(user)) {
                if (store->getValueOperand() == holder)
                    holders.push_back(llvm::getUnderlyingObject(store->getPointerOperand()));
            } else if (const auto* copy = llvm::dyn_cast<llvm::MemCpyInst>(user)) {
                if (copy->getSource() == holder) holders.push_back(llvm::getUnderlyingObject(copy->getDest()));
            } else if (llvm::isa<llvm::CastInst, llvm::ExtractValueInst, llvm::LoadInst>(user)) {
                holders.push_back(user);
            }
        }
    }
    return "";
}

} // namespace

void FunctionLowering::lower_parameters() {
    for (const llvm::Argument& parameter : source_.args()) {
        llvm::append_range(function_.parameters, operands(&parameter));
        if (!parameter.hasByValAttr()) continue;
        const Operand size =
            module_.number(64, module_.layout().getTypeAllocSize(parameter.getParamByValType()).getFixedValue());
        const Operand copy = allocate(size, parameter.getParamAlign().valueOrOne().value(), "a parameter");
        emit({Opcode::copy_memory, {copy, operand(&parameter), size}});
        registers_[&parameter] = {copy};
    }
    // A constant stops being one when its destructor starts.
    if (function_.name.starts_with('~') && !source_.arg_empty()) {
        const llvm::Argument* self = source_.getArg(0);
        const Operand changeable =
            emit_for(module_.pointer_width(), {Opcode::set_constant, {operand(self), module_.number(1, 0)}});
        registers_[self] = {changeable};
    }
    function_.is_variadic = source_.isVarArg();
    if (function_.is_variadic) function_.parameters.push_back(new_register(64));
}

// Other checkers take a function without a body, whose name starts so, as a source of inputs.
bool FunctionLowering::lower_bodiless_input(const llvm::CallBase& call) {
    const auto* callee = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
    const Compat compat = module_.options().compat;
    if (compat == Compat::none || callee == nullptr || !callee->isDeclaration()) return false;
    const std::string spelled = llvm::demangle(callee->getName());
    llvm::StringRef type = llvm::StringRef(spelled).split('(').first;
    if (!type.consume_front("__VERIFIER_nondet_") && (compat != Compat::cbmc || !type.consume_front("nondet_")))
        return false;
    const bool is_signed =
        !call.hasRetAttr(llvm::Attribute::ZExt) && !type.starts_with_insensitive("u") && !type.starts_with("size");
    const InputName name{variable_receiving(call), type.str(), is_signed, false, callee->getName().str()};
    if (call.hasStructRetAttr()) {
        const Operand size =
            module_.number(64, module_.layout().getTypeAllocSize(call.getParamStructRetType(0)).getFixedValue());
        emit({.opcode = Opcode::make_arbitrary, .operands = {operand(call.getArgOperand(0)), size}, .input = name});
    } else {
        emit({.opcode = Opcode::input, .results = operands(&call), .input = name});
    }
    return true;
}

bool FunctionLowering::lower_pointer_mark(const llvm::CallBase& call) {
    const std::string_view name = call.getCalledOperand()->getName().ltrim('\1');
    if (name != marks::constant && name != marks::changeable && name != marks::unfolded) return false;
    Operand pointer = operand(call.getArgOperand(0));
    if (name != marks::unfolded)
        pointer = emit_for(module_.pointer_width(),
                           {Opcode::set_constant, {pointer, module_.number(1, int(name == marks::constant))}});
    set(call, {pointer});
    return true;
}

void FunctionLowering::lower_call(const llvm::CallBase& call) {
    if (call.isInlineAsm()) return lower_assembly(call);
    if (call.getIntrinsicID() != llvm::Intrinsic::not_intrinsic) return lower_intrinsic(call);
    if (lower_pointer_mark(call) || lower_bodiless_input(call)) return;
    // SV-COMP's programs may give it any body.
    if (module_.options().compat == Compat::svcomp && call.getCalledOperand()->getName() == "reach_error") {
        return fail("reach_error is called");
    }
    Instruction instruction{Opcode::call, operands(call.getCalledOperand())};
    Operands must_be_defined;
    for (unsigned index = 0; index < call.arg_size(); ++index) {
        const Operands words = operands(call.getArgOperand(index));
        if (index < call.getFunctionType()->getNumParams()) llvm::append_range(instruction.operands, words);
        if (call.paramHasAttr(index, llvm::Attribute::NoUndef)) llvm::append_range(must_be_defined, words);
    }
    if (!must_be_defined.empty()) emit({Opcode::require_defined, must_be_defined});
    instruction.is_variadic = call.getFunctionType()->isVarArg();
    if (instruction.is_variadic) instruction.operands.push_back(pack_variable_arguments(call));
    if (const auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(&call)) {
        instruction.unwind = edge(*invoke->getParent(), *invoke->getUnwindDest());
    }
    if (const llvm::Function* callee = call.getCalledFunction(); callee != nullptr && module_.makes_input(*callee)) {
        const llvm::StringRef spelled = callee->getSubprogram() != nullptr ? callee->getSubprogram()->getName() : "";
        instruction.input = {variable_receiving(call), spelled.split('<').second.rsplit('>').first.trim().str()};
    }
    instruction.results = operands(&call);
    emit(std::move(instruction));
}

// Lays them out as the System V ABI does on the stack, in an object that ends with the last one.
Operand FunctionLowering::pack_variable_arguments(const llvm::CallBase& call) {
    module_.require_native_target("variable arguments");
    struct Slot {
        unsigned index;
        std::uint64_t start;
        std::uint64_t size;
    };
    std::vector<Slot> slots;
    std::uint64_t end = 0;
    for (unsigned index = call.getFunctionType()->getNumParams(); index < call.arg_size(); ++index) {
        llvm::Type* type =
            call.isByValArgument(index) ? call.getParamByValType(index) : call.getArgOperand(index)->getType();
        const llvm::Align alignment =
            std::max(call.getParamAlign(index).valueOrOne(), module_.layout().getABITypeAlign(type));
        slots.push_back({index, llvm::alignTo(end, alignment), module_.layout().getTypeAllocSize(type)});
        end = llvm::alignTo(slots.back().start + slots.back().size, 8);
    }
    const Operand area = allocate(module_.number(64, end), 64, "the variable arguments");
    for (const auto [index, start, size] : slots) {
        const llvm::Value* argument = call.getArgOperand(index);
        const Operand place = offset_pointer(area, std::int64_t(start));
        if (call.isByValArgument(index)) {
            emit({Opcode::copy_memory, {place, operand(argument), module_.number(64, size)}});
        } else {
            store(place, operands(argument), argument->getType(), llvm::Align(8));
        }
    }
    return area;
}

// Says that the registers are used up, so that va_arg takes everything from the packed arguments.
void FunctionLowering::start_variable_arguments(Operand list) {
    module_.require_native_target("variable arguments");
    constexpr int integer_registers_end = 48;
    constexpr int vector_registers_end = 176;
    std::int64_t offset = 0;
    for (const Operand field : {module_.number(32, integer_registers_end), module_.number(32, vector_registers_end),
                                function_.parameters.back(), module_.number(64, 0)}) {
        emit({Opcode::store, {offset_pointer(list, offset), field}});
        offset += field.width / 8;
    }
}

void FunctionLowering::lower_landing_pad(const llvm::LandingPadInst& pad) {
    const Operand exception =
        emit_for(module_.pointer_width(), {Opcode::call, {module_.runtime_function("__assay_exception_in_flight")}});
    Operand selector = module_.number(32, 0);
    // Last clause first, so that the first one that matches has the last word, here and in the runtime.
    for (unsigned index = pad.getNumClauses(); index-- > 0;) {
        if (pad.isFilter(index)) throw NotModelled{"a dynamic exception specification"};
        const llvm::Constant* type = pad.getClause(index);
        const Operand matches =
            emit_for(1, {Opcode::call, {module_.runtime_function("__assay_catches"), exception, operand(type)}});
        selector = select(matches, module_.type_number(type), selector);
    }
    set(pad, {exception, selector});
}

} // namespace assay
