#include "expression.hpp"

#include "term/derived.hpp"

#include <llvm/ADT/StringExtras.h>

#include <functional>
#include <map>
#include <set>
#include <sstream>

namespace assay::test {
namespace {

using Word = llvm::APInt;
using In = const Word&;

struct Operator {
    std::function<Term(Terms&, Term, Term)> build;
    std::function<Word(In, In)> evaluate;
};

auto basic(Op op) {
    return [op](Terms& terms, Term a, Term b) { return terms.binary(op, a, b); };
}

Operator overflow(Op op, bool is_signed, Word (Word::*checked)(In, bool&) const) {
    return {[=](Terms& terms, Term a, Term b) { return overflows(terms, op, a, b, is_signed); },
            [=](In a, In b) {
                bool has_overflowed = false;
                std::ignore = (a.*checked)(b, has_overflowed);
                return Word(1, has_overflowed);
            }};
}

Operator counting(Term (*count)(Terms&, Term), unsigned (Word::*reference)() const) {
    return {[=](Terms& terms, Term a, Term) { return count(terms, a); },
            [=](In a, In) { return Word(a.getBitWidth(), (a.*reference)()); }};
}

// APInt does not divide by zero. There, these follow SMT-LIB.
const std::map<std::string, Operator> operators{
    {"add", {basic(Op::add), std::plus{}}},
    {"sub", {basic(Op::sub), std::minus{}}},
    {"mul", {basic(Op::mul), std::multiplies{}}},
    {"udiv", {basic(Op::udiv), [](In a, In b) { return b.isZero() ? ~b : a.udiv(b); }}},
    {"urem", {basic(Op::urem), [](In a, In b) { return b.isZero() ? a : a.urem(b); }}},
    {"sdiv", {signed_divide, [](In a, In b) { return !b.isZero()      ? a.sdiv(b)
                                                     : a.isNegative() ? b + 1
                                                                      : ~b; }}},
    {"srem", {signed_remainder, [](In a, In b) { return b.isZero() ? a : a.srem(b); }}},
    {"and", {basic(Op::bit_and), std::bit_and{}}},
    {"or", {basic(Op::bit_or), std::bit_or{}}},
    {"xor", {basic(Op::bit_xor), std::bit_xor{}}},
    {"shl", {basic(Op::shl), [](In a, In b) { return a.shl(b); }}},
    {"lshr", {basic(Op::lshr), [](In a, In b) { return a.lshr(b); }}},
    {"ashr", {basic(Op::ashr), [](In a, In b) { return a.ashr(b); }}},
    {"rotl",
     {[](Terms& terms, Term a, Term b) { return funnel_shift(terms, a, a, b, true); },
      [](In a, In b) { return a.rotl(b); }}},
    {"rotr",
     {[](Terms& terms, Term a, Term b) { return funnel_shift(terms, a, a, b, false); },
      [](In a, In b) { return a.rotr(b); }}},
    {"concat", {basic(Op::concat), [](In a, In b) { return a.concat(b); }}},
    {"eq", {basic(Op::eq), [](In a, In b) { return Word(1, a == b); }}},
    {"ult", {basic(Op::ult), [](In a, In b) { return Word(1, a.ult(b)); }}},
    {"slt", {basic(Op::slt), [](In a, In b) { return Word(1, a.slt(b)); }}},
    {"uaddo", overflow(Op::add, false, &Word::uadd_ov)},
    {"saddo", overflow(Op::add, true, &Word::sadd_ov)},
    {"usubo", overflow(Op::sub, false, &Word::usub_ov)},
    {"ssubo", overflow(Op::sub, true, &Word::ssub_ov)},
    {"umulo", overflow(Op::mul, false, &Word::umul_ov)},
    {"smulo", overflow(Op::mul, true, &Word::smul_ov)},
    {"not", {[](Terms& terms, Term a, Term) { return terms.bit_not(a); }, [](In a, In) { return ~a; }}},
    {"abs", {[](Terms& terms, Term a, Term) { return magnitude(terms, a); }, [](In a, In) { return a.abs(); }}},
    {"reverse",
     {[](Terms& terms, Term a, Term) { return reverse(terms, a, 1); }, [](In a, In) { return a.reverseBits(); }}},
    {"popcount", counting(count_ones, &Word::popcount)},
    {"clz", counting(count_leading_zeros, &Word::countl_zero)},
    {"ctz", counting(count_trailing_zeros, &Word::countr_zero)},
};

Expression read(std::istream& words, unsigned width) {
    std::string word;
    words >> word;
    if (word == "c") return input(3, 1);
    if (word == "x" || word == "y" || word == "z") return input(word[0] - 'x', width);
    if (word != "(") {
        const std::size_t colon = word.find(':');
        return number(std::stoi(word), colon == std::string::npos ? width : std::stoi(word.substr(colon + 1)));
    }
    Expression result{"", 0};
    words >> result.name;
    unsigned low_bit = 0;
    unsigned bits = 0;
    if (result.name == "extract") words >> low_bit;
    if (result.name == "extract" || result.name.ends_with("ext")) words >> bits;
    while ((words >> std::ws).peek() != ')') result.operands.push_back(read(words, width));
    words.get();
    if (result.operands.size() == 2) return binary(result.name, result.operands[0], result.operands[1]);
    result.width = bits + (result.name == "extract" ? 0 : result.operands.back().width);
    result.value = low_bit;
    return result;
}

} // namespace

const std::vector<std::string> word_operators{"add", "sub", "mul", "udiv", "urem", "sdiv", "srem", "and",
                                              "or",  "xor", "shl", "lshr", "ashr", "rotl", "rotr"};
const std::vector<std::string> comparisons{"eq", "ult", "slt", "uaddo", "saddo", "usubo", "ssubo", "umulo", "smulo"};
const std::vector<std::string> unary_operators{"not", "abs", "reverse", "popcount", "clz", "ctz"};

Integer to_integer(const Word& value, bool is_signed) {
    const Integer size = Integer::from_words((is_signed ? value.abs() : value).getRawData(), value.getNumWords());
    return is_signed && value.isNegative() ? -size : size;
}

Word to_word(const Integer& value, unsigned width) {
    const unsigned length = value.bit_length() + 64;
    const Word word = length < 128 ? Word(64, value.low_word()) : Word(length, value.to_string(), 10);
    return word.sextOrTrunc(width);
}

std::vector<Integer> telling_values(unsigned width) {
    std::set<Integer> values;
    if (width <= 10) {
        for (int value = 0; value < 1 << width; ++value) values.insert(value);
    } else {
        for (const unsigned exponent : {1U, width / 2, width - 1, width}) {
            for (const int step : {-1, 0, 1}) values.insert((Integer::power_of_two(exponent) + step).wrap(width));
        }
        Random random(width);
        values.insert({width - 1, width, random.bits(width), random.bits(width / 2)});
    }
    return {values.begin(), values.end()};
}

Term Expression::build(Terms& terms, std::span<const Term> inputs) const {
    if (name == "number") return terms.constant(width, value);
    if (name == "input") return inputs[value.low_word()];
    const Term first = operands.front().build(terms, inputs);
    if (name == "extract") return terms.extract(first, unsigned(value.low_word()), width);
    if (name == "zext" || name == "sext") return terms.resize(first, width, name == "sext");
    const Term last = operands.size() == 1 ? first : operands.back().build(terms, inputs);
    return name == "ite" ? terms.ite(first, operands[1].build(terms, inputs), last)
                         : operators.at(name).build(terms, first, last);
}

Word Expression::evaluate(std::span<const Integer> inputs) const {
    if (name == "number") return to_word(value, width);
    if (name == "input") return to_word(inputs[value.low_word()], width);
    const Word first = operands.front().evaluate(inputs);
    if (name == "extract") return first.extractBits(width, unsigned(value.low_word()));
    if (name == "zext" || name == "sext") return name == "sext" ? first.sext(width) : first.zext(width);
    if (name == "ite") return operands[first.isZero() ? 2 : 1].evaluate(inputs);
    return operators.at(name).evaluate(first, operands.size() == 1 ? first : operands.back().evaluate(inputs));
}

std::string Expression::text() const {
    std::string text = name + ":" + std::to_string(width) + (operands.size() < 2 ? " " + value.to_string() : "");
    for (const Expression& operand : operands) text += " " + operand.text();
    return "(" + text + ")";
}

Expression binary(const std::string& name, const Expression& a, const Expression& b) {
    return {name, llvm::is_contained(comparisons, name) ? 1 : name == "concat" ? a.width + b.width : a.width, {a, b}};
}

Expression parse(const std::string& text, unsigned width) {
    std::string spaced;
    for (const char each : text) spaced += each == '(' ? "( " : each == ')' ? " )" : std::string(1, each);
    std::istringstream words(spaced);
    return read(words, width);
}

Expression Generator::constant(unsigned width) {
    switch (random.below(4)) {
    case 0: return number(int(random.below(12)) - 2, width);
    case 1: return number(Integer::power_of_two(random.below(width)) - random.below(2), width);
    case 2: return number(ceil_div(Integer::power_of_two(random.below(width)), 3 + random.below(9)), width);
    default: return number(random.bits(width), width);
    }
}

Expression Generator::resized(const Expression& operand, unsigned width) {
    if (operand.width <= width) return {random.one_in(3) ? "sext" : "zext", width, {operand}};
    return {"extract", width, {operand}, random.one_in(2) ? 0 : random.below(operand.width - width + 1)};
}

Expression Generator::word(unsigned width, unsigned depth) {
    if (!made_.empty() && random.one_in(6)) return resized(random.pick(made_), width);
    const Expression made = fresh_word(width, depth);
    if (depth <= 2) made_.push_back(made);
    return made;
}

Expression Generator::fresh_word(unsigned width, unsigned depth) {
    if (depth == 0) {
        const unsigned index = random.below(input_widths_.size());
        return resized(input(index, input_widths_[index]), width);
    }
    const auto below = [&](unsigned bits) { return word(bits, random.one_in(4) ? random.below(depth) : depth - 1); };
    const auto maybe_constant = [&](unsigned odds) { return random.one_in(odds) ? constant(width) : below(width); };
    const unsigned kind = random.below(12);
    if (kind == 0) return {is_arithmetic ? "not" : random.pick(unary_operators), width, {below(width)}};
    if (kind == 1) return resized(below(1 + random.below(width + 4)), width);
    if (kind <= 3) return {"ite", width, {condition(width, depth - 1), maybe_constant(3), maybe_constant(3)}};
    if (kind == 4 && width > 1) {
        const unsigned low = 1 + random.below(width - 1);
        const Expression high = below(width - low);
        return binary("concat", high, below(low));
    }
    static const std::vector<std::string> arithmetic{"add", "sub",  "mul",  "add",  "sub",
                                                     "mul", "udiv", "urem", "sdiv", "lshr"};
    const std::string& name = random.pick(is_arithmetic && !random.one_in(6) ? arithmetic : word_operators);
    const Expression left = maybe_constant(8);
    const bool shifts_by_constant = name.find("sh") != std::string::npos && !random.one_in(4);
    return binary(name, left, shifts_by_constant ? number(random.below(width + 1), width) : maybe_constant(2));
}

Expression Generator::condition(unsigned width, unsigned depth) {
    if (depth > 0 && random.one_in(4)) {
        const Expression left = condition(width, depth - 1);
        return binary(random.pick(std::array{"and", "or", "xor"}), left, condition(width, depth - 1));
    }
    const Expression left = word(width, depth);
    const std::string& name = comparisons[random.below(random.one_in(5) ? comparisons.size() : 3)];
    const Expression comparison = binary(name, left, random.one_in(2) ? constant(width) : word(width, depth));
    return random.one_in(2) ? comparison : Expression{"not", 1, {comparison}};
}

std::vector<std::vector<Integer>> all_inputs(const std::vector<unsigned>& widths) {
    std::vector<std::vector<Integer>> combinations{{}};
    for (const unsigned width : widths) {
        const std::vector<Integer> values = telling_values(width);
        for (const std::vector<Integer>& start : std::exchange(combinations, {})) {
            for (const Integer& value : values) combinations.emplace_back(start).push_back(value);
        }
    }
    return combinations;
}

std::vector<Term> make_variables(Terms& terms, const std::vector<unsigned>& widths) {
    std::vector<Term> variables;
    variables.reserve(widths.size());
    for (const unsigned width : widths) variables.push_back(terms.variable(width, variables.size() % 2 == 1));
    return variables;
}

Model model_of(std::span<const Term> variables, std::span<const Integer> values) {
    Model model;
    for (std::size_t index = 0; index < variables.size(); ++index) model.emplace(variables[index], values[index]);
    return model;
}

} // namespace assay::test
