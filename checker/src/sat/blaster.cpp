#include "sat/blaster.hpp"

#include "sat/table.hpp"

#include <algorithm>
#include <functional>
#include <ostream>

namespace assay {
namespace {

Bits constant_bits(const Integer& value, unsigned width) {
    Bits bits(width);
    for (unsigned i = 0; i < width; ++i) bits[i] = value.bit(i) ? Circuit::one : Circuit::zero;
    return bits;
}

Bits inverted(Bits bits) {
    std::ranges::transform(bits, bits.begin(), std::negate{});
    return bits;
}

Bits resized(Bits bits, std::size_t width, Bit fill) {
    bits.resize(width, fill);
    return bits;
}

Bits with_sign_flipped(Bits bits) {
    bits.back() = -bits.back();
    return bits;
}

// How many bits the term needs, as a signed or an unsigned number, whichever is fewer.
unsigned significant_bits(Term term) {
    const auto& [as_unsigned, as_signed, zeros] = term->bounds;
    return std::min(as_unsigned.high.bit_length(), std::max(-as_signed.low - 1, as_signed.high).bit_length() + 1);
}

// The term's bounds say that its upper bits are zeros or copies of the sign, and its lowest are zeros.
void apply_bounds(Term term, Bits& bits) {
    const unsigned kept = significant_bits(term);
    const bool is_unsigned = kept == term->bounds.as_unsigned.high.bit_length();
    std::fill(bits.begin() + kept, bits.end(), is_unsigned ? Circuit::zero : bits[kept - 1]);
    std::fill_n(bits.begin(), term->bounds.trailing_zeros, Circuit::zero);
}

} // namespace

std::size_t gate_count(Term term) {
    if (term->op == Op::mul || term->op == Op::udiv || term->op == Op::urem) {
        return std::size_t{4} * significant_bits(term->operand[0]) * significant_bits(term->operand[1]);
    }
    return term->arity < 2 ? 0 : std::size_t{2} * significant_bits(term->operand[1]);
}

bool is_wide(Term term) {
    constexpr std::size_t most_gates = 1100;
    return (term->op == Op::mul || term->op == Op::udiv || term->op == Op::urem) && gate_count(term) > most_gates;
}

Bit Blaster::blast_condition(Term condition, const Deadline& deadline) {
    deadline_ = deadline;
    return blast(condition).front();
}

const Bits& Blaster::blast(Term term) {
    if (const auto found = bits_.find(term); found != bits_.end()) return found->second;
    if (term->op == Op::variable || (skips_wide_ && is_wide(term)))
        return bits_.emplace(term, free_bits(term)).first->second;
    if (const std::optional<Table> table = as_table(term)) {
        std::optional<Bits> bits = look_up(circuit_, *table, blast(table->index), term->width);
        if (bits) return bits_.emplace(term, std::move(*bits)).first->second;
    }
    for (const Term operand : term->operands()) blast(operand);
    if (term->arity > 1) deadline_.enforce();
    Bits bits = build(term);
    apply_bounds(term, bits);
    return bits_.emplace(term, std::move(bits)).first->second;
}

Bits Blaster::free_bits(Term term) {
    Bits bits(term->width);
    std::ranges::generate(bits, [this] { return circuit_.input(); });
    apply_bounds(term, bits);
    circuit_.require(-less(bits, constant_bits(term->bounds.as_unsigned.low, term->width)));
    circuit_.require(-less(constant_bits(term->bounds.as_unsigned.high, term->width), bits));
    if (term->op == Op::variable) variables_.push_back(term);
    return bits;
}

Bits Blaster::build(Term term) {
    if (term->is_constant()) return constant_bits(term->value(), term->width);
    const Bits& a = bits_of(term->operand[0]);
    const Bits& b = bits_of(term->operand[term->arity > 1 ? 1 : 0]);
    const auto bitwise = [&](Bit (Circuit::*gate)(Bit, Bit)) {
        Bits bits(a.size());
        std::ranges::transform(a, b, bits.begin(), std::bind_front(gate, &circuit_));
        return bits;
    };
    // Sums and products need no gates for the upper bits that apply_bounds will replace.
    const unsigned needed = significant_bits(term);
    const auto low = [needed](const Bits& bits) { return resized(bits, needed, Circuit::zero); };
    const auto widen = [term](Bits bits) { return resized(std::move(bits), term->width, Circuit::zero); };
    Bit carry = term->op == Op::sub ? Circuit::one : Circuit::zero;
    switch (term->op) {
    case Op::add: return widen(add(low(a), low(b), carry));
    case Op::sub: return widen(add(low(a), inverted(low(b)), carry));
    case Op::mul: return widen(multiply(low(a), low(b)));
    case Op::udiv:
    case Op::urem: return divide(a, b, term->op == Op::urem);
    case Op::bit_and: return bitwise(&Circuit::both);
    case Op::bit_or: return bitwise(&Circuit::either);
    case Op::bit_xor: return bitwise(&Circuit::differ);
    case Op::bit_not: return inverted(a);
    case Op::concat: {
        Bits bits = b;
        bits.insert(bits.end(), a.begin(), a.end());
        return bits;
    }
    case Op::extract: return {a.begin() + term->low_bit, a.begin() + term->low_bit + term->width};
    case Op::zext: return widen(a);
    case Op::sext: return resized(a, term->width, a.back());
    case Op::ite: return select(a.front(), b, bits_of(term->operand[2]));
    case Op::eq: return {equal(a, b)};
    case Op::ult: return {less(a, b)};
    case Op::slt: return {less(with_sign_flipped(a), with_sign_flipped(b))};
    default: return shift(term->op, a, b);
    }
}

Bits Blaster::add(const Bits& a, const Bits& b, Bit& carry) {
    Bits sum(a.size());
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum[i] = circuit_.differ(circuit_.differ(a[i], b[i]), carry);
        carry = circuit_.majority(a[i], b[i], carry);
    }
    return sum;
}

Bits Blaster::multiply(const Bits& a, const Bits& b) {
    // One row for each bit of the factor that has fewer; ties are broken so that a * b and b * a share their gates.
    const auto zeros = [](const Bits& bits) { return std::ranges::count(bits, Circuit::zero); };
    if (zeros(a) > zeros(b) || (zeros(a) == zeros(b) && a < b)) return multiply(b, a);
    Bits product(a.size(), Circuit::zero);
    for (std::size_t row = 0; row < b.size(); ++row) {
        if (b[row] == Circuit::zero) continue;
        deadline_.enforce();
        Bits addend(a.size(), Circuit::zero);
        for (std::size_t i = row; i < a.size(); ++i) addend[i] = circuit_.both(a[i - row], b[row]);
        Bit carry = Circuit::zero;
        product = add(product, addend, carry);
    }
    return product;
}

// Long division, with a running remainder only as wide as the divisor.
Bits Blaster::divide(const Bits& a, const Bits& b, bool wants_remainder) {
    Bits divisor = b;
    while (!divisor.empty() && divisor.back() == Circuit::zero) divisor.pop_back();
    divisor.push_back(Circuit::zero);
    Bits quotient(a.size());
    Bits rest(divisor.size(), Circuit::zero);
    for (std::size_t i = a.size(); i-- > 0;) {
        deadline_.enforce();
        rest.pop_back();
        rest.insert(rest.begin(), a[i]);
        Bit fits = Circuit::one;
        const Bits reduced = add(rest, inverted(divisor), fits);
        rest = select(fits, reduced, rest);
        quotient[i] = fits;
    }
    if (!wants_remainder) return quotient;
    rest.pop_back();
    return select(equal(b, Bits(b.size(), Circuit::zero)), a, resized(rest, a.size(), Circuit::zero));
}

Bits Blaster::shift(Op op, Bits a, const Bits& count) {
    const std::size_t width = a.size();
    const Bit fill = op == Op::ashr ? a.back() : Circuit::zero;
    Bit too_far = Circuit::zero;
    std::size_t step = 1;
    for (const Bit wanted : count) {
        if (step >= width) {
            too_far = circuit_.either(too_far, wanted);
            continue;
        }
        Bits moved(width, fill);
        for (std::size_t i = 0; i + step < width; ++i) {
            moved[op == Op::shl ? i + step : i] = a[op == Op::shl ? i : i + step];
        }
        a = select(wanted, moved, a);
        step *= 2;
    }
    return select(too_far, Bits(width, fill), a);
}

Bits Blaster::select(Bit condition, const Bits& then, const Bits& otherwise) {
    Bits bits(then.size());
    std::ranges::transform(then, otherwise, bits.begin(), std::bind_front(&Circuit::select, &circuit_, condition));
    return bits;
}

Bit Blaster::equal(const Bits& a, const Bits& b) {
    Bit all = Circuit::one;
    for (std::size_t i = a.size(); i-- > 0;) all = circuit_.both(all, -circuit_.differ(a[i], b[i]));
    return all;
}

Bit Blaster::less(const Bits& a, const Bits& b) {
    Bit borrow = Circuit::zero;
    for (std::size_t i = 0; i < a.size(); ++i) borrow = circuit_.majority(-a[i], b[i], borrow);
    return borrow;
}

void write_dimacs(std::ostream& out, std::span<const Term> conditions, const Deadline& deadline) {
    Blaster blaster;
    for (const Term condition : conditions) blaster.circuit().require(blaster.blast_condition(condition, deadline));
    const std::vector<Bit> clauses = blaster.circuit().take_clauses();
    out << "p cnf " << blaster.circuit().variables() << ' ' << std::ranges::count(clauses, 0) << '\n';
    for (const Bit bit : clauses) out << bit << (bit == 0 ? '\n' : ' ');
}

} // namespace assay
