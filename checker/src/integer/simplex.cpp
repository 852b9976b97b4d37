#include "integer/simplex.hpp"

#include <algorithm>
#include <stdexcept>

namespace assay {
namespace {

constexpr std::size_t most_woken = 64;
// After this many rounds nothing is retired any more, so that solving ends.
constexpr unsigned most_retiring_rounds = 30;

} // namespace

Simplex::Variable Simplex::add_column(const Interval& range) {
    has_empty_range_ |= range.is_empty();
    variables_.push_back({range, std::min(std::max(range.low, Integer()), range.high), no_row, nullptr});
    return Variable(variables_.size() - 1);
}

Simplex::Variable Simplex::add_row(const Polynomial& sum, const Interval& range) {
    const Variable variable = add_column(range);
    variables_[variable].row = dormant;
    variables_[variable].definition = std::make_shared<Polynomial>(sum);
    return variable;
}

void Simplex::Row::eliminate(Variable variable, const Polynomial& zero) {
    const Integer weight = *sum.coefficient_of(variable);
    const Integer& lead = *zero.coefficient_of(variable);
    const Integer common = gcd(weight, lead);
    const Integer factor = floor_div(lead, common);
    sum = combine(sum, factor, zero, -floor_div(weight, common));
    scale *= factor;
}

void Simplex::wake(Variable variable) {
    const Polynomial& sum = *variables_[variable].definition;
    Row row{variable, 1, sum, 0};
    for (const Summand& summand : sum.summands) {
        if (variables_[summand.symbol].row == no_row) continue;
        const Row& other = rows_[variables_[summand.symbol].row];
        row.eliminate(summand.symbol, combine(other.sum, 1, Polynomial::of(other.basic), -other.scale));
    }
    reduce(row);
    variables_[variable].row = rows_.size();
    rows_.push_back(std::move(row));
}

// Wakes a few of the shortest constraints that the solution breaks. Gives whether there were any.
bool Simplex::wake_broken() {
    std::vector<std::pair<std::size_t, Variable>> broken;
    for (Variable variable = 0; variable < variables_.size(); ++variable) {
        const State& state = variables_[variable];
        if (state.row != dormant) continue;
        const auto [numerator, denominator] = value(variable);
        if (!(state.range * denominator).contains(numerator)) broken.emplace_back(state.definition->size(), variable);
    }
    std::ranges::sort(broken);
    if (broken.size() > most_woken) broken.resize(most_woken);
    for (const auto& [size, variable] : broken) wake(variable);
    return !broken.empty();
}

void Simplex::retire(std::size_t row) {
    variables_[rows_.back().basic].row = row;
    variables_[rows_[row].basic].row = dormant;
    std::swap(rows_[row], rows_.back());
    rows_.pop_back();
}

void Simplex::restrict(Variable variable, const Interval& range) {
    State& state = variables_[variable];
    state.range = intersect(state.range, range);
    has_empty_range_ |= state.range.is_empty();
    if (!has_empty_range_ && state.row == no_row && !state.range.contains(state.value)) {
        move(variable, state.value < state.range.low ? state.range.low : state.range.high);
    }
}

Fraction Simplex::value(Variable variable) const {
    const State& state = variables_[variable];
    if (state.row == no_row) return {state.value, 1};
    if (state.row != dormant) return {rows_[state.row].total, rows_[state.row].scale};
    Fraction total;
    for (const auto& [column, coefficient] : state.definition->summands) total.add(value(column), coefficient);
    return total;
}

int Simplex::violation(const Row& row) const {
    const Interval& range = variables_[row.basic].range;
    return row.total < range.low * row.scale ? -1 : row.total > range.high * row.scale ? 1 : 0;
}

bool Simplex::can_move(Variable variable, int direction) const {
    const State& state = variables_[variable];
    return direction > 0 ? state.value < state.range.high : state.value > state.range.low;
}

// A variable that can move the row's total in the direction. Taking the first by index never cycles (Bland's
// rule), but the one with the most room is much less likely to land outside its own range.
std::optional<Simplex::Variable> Simplex::choose_entering(const Row& row, int direction, bool by_index) const {
    std::optional<Variable> best;
    unsigned best_room = 0;
    for (const auto& [variable, coefficient] : row.sum.summands) {
        const int way = direction * coefficient.sign();
        if (!can_move(variable, way)) continue;
        if (by_index) return variable;
        const State& state = variables_[variable];
        const Integer distance = (way > 0 ? state.range.high : state.range.low) - state.value;
        const unsigned room = distance.bit_length() + coefficient.bit_length();
        if (room >= best_room) {
            best = variable;
            best_room = room;
        }
    }
    return best;
}

void Simplex::move(Variable variable, const Integer& value) {
    const Integer change = value - variables_[variable].value;
    variables_[variable].value = value;
    for (Row& row : rows_) {
        if (const Integer* coefficient = row.sum.coefficient_of(variable)) row.total += *coefficient * change;
    }
}

void Simplex::reduce(Row& row) const {
    Integer common = row.sum.content(abs(row.scale));
    if (row.scale.sign() < 0) common = -common;
    if (common != 1) {
        row.sum = row.sum.divided_by(common);
        row.scale = floor_div(row.scale, common);
    }
    row.total = 0;
    for (const auto& [variable, coefficient] : row.sum.summands) {
        if (!variables_[variable].value.is_zero()) row.total += coefficient * variables_[variable].value;
    }
}

void Simplex::pivot(std::size_t index, Variable entering, const Integer& leaving_value) {
    deadline_.enforce();
    Row& row = rows_[index];
    const Polynomial zero = combine(row.sum, 1, Polynomial::of(row.basic), -row.scale);
    const Integer lead = *zero.coefficient_of(entering);
    variables_[row.basic].value = leaving_value;
    variables_[row.basic].row = no_row;
    variables_[entering].row = index;
    row = {entering, -lead, combine(zero, 1, Polynomial::of(entering), -lead), 0};
    reduce(row);
    for (Row& other : rows_) {
        if (other.sum.coefficient_of(entering) == nullptr) continue;
        other.eliminate(entering, zero);
        reduce(other);
    }
}

// The range of the row's sum, after checking that the row follows from the definitions. So a fault in the
// pivoting can stop a proof, but not make one.
Interval Simplex::certified_total(const Row& row) const {
    std::vector<Summand> expanded;
    const auto expand = [&](Variable variable, const Integer& factor) {
        const auto& definition = variables_[variable].definition;
        if (!definition) return expanded.push_back({variable, factor});
        for (const auto& [column, weight] : definition->summands) expanded.push_back({column, weight * factor});
    };
    expand(row.basic, -row.scale);
    Interval total = Interval::point(0);
    for (const auto& [variable, coefficient] : row.sum.summands) {
        expand(variable, coefficient);
        total = total + variables_[variable].range * coefficient;
    }
    if (!Polynomial::collect(std::move(expanded), 0).is_constant()) throw std::logic_error("a simplex row is wrong");
    return total;
}

bool Simplex::solve() {
    for (unsigned round = 0; !has_empty_range_ && solve_tableau(); ++round) {
        for (std::size_t row = rows_.size(); row-- > 0 && round < most_retiring_rounds;) {
            if (variables_[rows_[row].basic].definition) retire(row);
        }
        if (!wake_broken()) return true;
    }
    return false;
}

bool Simplex::solve_tableau() {
    for (std::size_t pivots = 0;; ++pivots) {
        const bool by_index = pivots > 50 + 3 * rows_.size();
        std::size_t chosen = no_row;
        const auto rank = [&](std::size_t index) { return by_index ? rows_[index].basic : rows_[index].sum.size(); };
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            if ((chosen == no_row || rank(index) < rank(chosen)) && violation(rows_[index]) != 0) chosen = index;
        }
        if (chosen == no_row) return true;
        const Row& row = rows_[chosen];
        const Interval& wanted = range(row.basic);
        const int direction = -violation(row);
        const std::optional<Variable> entering = choose_entering(row, direction, by_index);
        if (entering) {
            pivot(chosen, *entering, direction > 0 ? wanted.low : wanted.high);
        } else if (intersect(certified_total(row), wanted * row.scale).is_empty()) {
            conflict_.assign({{row.basic, direction < 0}});
            for (const auto& [variable, coefficient] : row.sum.summands)
                conflict_.emplace_back(variable, direction * coefficient.sign() > 0);
            return false;
        } else {
            throw std::logic_error("a simplex conflict is wrong");
        }
    }
}

// Moves a variable that is not basic as far as every range allows.
void Simplex::step(Variable entering, int direction) {
    const State& state = variables_[entering];
    const Integer limit = direction > 0 ? state.range.high : state.range.low;
    Fraction shortest{abs(limit - state.value), 1};
    std::size_t blocker = no_row;
    Integer blocker_value;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const Row& row = rows_[index];
        const Integer* coefficient = row.sum.coefficient_of(entering);
        if (coefficient == nullptr) continue;
        const Integer& bound = direction * coefficient->sign() > 0 ? range(row.basic).high : range(row.basic).low;
        const Fraction room{abs(bound * row.scale - row.total), abs(*coefficient)};
        const auto order = room <=> shortest;
        if (order < 0 || (order == 0 && blocker != no_row && row.basic < rows_[blocker].basic)) {
            shortest = room;
            blocker = index;
            blocker_value = bound;
        }
    }
    if (blocker == no_row) return move(entering, limit);
    pivot(blocker, entering, blocker_value);
}

void Simplex::push(Variable variable, int direction) {
    for (std::size_t steps = 0;; ++steps) {
        if (variables_[variable].row == no_row) {
            if (!can_move(variable, direction)) return;
            step(variable, direction);
            continue;
        }
        const Row& row = rows_[variables_[variable].row];
        const std::optional<Variable> entering = choose_entering(row, direction, steps > 20 + rows_.size());
        if (!entering) return;
        step(*entering, direction * row.sum.coefficient_of(*entering)->sign());
    }
}

void Simplex::tighten(Variable variable) {
    for (Variable other = 0; other < variables_.size(); ++other) {
        if (variables_[other].row == dormant) wake(other);
    }
    Interval found = range(variable);
    for (const int direction : {-1, 1}) {
        push(variable, direction);
        if (const std::size_t index = variables_[variable].row; index != no_row) {
            found = intersect(found, unscale(certified_total(rows_[index]), rows_[index].scale));
        }
    }
    restrict(variable, found);
}

} // namespace assay
