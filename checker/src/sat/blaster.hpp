// Turns terms into gates.
#pragma once

#include "sat/circuit.hpp"
#include "support/deadline.hpp"
#include "term/term.hpp"

#include <iosfwd>

namespace assay {

// Least significant first.
using Bits = std::vector<Bit>;

class Blaster {
public:
    // With `skips_wide`, a wide product or quotient is any value within its bounds. The circuit then allows more
    // than the terms do, so only its being unsatisfiable means anything.
    explicit Blaster(bool skips_wide = false) : skips_wide_(skips_wide) {}

    // May throw OutOfTime; what was finished by then stays valid.
    Bit blast_condition(Term condition, const Deadline& deadline);

    Circuit& circuit() { return circuit_; }
    const std::vector<Term>& variables() const { return variables_; }
    const Bits& bits_of(Term term) const { return bits_.at(term); }

private:
    const Bits& blast(Term term);
    Bits build(Term term);
    Bits free_bits(Term term);
    Bits add(const Bits& a, const Bits& b, Bit& carry);
    Bits multiply(const Bits& a, const Bits& b);
    Bits divide(const Bits& a, const Bits& b, bool wants_remainder);
    Bits shift(Op op, Bits a, const Bits& count);
    Bits select(Bit condition, const Bits& then, const Bits& otherwise);
    Bit equal(const Bits& a, const Bits& b);
    Bit less(const Bits& a, const Bits& b);

    bool skips_wide_;
    Circuit circuit_;
    std::unordered_map<Term, Bits> bits_;
    std::vector<Term> variables_;
    Deadline deadline_ = Deadline::after(0);
};

// Roughly how many gates the term's own operation takes.
std::size_t gate_count(Term term);
// Whether the term's own operation is a product or quotient beyond about 16 by 16 bits, where SAT solvers stall.
bool is_wide(Term term);

// Writes a DIMACS file that is satisfiable exactly when all the conditions can hold.
void write_dimacs(std::ostream& out, std::span<const Term> conditions, const Deadline& deadline);

} // namespace assay
