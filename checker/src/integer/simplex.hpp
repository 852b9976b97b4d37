// Decides bounded linear constraints over the rationals, exactly, by the simplex method of Dutertre and de Moura.
// Whatever it concludes is first checked against the constraints as they were given.
#pragma once

#include "integer/polynomial.hpp"
#include "support/deadline.hpp"

#include <memory>

namespace assay {

struct Fraction {
    Integer numerator;
    // Positive.
    Integer denominator = 1;

    void add(const Fraction& other, const Integer& factor) {
        if (other.numerator.is_zero()) return;
        if (denominator == other.denominator) {
            numerator += other.numerator * factor;
            return;
        }
        const Integer common = gcd(denominator, other.denominator);
        const Integer widen = floor_div(other.denominator, common);
        numerator = numerator * widen + other.numerator * factor * floor_div(denominator, common);
        denominator *= widen;
    }
    std::strong_ordering operator<=>(const Fraction& other) const {
        return numerator * other.denominator <=> other.numerator * denominator;
    }
    bool operator==(const Fraction& other) const { return (*this <=> other) == 0; }
    Integer floor() const { return floor_div(numerator, denominator); }
    bool is_integer() const { return denominator == 1 || floor_mod(numerator, denominator).is_zero(); }
};

class Simplex {
public:
    using Variable = std::uint32_t;

    explicit Simplex(const Deadline& deadline) : deadline_(deadline) {}

    Variable add_column(const Interval& range);
    // A variable that equals the sum, whose symbols are columns and whose constant is zero.
    Variable add_row(const Polynomial& sum, const Interval& range);
    void restrict(Variable variable, const Interval& range);

    // Whether the constraints can all hold. May throw OutOfTime.
    bool solve();
    // After a solve() that failed though no range is empty: ends of ranges that cannot all be kept. `true` is the
    // upper.
    const std::vector<std::pair<Variable, bool>>& conflict() const { return conflict_; }
    // The rest need a solve() that succeeded.
    Fraction value(Variable variable) const;
    // Narrows the range of a variable that takes integer values to those between its least and greatest value.
    // Solve again afterwards.
    void tighten(Variable variable);
    const Interval& range(Variable variable) const { return variables_[variable].range; }

private:
    static constexpr std::size_t no_row = -1;
    // Most constraints never matter, so one stays out of the tableau until a solution breaks it.
    static constexpr std::size_t dormant = -2;

    struct State {
        Interval range;
        // While it is not basic, a variable is an integer within its range.
        Integer value;
        std::size_t row = no_row;
        // Null for a column.
        std::shared_ptr<const Polynomial> definition;
    };
    // scale * basic = sum, which is over variables that are not basic and currently comes to `total`.
    struct Row {
        Variable basic;
        Integer scale;
        Polynomial sum;
        Integer total;

        // Takes the variable out of the sum, by a polynomial that is zero and has it. The total is then out of date.
        void eliminate(Variable variable, const Polynomial& zero);
    };

    void wake(Variable variable);
    bool wake_broken();
    void retire(std::size_t row);
    bool solve_tableau();
    // -1 if the row's variable is below its range, 1 if above, else 0.
    int violation(const Row& row) const;
    bool can_move(Variable variable, int direction) const;
    std::optional<Variable> choose_entering(const Row& row, int direction, bool by_index) const;
    void move(Variable variable, const Integer& value);
    void pivot(std::size_t row, Variable entering, const Integer& leaving_value);
    void reduce(Row& row) const;
    void push(Variable variable, int direction);
    void step(Variable entering, int direction);
    Interval certified_total(const Row& row) const;

    std::vector<State> variables_;
    std::vector<Row> rows_;
    std::vector<std::pair<Variable, bool>> conflict_;
    bool has_empty_range_ = false;
    Deadline deadline_;
};

} // namespace assay
