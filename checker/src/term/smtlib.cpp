#include "term/smtlib.hpp"

#include <fmt/core.h>

#include <ostream>

namespace assay {
namespace {

std::string literal(const Integer& value, unsigned width) {
    return fmt::format("(_ bv{} {})", value.to_string(), width);
}

// Conditions are declared as Bool, which solvers handle better than one-bit words.
std::string name(Term term) {
    if (!term->is_constant()) return fmt::format("t{}", term->id);
    if (term->width == 1) return term->is_true() ? "true" : "false";
    return literal(term->value(), term->width);
}

std::string word(Term term) { return term->width == 1 ? fmt::format("(ite {} #b1 #b0)", name(term)) : name(term); }

std::string sort(Term term) { return term->width == 1 ? "Bool" : fmt::format("(_ BitVec {})", term->width); }

std::string function_of(Term term) {
    const unsigned added = term->width - term->operand[0]->width;
    switch (term->op) {
    case Op::add: return "bvadd";
    case Op::sub: return "bvsub";
    case Op::mul: return "bvmul";
    case Op::udiv: return "bvudiv";
    case Op::urem: return "bvurem";
    case Op::bit_and: return term->width == 1 ? "and" : "bvand";
    case Op::bit_or: return term->width == 1 ? "or" : "bvor";
    case Op::bit_xor: return term->width == 1 ? "xor" : "bvxor";
    case Op::bit_not: return term->width == 1 ? "not" : "bvnot";
    case Op::shl: return "bvshl";
    case Op::lshr: return "bvlshr";
    case Op::ashr: return "bvashr";
    case Op::concat: return "concat";
    case Op::extract: return fmt::format("(_ extract {} {})", term->low_bit + term->width - 1, term->low_bit);
    case Op::zext: return fmt::format("(_ zero_extend {})", added);
    case Op::sext: return fmt::format("(_ sign_extend {})", added);
    case Op::ult: return "bvult";
    case Op::slt: return "bvslt";
    case Op::eq: return "=";
    default: return "ite";
    }
}

std::string definition(Term term) {
    const std::string function = function_of(term);
    const bool takes_words = function.starts_with("bv") || function.starts_with('(') || term->op == Op::concat;
    std::string text = "(" + function;
    for (const Term operand : term->operands()) text += " " + (takes_words ? word(operand) : name(operand));
    text += ")";
    const bool gives_word = takes_words && term->op != Op::ult && term->op != Op::slt;
    return gives_word && term->width == 1 ? fmt::format("(= {} #b1)", text) : text;
}

void declare(std::ostream& out, Term variable) {
    const auto& [range, signed_range, zeros] = variable->bounds;
    out << fmt::format("(declare-fun {} () {})\n", name(variable), sort(variable));
    if (range != Interval::of_unsigned(variable->width)) {
        out << fmt::format("(assert (and (bvule {1} {0}) (bvule {0} {2})))\n", name(variable),
                           literal(range.low, variable->width), literal(range.high, variable->width));
    }
    if (zeros != 0) {
        out << fmt::format("(assert (= ((_ extract {} 0) {}) {}))\n", zeros - 1, name(variable), literal(0, zeros));
    }
}

} // namespace

void write_smtlib(std::ostream& out, std::span<const Term> conditions) {
    const std::vector<Term> cone = cone_of(conditions);
    out << "(set-logic QF_BV)\n";
    for (const Term term : cone) {
        if (term->op == Op::variable) declare(out, term);
    }
    // Nested lets keep the sharing; some solvers expand define-fun at each use.
    std::size_t open = 1;
    out << "(assert\n";
    for (const Term term : cone) {
        if (term->arity == 0) continue;
        out << fmt::format("(let (({} {}))\n", name(term), definition(term));
        ++open;
    }
    out << "(and true true";
    for (const Term condition : conditions) out << ' ' << name(condition);
    out << std::string(open + 1, ')') << "\n(check-sat)\n";
}

} // namespace assay
