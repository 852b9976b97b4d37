#include "frontend/generated_source.hpp"

#include "frontend/annotations.hpp"
#include "frontend/source_types.hpp"

#include <fmt/format.h>
#include <llvm/IR/Constants.h>

namespace assay {
namespace {

// What the header's `assay.subject` says.
struct Subject {
    std::string name;
    std::string function;
    // Empty for a contract.
    std::string machine;
    bool has_clauses;
    std::size_t parameter_count;
    // From 1, or zero if there is none.
    std::size_t state_place;
    bool changes_state;
    bool gives_state;
    const llvm::Function* code;
};

// A member function's address is the first word of its pointer.
const llvm::Function* function_in(const llvm::Constant* pointer) {
    while (!llvm::isa<llvm::GlobalValue>(pointer) && pointer->getNumOperands() != 0)
        pointer = llvm::cast<llvm::Constant>(pointer->getOperand(0));
    return llvm::dyn_cast<llvm::Function>(pointer);
}

Subject subject_of(const Annotation& annotation) {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::StringRef(annotation.text).split(words, ' ', 3);
    const auto number = [&](unsigned index) {
        return llvm::cast<llvm::ConstantInt>(annotation.arguments->getAggregateElement(index))->getZExtValue();
    };
    return {words[0].str(),     words[3].str(), words[1].str(),
            words[2] == "true", number(0),      number(1),
            number(2) != 0,     number(3) != 0, function_in(annotation.arguments->getAggregateElement(4))};
}

std::string source_of(const Subject& subject) {
    std::vector<std::string> names =
        subject.code != nullptr ? parameter_names(*subject.code) : std::vector<std::string>{};
    names.resize(subject.parameter_count);
    std::string types;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names[index] == "*this") names[index] = "self";
        if (names[index].empty() || llvm::count(names, names[index]) > 1)
            names[index] = fmt::format("argument_{}", index + 1);
        // It must not hide a name that the proof needs.
        if (names[index] == subject.machine || names[index] == subject.name || subject.function == '&' + names[index])
            names[index].insert(0, "the_");
        const std::string type = subject.code != nullptr ? parameter_type(*subject.code, index) : "";
        if (!type.empty()) types += fmt::format("        // {}: any {}\n", names[index], type);
    }
    const std::string arguments = fmt::format("{}", fmt::join(names, ", "));
    const auto invariant = [&](const char* verb, const std::string& value) {
        return fmt::format("        assay::{}(assay::is_valid<{}>({}));\n", verb, subject.machine, value);
    };
    std::string body;
    const std::string call = fmt::format("assay::invoke<{}>({})", subject.function, arguments);
    if (subject.has_clauses) {
        body = fmt::format("        // Its clauses{}, around {}.\n        assay::run_clauses<{}>({});\n",
                           subject.machine.empty() ? "" : " and the invariant of " + subject.machine, call,
                           subject.name, arguments);
    } else {
        const std::string state = subject.state_place != 0 ? names[subject.state_place - 1] : "";
        if (!state.empty()) body = invariant("assume", state);
        body += subject.gives_state ? invariant("check", call) : "        (void)" + call + ";\n";
        if (subject.changes_state) body += invariant("check", state);
    }
    return fmt::format(
        "ASSAY_PROOF({}_written_out) {{\n    assay::for_any_arguments<{}>([]({}{}) {{\n{}{}    }});\n}}\n",
        subject.name, subject.function, names.empty() ? "" : "auto& ", fmt::join(names, ", auto& "), types, body);
}

} // namespace

std::map<const llvm::Value*, std::string> generated_sources(const llvm::Module& module) {
    std::map<const llvm::Value*, std::string> sources;
    for (const Annotation& annotation : annotated(module, "assay.subject:"))
        sources[annotation.subject] = source_of(subject_of(annotation));
    return sources;
}

} // namespace assay
