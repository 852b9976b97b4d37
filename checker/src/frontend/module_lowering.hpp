// Lowers what belongs to a whole LLVM module: globals, constants, types and source locations.
#pragma once

#include "frontend/annotations.hpp"
#include "frontend/frontend.hpp"

#include <llvm/IR/Module.h>

#include <map>

namespace assay {

// Thrown while lowering something that is not modelled. Only the paths that reach it are unsupported.
struct NotModelled {
    std::string what;
    // It cannot be lowered because it is undefined behaviour.
    bool is_fault = false;
};

// One word of a value of vector or aggregate type.
struct Part {
    unsigned width;
    std::uint64_t offset;
};

class ModuleLowering {
public:
    ModuleLowering(llvm::Module& module, std::shared_ptr<llvm::LLVMContext> context, const SourceOptions& options)
        : module_(module), context_(std::move(context)), options_(options) {}

    Program run() &&;

    std::vector<Part> parts_of(llvm::Type* type) const;
    Operands constant(const llvm::Constant* value);
    Operand number(unsigned width, const Integer& value) { return add_constant({width, value}); }
    Operand undefined(unsigned width) { return add_constant({width, 0, std::nullopt, true}); }
    // A function that the runtime defines.
    Operand runtime_function(const char* name);
    // The number by which a landing pad names a type; never zero.
    Operand type_number(const llvm::Value* type_info);
    LocationId location(const llvm::DILocation* where);
    bool makes_input(const llvm::Function& function) const;

    const llvm::DataLayout& layout() const { return module_.getDataLayout(); }
    unsigned pointer_width() const { return layout().getPointerSizeInBits(); }
    // Throws NotModelled unless the target is the one whose conventions for this are modelled.
    void require_native_target(const char* what) const;
    const std::shared_ptr<llvm::LLVMContext>& context() const { return context_; }
    const SourceOptions& options() const { return options_; }

private:
    Operand add_constant(Constant constant);
    bool calls_primitive(llvm::StringRef symbol) const { return module_.getFunction(symbol) != nullptr; }
    Constant scalar(const llvm::Constant* value);
    LocationId location(const llvm::DIScope* scope, unsigned line, unsigned column);
    LocationId location(const Location& where);
    void add_sites();
    void declare(const llvm::GlobalObject& object);
    void define(const llvm::GlobalVariable& variable, Global& global);
    void add_contents(const llvm::Constant* value, std::uint64_t offset, Global& global);
    void confine_pointers();
    void add_constructors();
    void add_harnesses();
    void read_annotations();

    llvm::Module& module_;
    std::shared_ptr<llvm::LLVMContext> context_;
    const SourceOptions& options_;
    Program program_;
    llvm::DenseMap<const llvm::Value*, GlobalId> global_ids_;
    llvm::DenseMap<const llvm::Constant*, Operands> constants_;
    std::map<Location, LocationId> location_ids_;
    llvm::DenseMap<const llvm::DILocation*, LocationId> known_locations_;
};

Integer to_integer(const llvm::APInt& value);

// Each with the name that the source gave it.
std::vector<Annotation> harness_functions(const llvm::Module& module);

inline Program lower_module(llvm::Module& module, std::shared_ptr<llvm::LLVMContext> context,
                            const SourceOptions& options) {
    return ModuleLowering(module, std::move(context), options).run();
}

} // namespace assay
