// Integer expressions. places.cpp has those that touch memory.
#include "expressions.hpp"

#include "text.hpp"

#include <algorithm>
#include <array>

namespace fuzz {

Expression Expression::as(IntType target) const {
    return target == type ? *this : Expression{fill("(({}){})", {target.name(), text}), target};
}

IntType Expressions::type() {
    if (!style_.types.empty() && !random_.one_in(4)) return random_.pick(style_.types);
    return {8U << random_.below(5), random_.one_in(2)};
}

U128 Expressions::number(IntType type) {
    const U128 high = random_.word();
    const U128 noise = high << 64 | random_.word();
    const U128 nearby = U128(random_.below(5)) - 2;
    switch (random_.below(8)) {
    case 0: return type.wrap(type.max() + nearby);
    case 1: return type.wrap((U128(1) << random_.below(type.bits)) + nearby);
    case 2: return type.wrap(noise);
    case 3: return type.wrap(noise >> (127 - random_.below(type.bits)));
    case 4: return type.wrap(random_.pick(std::array{10U, 100U, 1000U, 10'000U, 1'000'000'007U}));
    case 5: return type.wrap(-U128(random_.below(9)));
    default: return random_.below(17);
    }
}

Expression Expressions::value(unsigned depth) {
    if (depth == 0) return leaf(0);
    switch (random_.below(style_.uses_bitwise ? 18 : 14)) {
    case 0:
    case 1:
    case 2: return leaf(depth);
    case 3:
    case 4:
    case 5:
    case 6: return arithmetic(depth - 1);
    case 7:
    case 8: return division(depth - 1);
    case 9:
    case 10: return shift(depth - 1);
    case 11: return choice(depth - 1);
    case 12: {
        const Expression inner = value(depth - 1);
        return inner.as(type());
    }
    case 13: {
        Expression inner = value(depth - 1);
        if (inner.type.bits >= 32 && !takes_risk()) inner = inner.as(inner.type.as_unsigned());
        return {fill("({}{})", {random_.one_in(2) ? "-" : "~", inner.text}), inner.type.promoted()};
    }
    case 14: return builtin(depth - 1);
    default: return bitwise(depth - 1);
    }
}

Expression Expressions::operand(IntType beside, unsigned depth) {
    return random_.one_in(3) ? constant(random_.one_in(3) ? type() : beside) : value(depth);
}

Expression Expressions::arithmetic(unsigned depth) {
    Expression left = value(depth);
    Expression right = operand(left.type, depth);
    const std::string sign = random_.pick(std::array{"+", "-", "*"});
    if (takes_risk()) {
        // Signed, and often wide enough for only some of the values.
        const IntType wide{left.type.promoted().bits, true};
        const U128 large = wide.max() / (sign == "*" ? 2 + random_.below(30) : 1) - random_.below(9);
        const std::string other =
            random_.one_in(2) ? wide.literal(random_.one_in(2) ? large : -large) : right.as(wide).text;
        return {fill("({} {} {})", {left.as(wide).text, sign, other}), wide};
    }
    if (random_.one_in(4)) std::swap(left, right);
    const unsigned needed =
        sign == "*" ? left.type.bits + right.type.bits + 1 : std::max(left.type.bits, right.type.bits) + 2;
    IntType result = common_type(left.type, right.type);
    if (result.is_signed && needed > result.bits && !takes_risk()) {
        result = result.bits < 128 && random_.one_in(2) ? IntType{2 * result.bits, true} : result.as_unsigned();
        left = left.as(result);
    }
    return {fill("({} {} {})", {left.text, sign, right.text}), result};
}

Expression Expressions::division(unsigned depth) {
    const Expression left = value(depth);
    const char* sign = random_.one_in(2) ? "/" : "%";
    if (random_.one_in(2)) {
        const U128 divisor = number(left.type);
        return {fill("({} {} {})", {left.text, sign, left.type.literal(divisor == 0 ? 3 : divisor)}),
                left.type.promoted()};
    }
    const Expression right = value(depth);
    const char* pattern = takes_risk() ? "({0} {1} {2})" : "({2} == 0 ? 1 : {0} {1} {2})";
    return {fill(pattern, {left.text, sign, right.text}), common_type(left.type, right.type)};
}

Expression Expressions::shift(unsigned depth) {
    const Expression left = value(depth);
    const IntType result = left.type.promoted();
    const char* sign = random_.one_in(2) ? "<<" : ">>";
    if (random_.one_in(3)) {
        const std::string count = takes_risk() ? fill("({} % {})", {value(0).text, std::min(result.bits + 2, 127U)})
                                               : below(result.bits, depth);
        return {fill("({} {} {})", {left.text, sign, count}), result};
    }
    return {fill("({} {} {})", {left.text, sign, random_.below(left.type.bits)}), result};
}

Expression Expressions::bitwise(unsigned depth) {
    const Expression left = value(depth);
    Expression right = operand(left.type, depth);
    if (random_.one_in(3)) {
        const U128 ones = left.type.max() >> random_.below(left.type.bits);
        right = {left.type.literal(ones << (random_.one_in(2) ? 0 : random_.below(left.type.bits))), left.type};
    }
    return {fill("({} {} {})", {left.text, random_.pick(std::array{"&", "&", "|", "^"}), right.text}),
            common_type(left.type, right.type)};
}

Expression Expressions::builtin(unsigned depth) {
    const std::string argument = value(depth).text;
    switch (random_.below(3)) {
    case 0: return {fill("__builtin_popcount({})", {argument}), {}};
    case 1: return {fill("__builtin_bswap32({})", {argument}), {32, false}};
    default:
        return {
            fill("__builtin_{}({}{})", {random_.one_in(2) ? "clzl" : "ctzl", argument, takes_risk() ? "" : " | 256"}),
            {}};
    }
}

Expression Expressions::choice(unsigned depth) {
    const std::string test = condition(depth);
    if (random_.one_in(4)) return {fill("((I32){})", {test}), {}};
    const Expression then = value(depth);
    const Expression otherwise = operand(then.type, depth);
    return {fill("({} ? {} : {})", {test, then.text, otherwise.text}),
            then.type == otherwise.type ? then.type : common_type(then.type, otherwise.type)};
}

std::string Expressions::condition(unsigned depth) {
    if (depth > 0 && random_.one_in(5))
        return fill("({} {} {})", {condition(depth - 1), random_.one_in(2) ? "&&" : "||", condition(depth - 1)});
    if (depth > 0 && random_.one_in(6))
        if (const auto comparison = pointer_comparison()) return *comparison;
    const Expression left = value(depth);
    // Unlike most comparisons of wide values, this goes both ways.
    if (random_.one_in(3))
        return fill("({} % {} {} 0)", {left.text, 2 + random_.below(4), random_.one_in(2) ? "==" : "!="});
    const char* sign = random_.pick(std::array{"<", "<=", ">", ">=", "<", ">", "==", "!="});
    return fill("({} {} {})", {left.text, sign, operand(left.type, 0).text});
}

std::string Expressions::below(unsigned limit, unsigned depth) {
    if (limit == 1 || random_.one_in(4)) return std::to_string(random_.below(limit));
    const std::string source = value(depth).text;
    const bool is_power_of_two = (limit & (limit - 1)) == 0;
    if (is_power_of_two && random_.one_in(2)) return fill("((I32)({} & {}))", {source, limit - 1});
    return fill("((U32){} % {})", {source, limit});
}

// Never of a 64-bit unsigned type: in compiled code, adding 2^64 - 1 to a pointer is subtracting one.
std::string Expressions::index(unsigned limit, unsigned depth) {
    if (!takes_risk()) return below(limit, depth);
    const std::string source = value(depth).text;
    switch (random_.below(5)) {
    case 0: return fill("((I32){} % {})", {source, limit + 1});
    case 1: return fill("((I64){})", {source});
    // Times the size of an element, this may wrap to zero.
    case 2: return fill("((I64){} << {})", {source, 60 + random_.below(4)});
    default: return fill("((U32){} % {})", {source, limit + 1});
    }
}

} // namespace fuzz
