// Single bits as polynomials over atoms that are 0 or 1, so that code that counts bits cancels term by term.
#include "integer/translation.hpp"

namespace assay {
namespace {

// An exclusive or doubles the size with each operand.
constexpr std::size_t most_bit_summands = 16;

} // namespace

Quantity Translation::bit(Term term, unsigned place) {
    if (term->is_constant()) return Quantity::number(term->value().bit(place));
    if (const auto found = bits_.find({term, place}); found != bits_.end()) return found->second;
    const auto [a, b, unused] = term->operand;
    std::optional<Quantity> result;
    if (term->op == Op::lshr && b->is_constant() && b->value() + place < term->width)
        return bit(a, place + unsigned(b->value().low_word()));
    if (term->op == Op::bit_not) result = Quantity::number(1) - bit(a, place);
    if (term->op == Op::bit_and || term->op == Op::bit_or || term->op == Op::bit_xor) {
        const Polynomial x = bit(a, place).polynomial;
        const Polynomial y = bit(b, place).polynomial;
        if (x.size() * y.size() <= most_bit_summands) {
            const Polynomial both = facts_.symbols().multiply_bits(x, y);
            result = {term->op == Op::bit_and ? both : x + y - both * (term->op == Op::bit_or ? 1 : 2), {0, 1}};
        }
    }
    if (!result || facts_.symbols().degree(result->polynomial) > Facts::highest_degree) {
        result = quotients_.low_bits(quotients_.divide(word(term), Integer::power_of_two(place)), 1);
        const auto is_bit = [this](const Summand& summand) {
            return facts_.symbols().is_atom(summand.symbol) &&
                   Interval{0, 1}.contains(facts_.range_of(Polynomial::of(summand.symbol)));
        };
        if (result->polynomial.size() > 1 || !std::ranges::all_of(result->polynomial.summands, is_bit)) {
            const Quantity atom = facts_.new_atom({0, 1});
            facts_.define(atom, {atom.polynomial - result->polynomial, Interval::point(0)});
            result = atom;
        }
    }
    facts_.remember(*result);
    return bits_.emplace(std::pair{term, place}, facts_.refine(*result)).first->second;
}

// For a variable that the program takes apart bit by bit: its bits as atoms. Each of its quotients by a power of
// two is then a plain sum.
std::optional<Quantity> Translation::as_bits(Term variable) {
    if (!terms_.is_sieved(variable) || variable->has_address) return std::nullopt;
    Quantity sum = Quantity::number(0);
    for (unsigned place = 0; place < variable->width; ++place) {
        sum = sum + facts_.new_atom({0, 1}) * Integer::power_of_two(place);
    }
    return sum;
}

} // namespace assay
