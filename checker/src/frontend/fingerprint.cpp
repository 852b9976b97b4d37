// The module is read as a graph. A node's own digest says nothing of the nodes that it points to, and a harness's
// hash numbers the nodes in the order in which it meets them, so names that clang makes up do not matter.
#include "frontend/fingerprint.hpp"

#include "store/digest.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include <deque>

namespace assay {
namespace {

using llvm::dyn_cast;
using llvm::isa;

struct Item {
    // What it stands for. A check or a cover has neither.
    const llvm::GlobalValue* global = nullptr;
    const llvm::MDNode* metadata = nullptr;
    std::string meaning = {};
    std::string placement = {};
    std::vector<Item*> edges = {};
    std::size_t size = 0;
};

class Graph {
public:
    explicit Graph(const llvm::Module& module) {
        const llvm::GlobalVariable* list = module.getNamedGlobal("llvm.global.annotations");
        if (list == nullptr || !list->hasInitializer()) return;
        for (const llvm::Use& use : list->getInitializer()->operands()) {
            const auto* entry = llvm::cast<llvm::User>(use);
            annotations_[entry->getOperand(0)].push_back(entry);
        }
    }

    Item* node(const llvm::GlobalValue* global) { return find(by_address_[global], {global}); }
    Item* node(const llvm::MDNode* metadata) { return find(by_address_[metadata], {nullptr, metadata}); }
    Item* site(const std::string& identity) { return find(sites_[identity], {}); }

    llvm::ArrayRef<const llvm::User*> annotations_of(const llvm::Value* value) const {
        const auto found = annotations_.find(value);
        if (found == annotations_.end()) return {};
        return found->second;
    }

    std::string digest(const llvm::Type* type) {
        if (const auto found = known_.find(type); found != known_.end()) return found->second;
        Digest parts;
        parts.add(type->getTypeID(), type->getNumContainedTypes());
        if (type->isIntegerTy()) parts.add(type->getIntegerBitWidth());
        if (type->isPointerTy()) parts.add(type->getPointerAddressSpace());
        if (type->isArrayTy()) parts.add(type->getArrayNumElements());
        if (type->isFunctionTy()) parts.add(type->isFunctionVarArg());
        if (const auto* vector = dyn_cast<llvm::VectorType>(type))
            parts.add(vector->getElementCount().getKnownMinValue());
        // The number after a name only keeps it apart from others.
        if (const auto* structure = dyn_cast<llvm::StructType>(type))
            parts.add(structure->isPacked(), structure->hasName() ? structure->getName().rtrim(".0123456789") : "");
        for (const llvm::Type* member : type->subtypes()) parts.add(digest(member));
        return known_[type] = parts.hex();
    }

    std::string digest(const llvm::AttributeList& attributes) {
        if (const auto found = known_.find(attributes.getRawPointer()); found != known_.end()) return found->second;
        Digest parts;
        for (const llvm::AttributeSet& set : attributes) {
            parts.add(set.getNumAttributes());
            for (const llvm::Attribute& each : set) {
                each.isTypeAttribute() ? parts.add(each.getKindAsEnum(), digest(each.getValueAsType()))
                                       : parts.add(each.getAsString());
            }
        }
        return known_[attributes.getRawPointer()] = parts.hex();
    }

private:
    Item* find(Item*& slot, Item fresh) {
        return slot != nullptr ? slot : slot = &nodes_.emplace_back(std::move(fresh));
    }

    std::deque<Item> nodes_;
    llvm::DenseMap<const void*, Item*> by_address_;
    llvm::StringMap<Item*> sites_;
    llvm::DenseMap<const void*, std::string> known_;
    llvm::DenseMap<const llvm::Value*, std::vector<const llvm::User*>> annotations_;
};

std::string text_of(const llvm::Value* value) {
    const auto* variable = dyn_cast<llvm::GlobalVariable>(value);
    const auto* data = variable != nullptr && variable->hasInitializer()
                           ? dyn_cast<llvm::ConstantDataSequential>(variable->getInitializer())
                           : nullptr;
    return data != nullptr ? data->getRawDataValues().str() : "";
}

std::string position_of(const llvm::DILocation* where) {
    if (where == nullptr) return "";
    return (where->getDirectory() + "/" + where->getFilename() + ":" + llvm::Twine(where->getLine()) + ":" +
            llvm::Twine(where->getColumn()))
        .str();
}

// Works out one node's digests and edges.
class Reader {
public:
    Reader(Graph& graph, Item& node) : graph_(graph), node_(node) {}

    void run() && {
        if (node_.global != nullptr) add_global(*node_.global);
        if (node_.metadata != nullptr) add_fields(*node_.metadata);
        node_.meaning = meaning_.add(node_.edges.size()).hex();
        node_.placement = placement_.hex();
    }

private:
    void add_edge(Item* target) {
        meaning_.add("edge");
        node_.edges.push_back(target);
    }
    void add_type(const llvm::Type* type) { meaning_.add(graph_.digest(type)); }
    void add_identity(const void* local) { meaning_.add(locals_.try_emplace(local, locals_.size()).first->second); }
    void add_number(const llvm::APInt& number) {
        meaning_.add_each(llvm::ArrayRef(number.getRawData(), number.getNumWords()));
    }

    // A template's name spells a lambda as "(lambda at FILE:LINE:COLUMN)".
    void add_name(llvm::StringRef name) {
        placement_.add(name);
        do {
            const auto [before, after] = name.split("(lambda at ");
            meaning_.add(before);
            name = after.split(')').second;
        } while (!name.empty());
    }

    void add_value(const llvm::Value* value) {
        meaning_.add(value->getValueID());
        add_type(value->getType());
        if (const auto* global = dyn_cast<llvm::GlobalValue>(value)) return add_edge(graph_.node(global));
        if (const auto* wrapped = dyn_cast<llvm::MetadataAsValue>(value)) return add_metadata(wrapped->getMetadata());
        if (const auto* assembly = dyn_cast<llvm::InlineAsm>(value)) {
            meaning_.add(assembly->getAsmString(), assembly->getConstraintString(), assembly->hasSideEffects());
        } else if (const auto* integer = dyn_cast<llvm::ConstantInt>(value)) {
            add_number(integer->getValue());
        } else if (const auto* real = dyn_cast<llvm::ConstantFP>(value)) {
            add_number(real->getValue().bitcastToAPInt());
        } else if (const auto* data = dyn_cast<llvm::ConstantDataSequential>(value)) {
            meaning_.add(data->getRawDataValues());
        } else if (const auto* constant = dyn_cast<llvm::Constant>(value)) {
            add_operation(*constant);
            for (const llvm::Value* operand : constant->operand_values()) add_value(operand);
        } else {
            meaning_.add(value->getName());
            add_identity(value);
        }
    }

    void add_operation(const llvm::User& user) {
        meaning_.add(llvm::Operator::getOpcode(&user), user.getRawSubclassOptionalData(), user.getNumOperands());
        if (const auto* element = dyn_cast<llvm::GEPOperator>(&user)) add_type(element->getSourceElementType());
    }

    // What an instruction holds beside its operands.
    void add_details(const llvm::Instruction& instruction) {
        meaning_.add(instruction.isVolatile(), instruction.isAtomic());
        if (const auto* local = dyn_cast<llvm::AllocaInst>(&instruction)) {
            add_type(local->getAllocatedType());
            meaning_.add(local->getAlign().value());
        } else if (const auto* load = dyn_cast<llvm::LoadInst>(&instruction)) {
            meaning_.add(load->getAlign().value(), unsigned(load->getOrdering()));
        } else if (const auto* store = dyn_cast<llvm::StoreInst>(&instruction)) {
            meaning_.add(store->getAlign().value(), unsigned(store->getOrdering()));
        } else if (const auto* comparison = dyn_cast<llvm::CmpInst>(&instruction)) {
            meaning_.add(comparison->getPredicate());
        } else if (const auto* call = dyn_cast<llvm::CallBase>(&instruction)) {
            add_type(call->getFunctionType());
            meaning_.add(call->getCallingConv(), graph_.digest(call->getAttributes()));
            for (const auto& bundle : call->bundle_op_infos())
                meaning_.add(bundle.Tag->getKey(), bundle.Begin, bundle.End);
        } else if (const auto* choice = dyn_cast<llvm::PHINode>(&instruction)) {
            for (const llvm::BasicBlock* source : choice->blocks()) add_identity(source);
        } else if (const auto* shuffle = dyn_cast<llvm::ShuffleVectorInst>(&instruction)) {
            meaning_.add_each(shuffle->getShuffleMask());
        } else if (const auto* extraction = dyn_cast<llvm::ExtractValueInst>(&instruction)) {
            meaning_.add_each(extraction->getIndices());
        } else if (const auto* insertion = dyn_cast<llvm::InsertValueInst>(&instruction)) {
            meaning_.add_each(insertion->getIndices());
        } else if (const auto* update = dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
            meaning_.add(update->getOperation(), update->getAlign().value(), unsigned(update->getOrdering()));
        } else if (const auto* exchange = dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
            meaning_.add(exchange->isWeak(), exchange->getAlign().value(), unsigned(exchange->getMergedOrdering()));
        } else if (const auto* pad = dyn_cast<llvm::LandingPadInst>(&instruction)) {
            meaning_.add(pad->isCleanup());
        }
    }

    // Some arguments only say where the call is. Gives false for any other operand.
    bool add_place(const llvm::Instruction& instruction, const llvm::Use& operand) {
        const auto* call = dyn_cast<llvm::CallBase>(&instruction);
        const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
        // One with debug information is the user's own.
        if (callee == nullptr || callee->getSubprogram() != nullptr || !call->isArgOperand(&operand)) return false;
        const llvm::StringRef name = callee->getName().ltrim('\1');
        const auto* number = dyn_cast<llvm::ConstantInt>(operand);
        const unsigned index = operand.getOperandNo();
        if (llvm::is_contained({"__assay_check", "__assay_cover", "__assay_ensure"}, name) && index == 1 &&
            number != nullptr) {
            add_edge(graph_.site(number->isZero() ? position_of(instruction.getDebugLoc())
                                                  : std::to_string(number->getZExtValue())));
            return true;
        }
        return name == "__assert_fail" &&
               ((index == 1 && !text_of(operand).empty()) || (index == 2 && number != nullptr));
    }

    void add_instruction(const llvm::Instruction& instruction) {
        ++node_.size;
        add_identity(instruction.getParent());
        add_value(&instruction);
        add_operation(instruction);
        add_details(instruction);
        for (const llvm::Use& operand : instruction.operands()) {
            if (!add_place(instruction, operand)) add_value(operand);
        }
        add_metadata(instruction.getDebugLoc().getAsMDNode());
        llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>> attachments;
        instruction.getAllMetadataOtherThanDebugLoc(attachments);
        add_attachments(attachments, instruction.getContext());
        for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
            meaning_.add(unsigned(record.getType()));
            for (const llvm::Value* holder : record.location_ops()) add_value(holder);
            add_metadata(record.getVariable());
            add_metadata(record.getExpression());
        }
    }

    void add_attachments(llvm::ArrayRef<std::pair<unsigned, llvm::MDNode*>> attachments, llvm::LLVMContext& context) {
        llvm::SmallVector<llvm::StringRef, 64> kinds;
        if (!attachments.empty()) context.getMDKindNames(kinds);
        meaning_.add(attachments.size());
        for (const auto& [kind, metadata] : attachments) {
            meaning_.add(kinds[kind]);
            add_metadata(metadata);
        }
    }

    void add_global(const llvm::GlobalValue& global) {
        (global.hasPrivateLinkage() ? placement_ : meaning_).add(global.getName());
        meaning_.add(global.getValueID(), global.getLinkage(), unsigned(global.getUnnamedAddr()),
                     global.getThreadLocalMode(), global.isDeclaration(), global.getNumOperands());
        add_type(global.getValueType());
        // An initialiser, an alias's target or a function's personality.
        for (const llvm::Value* operand : global.operand_values()) add_value(operand);
        for (const llvm::User* annotation : graph_.annotations_of(&global)) {
            // The harness lists its sites.
            if (text_of(annotation->getOperand(1)).starts_with("assay.site:")) continue;
            meaning_.add(text_of(annotation->getOperand(1)));
            add_value(annotation->getOperand(4));
        }
        if (const auto* object = dyn_cast<llvm::GlobalObject>(&global)) {
            meaning_.add(object->getAlign().valueOrOne().value(), object->getSection());
            llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>> attachments;
            object->getAllMetadata(attachments);
            add_attachments(attachments, object->getContext());
        }
        if (const auto* variable = dyn_cast<llvm::GlobalVariable>(&global))
            meaning_.add(variable->isConstant(), variable->isExternallyInitialized());
        if (const auto* function = dyn_cast<llvm::Function>(&global)) {
            meaning_.add(function->getCallingConv(), graph_.digest(function->getAttributes()));
            for (const llvm::Argument& parameter : function->args()) add_value(&parameter);
            for (const llvm::Instruction& instruction : llvm::instructions(function)) add_instruction(instruction);
        }
    }

    void add_metadata(const llvm::Metadata* metadata) {
        meaning_.add(metadata == nullptr ? 0 : metadata->getMetadataID() + 1);
        if (metadata == nullptr) return;
        if (const auto* text = dyn_cast<llvm::MDString>(metadata)) {
            add_name(text->getString());
        } else if (const auto* value = dyn_cast<llvm::ValueAsMetadata>(metadata)) {
            add_value(value->getValue());
        } else if (const auto* where = dyn_cast<llvm::DILocation>(metadata)) {
            add_identity(where);
            meaning_.add(where->getLine() == 0);
            placement_.add(where->getDirectory(), where->getFilename(), where->getLine(), where->getColumn());
        } else if (isa<llvm::MDNode>(metadata) && !isa<llvm::DIFile, llvm::DICompileUnit>(metadata)) {
            add_edge(graph_.node(llvm::cast<llvm::MDNode>(metadata)));
        }
    }

    // Of debug information, the names, types and scopes. A class's functions count only where they are called.
    void add_fields(const llvm::MDNode& metadata) {
        if (const auto* described = dyn_cast<llvm::DINode>(&metadata)) meaning_.add(described->getTag());
        if (const auto* function = dyn_cast<llvm::DISubprogram>(&metadata)) {
            add_name(function->getName());
            meaning_.add(function->getFlags());
            placement_.add(function->getDirectory(), function->getFilename(), function->getLine());
            return add_metadata(function->getType());
        }
        if (const auto* type = dyn_cast<llvm::DIType>(&metadata)) {
            meaning_.add(type->getSizeInBits(), type->getOffsetInBits(), type->getAlignInBits(), type->getFlags());
        }
        if (const auto* type = dyn_cast<llvm::DIBasicType>(&metadata)) meaning_.add(type->getEncoding());
        if (const auto* variable = dyn_cast<llvm::DILocalVariable>(&metadata)) meaning_.add(variable->getArg());
        if (const auto* enumerator = dyn_cast<llvm::DIEnumerator>(&metadata)) add_number(enumerator->getValue());
        if (const auto* steps = dyn_cast<llvm::DIExpression>(&metadata)) meaning_.add_each(steps->getElements());
        for (const llvm::Metadata* field : metadata.operands()) {
            if (!isa<llvm::MDTuple>(metadata) || !llvm::isa_and_nonnull<llvm::DISubprogram>(field)) add_metadata(field);
        }
    }

    Graph& graph_;
    Item& node_;
    Digest meaning_;
    Digest placement_;
    llvm::DenseMap<const void*, std::size_t> locals_;
};

class Walk {
public:
    explicit Walk(Graph& graph) : graph_(graph) {}

    void add_root(Item* root) {
        meaning_.add(number(root));
        for (; done_ < order_.size(); ++done_) {
            Item& node = *order_[done_];
            if (node.meaning.empty()) Reader(graph_, node).run();
            meaning_.add(node.meaning);
            placement_.add(node.placement);
            size_ += node.size;
            for (Item* target : node.edges) meaning_.add(number(target));
        }
    }
    bool has_met(const Item* node) const { return numbers_.contains(node); }

    // A site's own number changes with any edit of its file, and so does their order.
    void add_sites(const Sites& sites, const Program& program) {
        std::multiset<std::size_t> numbers;
        std::multiset<std::string> places;
        for (const auto& [site, location] : sites) {
            const Item* node = graph_.site(std::to_string(site));
            numbers.insert(has_met(node) ? numbers_[node] + 1 : 0);
            places.insert(Digest().add(program.locations[location].file, program.locations[location].line).hex());
        }
        meaning_.add_each(numbers);
        placement_.add_each(places);
    }

    template <class... Parts>
    void add_part(const Parts&... parts) {
        meaning_.add(parts...);
    }
    Fingerprint finish() const { return {meaning_.hex(), placement_.hex(), size_}; }

private:
    std::size_t number(Item* node) {
        const auto [entry, is_new] = numbers_.try_emplace(node, order_.size());
        if (is_new) order_.push_back(node);
        return entry->second;
    }

    Graph& graph_;
    std::vector<Item*> order_;
    llvm::DenseMap<const Item*, std::size_t> numbers_;
    std::size_t done_ = 0;
    std::size_t size_ = 0;
    Digest meaning_;
    Digest placement_;
};

} // namespace

std::vector<Fingerprint> fingerprints(const llvm::Module& module, const Program& program) {
    Graph graph(module);
    const auto node_of = [&](GlobalId id) -> Item* {
        const std::string& symbol = program.globals[id].symbol;
        const llvm::GlobalValue* global = module.getNamedValue(symbol);
        if (global == nullptr) global = module.getNamedValue('\1' + symbol);
        return global != nullptr ? graph.node(global) : nullptr;
    };
    const auto add_entry = [&](Walk& walk, std::string_view role, GlobalId entry) {
        if (node_of(entry) == nullptr) throw std::logic_error("an entry of the program is not in its module");
        walk.add_part(role);
        walk.add_root(node_of(entry));
        // Lowering adds calls of its own.
        for (const GlobalId id : reachable_globals(program, entry)) {
            Item* node = node_of(id);
            if (node != nullptr && !walk.has_met(node)) walk.add_root(node);
        }
    };
    Walk common(graph);
    for (const std::string& each : {module.getDataLayoutStr(), module.getTargetTriple(), module.getModuleInlineAsm()})
        common.add_part(each);
    for (const GlobalId constructor : program.constructors) add_entry(common, "constructor", constructor);
    if (program.exit_handlers) add_entry(common, "exit", *program.exit_handlers);

    std::vector<Fingerprint> all;
    all.reserve(program.harnesses.size());
    for (const Harness& harness : program.harnesses) {
        // A new field must be named here, or this stops compiling. The suite hashes the name, kind and needs.
        [[maybe_unused]] const auto& [name, function, checks, covers, kind, needs, variant, trace_steps, source] =
            harness;
        Walk walk = common;
        walk.add_part(variant ? variant->index + 1 : 0, trace_steps);
        add_entry(walk, "harness", function);
        walk.add_sites(checks, program);
        walk.add_sites(covers, program);
        all.push_back(walk.finish());
    }
    return all;
}

} // namespace assay
