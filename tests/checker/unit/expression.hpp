// Expressions as they were written, with LLVM's APInt as the independent judge of their values.
#pragma once

#include "support/random.hpp"
#include "term/evaluate.hpp"
#include "term/terms.hpp"

#include <llvm/ADT/APInt.h>

#include <string>

namespace assay::test {

Integer to_integer(const llvm::APInt& value, bool is_signed = false);
llvm::APInt to_word(const Integer& value, unsigned width);
// Every value up to ten bits; above that, those next to zero and to powers of two, and some random ones.
std::vector<Integer> telling_values(unsigned width);

struct Expression {
    // An operator's name, "input" or "number".
    std::string name;
    unsigned width;
    std::vector<Expression> operands = {};
    // The number, the input's index or an extract's lowest bit.
    Integer value = 0;

    Term build(Terms& terms, std::span<const Term> inputs) const;
    llvm::APInt evaluate(std::span<const Integer> inputs) const;
    std::string text() const;
};

// Those that take two words of one width.
extern const std::vector<std::string> word_operators;
extern const std::vector<std::string> comparisons;
extern const std::vector<std::string> unary_operators;

inline Expression input(unsigned index, unsigned width) { return {"input", width, {}, index}; }
inline Expression number(const Integer& value, unsigned width) { return {"number", width, {}, value.wrap(width)}; }
Expression binary(const std::string& name, const Expression& a, const Expression& b);
// Reads "(add x (extract 1 2 y))", where x, y and z have this width, c is a condition, and a number such as 3 or
// 3:8 has this width or its own. zext and sext take the bits to add.
Expression parse(const std::string& text, unsigned width);

// Random expressions over inputs of the given widths. They reuse their own parts, as programs do.
class Generator {
public:
    Generator(std::uint64_t seed, std::vector<unsigned> input_widths)
        : random(seed), input_widths_(std::move(input_widths)) {}

    Expression word(unsigned width, unsigned depth);
    Expression condition(unsigned width, unsigned depth);

    Random random;
    // Leaves out the operators that only bit-blasting handles.
    bool is_arithmetic = false;

private:
    Expression fresh_word(unsigned width, unsigned depth);
    Expression constant(unsigned width);
    Expression resized(const Expression& operand, unsigned width);

    std::vector<unsigned> input_widths_;
    std::vector<Expression> made_;
};

// All combinations of each width's telling values.
std::vector<std::vector<Integer>> all_inputs(const std::vector<unsigned>& widths);
// Odd-numbered ones prefer to be signed.
std::vector<Term> make_variables(Terms& terms, const std::vector<unsigned>& widths);
Model model_of(std::span<const Term> variables, std::span<const Integer> values);

} // namespace assay::test
