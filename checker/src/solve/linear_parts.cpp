#include "solve/linear_parts.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr unsigned most_lifted = 6;

} // namespace

bool LinearParts::is_amount(Term term) {
    if (!is_wide(term)) return false;
    if (!Interval::of_signed(amount_width_ - 1).contains(term->bounds.as_signed)) return true;
    if (const auto found = is_amount_.find(term); found != is_amount_.end()) return found->second;
    return is_amount_.emplace(term, has_amount_operand(term)).first->second;
}

bool LinearParts::has_amount_operand(Term term) {
    return std::ranges::any_of(term->operands(), [this](Term each) { return is_amount(each); });
}

Term LinearParts::of(Term original) {
    if (const auto found = logic_.find(original); found != logic_.end()) return found->second;
    return logic_.emplace(original, rebuild(original)).first->second;
}

Term LinearParts::rebuild(Term original) {
    if (original->is_constant()) return terms_.constant(original->width, original->value());
    if (original->op == Op::variable) {
        original_variables_.push_back(original);
        const Bounds& bounds = original->bounds;
        return original->has_address ? terms_.address(bounds.as_unsigned, std::uint64_t{1} << bounds.trailing_zeros)
                                     : terms_.variable(original->width);
    }
    if (has_amount_operand(original)) {
        return original->op == Op::extract ? terms_.variable(original->width) : compare(original);
    }
    std::array<Term, 3> operands{};
    std::ranges::transform(original->operands(), operands.begin(), [this](Term each) { return of(each); });
    return original->op == Op::ite || original->operand[0]->width == 1 ? terms_.rebuild(original, operands)
                                                                       : lift_choices(original, operands, most_lifted);
}

// f(c ? a : b, c ? x : y) becomes c ? f(a, x) : f(b, y). What a step left alone is then tested by the very gates that
// tested it before the step, so that nothing has to show two adders equal.
Term LinearParts::lift_choices(Term original, const std::array<Term, 3>& operands, unsigned levels) {
    const Term leader = operands[0]->op != Op::ite && original->arity == 2 ? operands[1] : operands[0];
    if (levels == 0 || leader->op != Op::ite) return terms_.rebuild(original, operands);
    const Term condition = leader->operand[0];
    std::array<Term, 3> then = operands;
    std::array<Term, 3> otherwise = operands;
    for (std::size_t index = 0; index < original->arity; ++index) {
        const Term operand = operands[index];
        if (operand->op == Op::ite && operand->operand[0] == condition) {
            then[index] = operand->operand[1];
            otherwise[index] = operand->operand[2];
        } else if (!operand->is_constant() && original->op != Op::eq) {
            // Only a test for equality is worth copying: against the old value, one side of it is simply true.
            return terms_.rebuild(original, operands);
        }
    }
    const Term first = lift_choices(original, then, levels - 1);
    return terms_.ite(condition, first, lift_choices(original, otherwise, levels - 1));
}

Term LinearParts::compare(Term comparison) {
    const auto [a, b, unused] = comparison->operand;
    if (comparison->op == Op::ult) return is_at_most(unsigned_value(a) - unsigned_value(b), -1);
    const Polynomial gap = signed_value(a) - signed_value(b);
    const Term is_less = is_at_most(gap, -1);
    return comparison->op == Op::slt ? is_less : terms_.bit_and(terms_.bit_not(is_less), is_at_most(gap, 0));
}

Term LinearParts::is_at_most(const Polynomial& sum, const Integer& limit) {
    const Interval range = range_of(sum);
    if (range.high <= limit || range.low > limit) return terms_.truth(range.high <= limit);
    const NormalForm normal(sum);
    if (normal.scale.sign() < 0) return terms_.bit_not(is_at_most(sum * -1, -limit - 1));
    const auto [entry, is_new] =
        variable_of_bound_.try_emplace({normal.form, floor_div(limit - normal.offset, normal.scale)});
    if (is_new) {
        entry->second = terms_.variable(1);
        bound_of_variable_.emplace(entry->second, &entry->first);
    }
    return entry->second;
}

Interval LinearParts::range_of(const Polynomial& sum) const {
    Interval range = Interval::point(sum.constant);
    for (const auto& [symbol, coefficient] : sum.summands) range = range + columns_[symbol].range * coefficient;
    return range;
}

const Polynomial& LinearParts::signed_value(Term amount) {
    if (const auto found = signed_values_.find(amount); found != signed_values_.end()) return found->second;
    return signed_values_.emplace(amount, translate(amount)).first->second;
}

const Polynomial& LinearParts::unsigned_value(Term amount) {
    if (const auto found = unsigned_values_.find(amount); found != unsigned_values_.end()) return found->second;
    const Polynomial& value = signed_value(amount);
    const Term is_negative = is_at_most(value, -1);
    const Polynomial lifted = value + Integer::power_of_two(amount->width);
    const Polynomial column =
        new_column(amount->bounds.as_unsigned, {{is_negative, lifted}, {terms_.bit_not(is_negative), value}});
    return unsigned_values_.emplace(amount, column).first->second;
}

Polynomial LinearParts::translate(Term amount) {
    const auto [a, b, c] = amount->operand;
    const Interval& range = amount->bounds.as_signed;
    switch (amount->op) {
    case Op::constant: return Polynomial::number(amount->signed_value());
    case Op::variable: original_variables_.push_back(amount); break;
    case Op::add: return wrapped(signed_value(a) + signed_value(b), amount);
    case Op::sub: return wrapped(signed_value(a) - signed_value(b), amount);
    case Op::ite: return new_column(range, {{of(a), signed_value(b)}, {terms_.bit_not(of(a)), signed_value(c)}});
    case Op::sext:
    case Op::zext:
        if (!is_wide(a)) break;
        return amount->op == Op::sext || a->width == amount->width ? signed_value(a) : unsigned_value(a);
    default: break;
    }
    return new_column(range);
}

// The sum or difference of two signed values wraps at most once. These are the bounds that a check for overflow
// tests, so one that is proved settles them without arithmetic.
Polynomial LinearParts::wrapped(const Polynomial& sum, Term amount) {
    const Interval window = Interval::of_signed(amount->width);
    const Integer modulus = Integer::power_of_two(amount->width);
    const Term is_under = is_at_most(sum, window.low - 1);
    const Term is_over = terms_.bit_not(is_at_most(sum, window.high));
    const Term fits = terms_.bit_not(terms_.bit_or(is_under, is_over));
    return new_column(amount->bounds.as_signed, {{fits, sum}, {is_under, sum + modulus}, {is_over, sum + -modulus}});
}

Polynomial LinearParts::new_column(const Interval& range, const std::vector<std::pair<Term, Polynomial>>& cases) {
    Polynomial itself = Polynomial::of(Symbol(columns_.size()));
    Column column{range, {}};
    for (const auto& [condition, value] : cases) {
        if (condition->is_true()) return value;
        column.cases.push_back({condition, itself - value});
    }
    columns_.push_back(std::move(column));
    return itself;
}

const UpperBound* LinearParts::bound_of(Term term) const {
    const auto found = bound_of_variable_.find(term);
    return found == bound_of_variable_.end() ? nullptr : found->second;
}

bool LinearParts::has_bound(Term term) {
    if (term->arity == 0) return bound_of_variable_.contains(term);
    if (const auto found = has_bound_.find(term); found != has_bound_.end()) return found->second;
    const bool has = std::ranges::any_of(term->operands(), [this](Term each) { return has_bound(each); });
    return has_bound_.emplace(term, has).first->second;
}

Model LinearParts::input_at(const Model& bits, const std::unordered_map<Symbol, Integer>& values) const {
    Model input;
    for (const Term variable : original_variables_) {
        if (is_wide(variable)) {
            const auto found = values.find(signed_values_.at(variable).summands.front().symbol);
            if (found != values.end()) input.emplace(variable, found->second.wrap(variable->width));
        } else if (const auto found = bits.find(logic_.at(variable)); found != bits.end()) {
            input.emplace(variable, found->second);
        }
    }
    return input;
}

} // namespace assay
