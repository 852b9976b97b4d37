#include "integer/lattice.hpp"

#include <algorithm>
#include <set>

namespace assay {
namespace {

// Reduction takes too long above this many symbols.
constexpr std::size_t most_dimensions = 20;

using Vector = std::vector<Integer>;

// Lenstra-Lenstra-Lovasz reduction in integers only, on the Gram matrix. It keeps the dual basis in step:
// duals[i] is the coordinate along the i-th reduced vector.
class Reduction {
public:
    Reduction(const std::vector<Vector>& gram, std::vector<Polynomial> duals)
        : duals_(std::move(duals)), lambda_(gram), volume_(gram.size() + 1, 1) {
        for (std::size_t k = 0; k < gram.size(); ++k) {
            for (std::size_t j = 0; j <= k; ++j) {
                Integer& entry = lambda_[k][j];
                for (std::size_t i = 0; i < j; ++i) {
                    entry = floor_div(volume_[i + 1] * entry - lambda_[k][i] * lambda_[j][i], volume_[i]);
                }
            }
            volume_[k + 1] = lambda_[k][k];
        }
    }

    std::vector<Polynomial> run(const Deadline& deadline) && {
        for (std::size_t k = 1; k < duals_.size();) {
            deadline.enforce();
            shorten(k, k - 1);
            const Integer& overlap = lambda_[k][k - 1];
            if ((volume_[k + 1] * volume_[k - 1] + overlap * overlap) * 4 < volume_[k] * volume_[k] * 3) {
                swap_down(k);
                k = std::max<std::size_t>(k - 1, 1);
            } else {
                for (std::size_t j = k - 1; j-- > 0;) shorten(k, j);
                ++k;
            }
        }
        // The last vector is the longest, so its coordinate takes the fewest values.
        std::ranges::reverse(duals_);
        return std::move(duals_);
    }

private:
    void shorten(std::size_t k, std::size_t j) {
        const Integer times = floor_div(lambda_[k][j] * 2 + volume_[j + 1], volume_[j + 1] * 2);
        if (times.is_zero()) return;
        duals_[j] = combine(duals_[j], 1, duals_[k], times);
        lambda_[k][j] -= times * volume_[j + 1];
        for (std::size_t i = 0; i < j; ++i) lambda_[k][i] -= times * lambda_[j][i];
    }

    void swap_down(std::size_t k) {
        std::swap(duals_[k], duals_[k - 1]);
        for (std::size_t j = 0; j + 1 < k; ++j) std::swap(lambda_[k][j], lambda_[k - 1][j]);
        const Integer overlap = lambda_[k][k - 1];
        const Integer volume = floor_div(volume_[k - 1] * volume_[k + 1] + overlap * overlap, volume_[k]);
        for (std::size_t i = k + 1; i < duals_.size(); ++i) {
            const Integer old = lambda_[i][k];
            lambda_[i][k] = floor_div(volume_[k + 1] * lambda_[i][k - 1] - overlap * old, volume_[k]);
            lambda_[i][k - 1] = floor_div(volume * old + overlap * lambda_[i][k], volume_[k + 1]);
        }
        volume_[k] = volume;
    }

    std::vector<Polynomial> duals_;
    // Gram-Schmidt coefficients and the determinants that make them integers.
    std::vector<Vector> lambda_;
    Vector volume_;
};

std::set<Symbol> connected_to(const Relaxation& relaxation, Symbol seed) {
    std::set<Symbol> component{seed};
    for (std::size_t known = 0; known != component.size();) {
        known = component.size();
        for (const auto& premise : relaxation.premises()) {
            const auto& summands = premise.form.summands;
            if (std::ranges::none_of(summands, [&](const Summand& each) { return component.contains(each.symbol); })) {
                continue;
            }
            for (const Summand& summand : summands) component.insert(summand.symbol);
        }
    }
    return component;
}

struct Slab {
    Polynomial form;
    // The logarithm of its width; an equality counts as much thinner than any inequality.
    int width_bits;
};

std::vector<Slab> measure_slabs(Relaxation relaxation, const std::set<Symbol>& component) {
    constexpr int equality_bits = -16;
    std::vector<Slab> slabs;
    for (const auto& premise : std::vector(relaxation.premises())) {
        if (!component.contains(premise.form.summands.front().symbol)) continue;
        const Interval range = relaxation.solve() ? relaxation.tighten(premise.form) : relaxation.range(premise);
        slabs.push_back({premise.form, range.low >= range.high ? equality_bits : int(range.span().bit_length())});
    }
    return slabs;
}

} // namespace

std::vector<Polynomial> thin_directions(const Relaxation& relaxation, Symbol seed) {
    const std::set<Symbol> component = connected_to(relaxation, seed);
    std::vector<Polynomial> axes;
    std::map<Symbol, std::size_t> axis_of;
    for (const Symbol symbol : component) {
        axis_of.emplace(symbol, axes.size());
        axes.push_back(Polynomial::of(symbol));
    }
    if (axes.size() > most_dimensions) return axes;

    // Measure lengths so that the relaxation is roughly a ball.
    const std::vector<Slab> slabs = measure_slabs(relaxation, component);
    const int widest = std::ranges::max(slabs, {}, &Slab::width_bits).width_bits;
    std::vector<Vector> gram(axes.size(), Vector(axes.size()));
    for (const auto& [form, width_bits] : slabs) {
        for (const Summand& a : form.summands) {
            for (const Summand& b : form.summands) {
                gram[axis_of[a.symbol]][axis_of[b.symbol]] += a.coefficient * b.coefficient
                                                              << 2 * (widest - width_bits);
            }
        }
    }
    return Reduction(gram, std::move(axes)).run(relaxation.deadline());
}

} // namespace assay
