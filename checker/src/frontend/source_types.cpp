#include "frontend/source_types.hpp"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/InstIterator.h>

namespace assay {
namespace {

namespace dwarf = llvm::dwarf;

constexpr std::uint64_t largest_variable_in_words = 1 << 14;

void add_bytes(std::uint64_t start, std::uint64_t end, std::map<std::uint64_t, Word>& words) {
    for (; start < end; ++start) words[start] = {start, 1, 8, false};
}

void add_scalars(const llvm::DIType* declared, std::uint64_t offset, std::map<std::uint64_t, Word>& words) {
    const llvm::DIType* type = plain_type(declared);
    const auto* composite = llvm::dyn_cast_or_null<llvm::DICompositeType>(type);
    if (type == nullptr) return;
    const auto size = unsigned(type->getSizeInBits() / 8);
    if (type->getTag() == dwarf::DW_TAG_union_type || type->isVector()) {
        add_bytes(offset, offset + size, words);
    } else if (composite == nullptr || type->getTag() == dwarf::DW_TAG_enumeration_type) {
        const auto* basic = llvm::dyn_cast<llvm::DIBasicType>(type);
        const bool is_signed = basic != nullptr && basic->getSignedness() == llvm::DIBasicType::Signedness::Signed;
        if (size != 0)
            words[offset] = {offset,    size,  is_bool(type) ? 1 : size * 8,
                             is_signed, false, composite == nullptr && basic == nullptr};
    } else if (type->getTag() == dwarf::DW_TAG_array_type) {
        const std::uint64_t stride = plain_type(composite->getBaseType())->getSizeInBits() / 8;
        for (std::uint64_t start = 0; stride != 0 && start < size; start += stride)
            add_scalars(composite->getBaseType(), offset + start, words);
    } else {
        for (const llvm::DINode* element : composite->getElements()) {
            const auto* member = llvm::dyn_cast<llvm::DIDerivedType>(element);
            if (member == nullptr || member->isStaticMember() || member->isVirtual()) continue;
            const std::uint64_t start = offset + member->getOffsetInBits() / 8;
            if (member->isBitField()) {
                add_bytes(start, offset + (member->getOffsetInBits() + member->getSizeInBits() + 7) / 8, words);
            } else {
                add_scalars(member->getBaseType(), start, words);
            }
        }
    }
}

} // namespace

const llvm::DIType* plain_type(const llvm::DIType* type) {
    constexpr std::array wrappers{dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type, dwarf::DW_TAG_volatile_type,
                                  dwarf::DW_TAG_restrict_type, dwarf::DW_TAG_atomic_type};
    while (type != nullptr && llvm::is_contained(wrappers, type->getTag()))
        type = llvm::cast<llvm::DIDerivedType>(type)->getBaseType();
    return type;
}

bool is_bool(const llvm::DIType* type) {
    const auto* basic = llvm::dyn_cast_or_null<llvm::DIBasicType>(plain_type(type));
    return basic != nullptr && basic->getEncoding() == dwarf::DW_ATE_boolean;
}

const llvm::DIType* referred_type(const llvm::DIType* type, bool is_pointer) {
    const auto* derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(plain_type(type));
    const bool refers =
        derived != nullptr && (is_pointer ? derived->getTag() == dwarf::DW_TAG_pointer_type
                                          : derived->getTag() == dwarf::DW_TAG_reference_type ||
                                                derived->getTag() == dwarf::DW_TAG_rvalue_reference_type);
    return refers ? derived->getBaseType() : nullptr;
}

std::uint64_t stride_of(const llvm::DIType* type) {
    if (const llvm::DIType* pointee = plain_type(referred_type(type, true))) {
        const std::uint64_t size = pointee->getSizeInBits() / 8;
        return size == 0 ? 1 : size & (~size + 1);
    }
    const auto* wrapper = llvm::dyn_cast_or_null<llvm::DICompositeType>(plain_type(type));
    if (wrapper == nullptr) return 1;
    for (const llvm::DINode* element : wrapper->getElements()) {
        const auto* member = llvm::dyn_cast<llvm::DIDerivedType>(element);
        if (member != nullptr && member->getTag() == dwarf::DW_TAG_member && !member->isStaticMember())
            return stride_of(member->getBaseType());
    }
    return 1;
}

bool is_same_type(const llvm::DIType* a, const llvm::DIType* b) {
    a = plain_type(a);
    b = plain_type(b);
    if (a == b || a == nullptr || b == nullptr) return a == b;
    if (a->getTag() != b->getTag() || a->getName() != b->getName()) return false;
    return a->getTag() != dwarf::DW_TAG_pointer_type || is_same_type(referred_type(a, true), referred_type(b, true));
}

std::vector<std::pair<const llvm::DILocalVariable*, llvm::Value*>> variables_in(const llvm::Function& function) {
    std::vector<std::pair<const llvm::DILocalVariable*, llvm::Value*>> variables;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        for (llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
            if (record.isDbgDeclare() && record.getExpression()->getNumElements() == 0)
                variables.emplace_back(record.getVariable(), record.getVariableLocationOp(0));
        }
    }
    return variables;
}

std::vector<std::string> parameter_names(const llvm::Function& function) {
    std::vector<std::string> names;
    for (const auto& [variable, address] : variables_in(function)) {
        if (!variable->isParameter()) continue;
        names.resize(std::max<std::size_t>(names.size(), variable->getArg()));
        names[variable->getArg() - 1] = variable->isObjectPointer() ? "*this" : variable->getName();
    }
    return names;
}

std::string parameter_type(const llvm::Function& function, std::size_t index) {
    for (const auto& [variable, address] : variables_in(function)) {
        if (variable->getArg() != index + 1) continue;
        std::string stars;
        for (const llvm::DIType* type = variable->getType(); type != nullptr;) {
            if (!type->getName().empty()) return type->getName().str() + stars;
            if (type->getTag() == dwarf::DW_TAG_pointer_type && !variable->isObjectPointer()) stars += '*';
            const auto* derived = llvm::dyn_cast<llvm::DIDerivedType>(type);
            type = derived != nullptr ? derived->getBaseType() : nullptr;
        }
    }
    return "";
}

std::vector<Word> words_of(const llvm::GlobalVariable& variable, std::uint64_t size) {
    if (size > largest_variable_in_words) return {};
    llvm::SmallVector<llvm::DIGlobalVariableExpression*> descriptions;
    variable.getDebugInfo(descriptions);
    std::map<std::uint64_t, Word> scalars;
    if (!descriptions.empty()) add_scalars(descriptions.front()->getVariable()->getType(), 0, scalars);
    std::vector<Word> words;
    for (std::uint64_t offset = 0; offset < size; offset += words.back().size) {
        const auto found = scalars.find(offset);
        words.push_back(found != scalars.end() && offset + found->second.size <= size
                            ? found->second
                            : Word{offset, 1, 8, false, !descriptions.empty()});
    }
    return words;
}

} // namespace assay
