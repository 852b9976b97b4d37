// The inline assembly that portable integer code uses: barriers for the optimiser, and x86's double-width div and mul.
#include "frontend/function_lowering.hpp"

#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/Regex.h>

namespace assay {
namespace {

constexpr const char* unknown_assembly = "inline assembly";

// The operands of a statement, numbered as its text numbers them.
class Statement {
public:
    explicit Statement(const llvm::CallBase& call)
        : call_(call), constraints_(llvm::cast<llvm::InlineAsm>(call.getCalledOperand())->ParseConstraints()) {
        for (const auto& [number, constraint] : llvm::enumerate(constraints_)) {
            if (constraint.Type == llvm::InlineAsm::isOutput && constraint.isIndirect)
                throw NotModelled{unknown_assembly};
            if (constraint.Type == llvm::InlineAsm::isOutput) outputs_.push_back(number);
            if (constraint.Type == llvm::InlineAsm::isInput) inputs_.push_back(number);
        }
    }

    const std::vector<std::size_t>& outputs() const { return outputs_; }

    // Empty if the compiler may choose among several.
    llvm::StringRef place_of(std::size_t number) const {
        const llvm::InlineAsm::ConstraintInfo& constraint = constraints_[number];
        if (constraint.isMultipleAlternative || constraint.Codes.size() != 1) return {};
        return constraint.Codes.front();
    }

    // What the operand holds when the statement starts.
    const llvm::Value* value_of(std::size_t number) const {
        if (number < constraints_.size() && constraints_[number].hasMatchingInput())
            number = constraints_[number].MatchingInput;
        const auto input = llvm::find(inputs_, number);
        if (input == inputs_.end() || constraints_[number].isIndirect) throw NotModelled{unknown_assembly};
        return call_.getArgOperand(input - inputs_.begin());
    }

    const llvm::Value* value_in(llvm::StringRef place) const {
        for (std::size_t number = 0; number < constraints_.size(); ++number) {
            const bool has_value = constraints_[number].hasMatchingInput() || llvm::is_contained(inputs_, number);
            if (has_value && place_of(number) == place) return value_of(number);
        }
        throw NotModelled{unknown_assembly};
    }

private:
    const llvm::CallBase& call_;
    llvm::InlineAsm::ConstraintInfoVector constraints_;
    std::vector<std::size_t> outputs_;
    std::vector<std::size_t> inputs_;
};

} // namespace

void FunctionLowering::lower_assembly(const llvm::CallBase& call) {
    const Statement statement(call);
    const llvm::StringRef text =
        llvm::StringRef(llvm::cast<llvm::InlineAsm>(call.getCalledOperand())->getAsmString()).trim();
    std::map<llvm::StringRef, Operand> written;
    if (llvm::SmallVector<llvm::StringRef> parts;
        llvm::Regex(R"(^(div|mul)([lq])[[:space:]]+\$([0-9]);?$)").match(text, &parts)) {
        const unsigned width = parts[2] == "l" ? 32 : 64;
        const auto word = [&](const llvm::Value* value) {
            if (!value->getType()->isIntegerTy(width)) throw NotModelled{unknown_assembly};
            return operand(value);
        };
        const auto wide = [&](Operand value) { return resize(value, 2 * width, false); };
        const Operand low = word(statement.value_in("{ax}"));
        const Operand other = word(statement.value_of(parts[3].front() - '0'));
        if (parts[1] == "mul") {
            const Operand product = binary(Op::mul, wide(low), wide(other));
            const Operand high = binary(Op::lshr, product, module_.number(2 * width, width));
            written = {{"{ax}", resize(product, width, false)}, {"{dx}", resize(high, width, false)}};
        } else {
            const Operand high = word(statement.value_in("{dx}"));
            require(binary(Op::ult, high, other), "a div instruction divides by zero, or its quotient does not fit");
            const Operand whole =
                compute(2 * width, {high, low}, [](Terms& terms, auto in) { return terms.concat(in[0], in[1]); });
            written = {{"{ax}", resize(binary(Op::udiv, whole, wide(other)), width, false)},
                       {"{dx}", resize(binary(Op::urem, whole, wide(other)), width, false)}};
        }
    } else if (!text.empty()) {
        throw NotModelled{unknown_assembly};
    }
    Operands results;
    for (const std::size_t output : statement.outputs()) {
        const auto found = written.find(statement.place_of(output));
        if (found == written.end() && !text.empty()) throw NotModelled{unknown_assembly};
        llvm::append_range(results, text.empty() ? operands(statement.value_of(output)) : Operands{found->second});
    }
    if (!std::ranges::equal(results, module_.parts_of(call.getType()), {}, &Operand::width, &Part::width))
        throw NotModelled{unknown_assembly};
    if (!results.empty()) set(call, results);
}

} // namespace assay
