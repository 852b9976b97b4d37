// Polynomial constraints read as linear ones over the rationals, with a variable for each monomial. Every integer
// solution of the constraints is a solution of this, so if this has none, that is a proof.
#pragma once

#include "integer/simplex.hpp"
#include "support/hash.hpp"

#include <functional>
#include <unordered_map>

namespace assay {

class Relaxation {
public:
    using RangeOfSymbol = std::function<Interval(Symbol)>;

    // A quantity with known bounds: a symbol, or the form of a constraint. Lemmas are products of two of these.
    struct Premise {
        Polynomial form;
        Simplex::Variable variable;
        // The bounds that it would have without any constraint on it.
        Interval obvious;
    };

    // A column that is factor * rest, where the factor is an atom.
    struct Product {
        Symbol column;
        Symbol factor;
        Symbol rest;
    };

    Relaxation(Symbols& symbols, RangeOfSymbol range_of, const Deadline& deadline)
        : symbols_(&symbols), range_of_(std::move(range_of)), simplex_(deadline), deadline_(deadline) {}

    void require(const Polynomial& polynomial, const Interval& range);
    void require_at_least(const Polynomial& polynomial, const Integer& least);
    void require_at_most(const Polynomial& polynomial, const Integer& most);
    // Linear reasoning ignores these; branching enforces them.
    void require_nonzero(const Polynomial& polynomial);
    // Like require_at_least(polynomial, 0), but it does not become a premise.
    void add_lemma(const Polynomial& polynomial, bool is_equality);
    void add_symbol(Symbol symbol);

    bool solve() { return !is_contradictory_ && simplex_.solve(); }
    // These need a solve() that succeeded.
    Fraction value(Symbol symbol) const { return simplex_.value(columns_.at(symbol)); }
    Fraction value(const Polynomial& polynomial) const;
    // The first column that the solution does not make an integer.
    std::optional<Symbol> fractional_column() const;
    // The first polynomial that must not be zero, but is between -1 and 1 in the solution.
    const Polynomial* wrongly_zero() const;
    // Narrows the polynomial's bounds as far as linear reasoning can, and gives them. Solve again afterwards.
    Interval tighten(const Polynomial& polynomial);

    bool has(Symbol symbol) const { return columns_.contains(symbol); }
    bool has_all(const Polynomial& polynomial) const;
    const Interval& range(Symbol symbol) const { return simplex_.range(columns_.at(symbol)); }
    const Interval& range(const Premise& premise) const { return simplex_.range(premise.variable); }
    const std::vector<Symbol>& columns() const { return column_order_; }
    std::vector<Product> products() const;
    const std::vector<Premise>& premises() const { return premises_; }
    const std::vector<Polynomial>& nonzero() const { return nonzero_; }
    Symbols& symbols() const { return *symbols_; }
    const Deadline& deadline() const { return deadline_; }

private:
    Interval obvious_range(const Polynomial& polynomial);
    Simplex::Variable variable_of(const Polynomial& form, bool is_premise);
    void constrain(const Polynomial& polynomial, const Interval& range, bool is_premise);

    struct RowEntry {
        Simplex::Variable variable;
        bool is_premise;
    };

    Symbols* symbols_;
    RangeOfSymbol range_of_;
    Simplex simplex_;
    Deadline deadline_;
    std::unordered_map<Symbol, Simplex::Variable> columns_;
    std::vector<Symbol> column_order_;
    std::unordered_map<Polynomial, RowEntry, MemberHash> rows_;
    std::vector<Premise> premises_;
    std::vector<Polynomial> nonzero_;
    bool is_contradictory_ = false;
};

} // namespace assay
