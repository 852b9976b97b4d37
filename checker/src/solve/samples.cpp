#include "solve/samples.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr std::size_t first_samples = 6;
constexpr std::size_t most_kept = 24;

} // namespace

Samples::Samples(const Terms& terms) : terms_(terms), constants_{0}, kept_(first_samples, Evaluator({})) {}

Integer Samples::boundary_value(Term variable) {
    const unsigned width = variable->width;
    const int nudge = int(random_.below(3)) - 1;
    switch (random_.below(8)) {
    case 0: return Integer(nudge).wrap(width);
    case 1: return Integer(random_.below(17)).wrap(width);
    case 2: return (Integer::power_of_two(width - 1) + nudge).wrap(width);
    case 3: return (Integer::power_of_two(random_.below(width)) + nudge).wrap(width);
    case 4: return (random_.pick(constants_) + nudge).wrap(width);
    case 5: return random_.bits(1 + random_.below(width));
    default: return random_.bits(width);
    }
}

void Samples::note_new_terms() {
    for (; noted_ < terms_.size(); ++noted_) {
        const Term term = terms_.at(noted_);
        if (term->op == Op::variable && !term->has_address) {
            variables_.push_back(term);
            for (Evaluator& sample : kept_) sample.extend(term, boundary_value(term));
        } else if (term->arity == 2 && term->operand[1]->is_constant() &&
                   (term->width == 1 || term->op == Op::udiv || term->op == Op::urem)) {
            constants_.push_back(term->operand[1]->signed_value());
        }
    }
}

void Samples::keep(Model model) {
    note_new_terms();
    for (const Term variable : variables_) {
        if (!model.contains(variable)) model.emplace(variable, boundary_value(variable));
    }
    kept_.emplace_front(std::move(model));
    if (kept_.size() > most_kept) kept_.pop_back();
}

std::optional<Model> Samples::find(const Query& query) {
    note_new_terms();
    for (Evaluator& sample : kept_) {
        if (sample.holds_all(query.path) && sample.holds_all(query.assumptions) && sample.holds(query.goal)) {
            return sample.model();
        }
    }
    return std::nullopt;
}

std::optional<Model> Samples::explore(const Query& query, unsigned attempts, const Deadline& deadline) {
    note_new_terms();
    const std::vector<Term> conditions = query.conditions();
    const auto progress = [&](Evaluator& sample) {
        return std::ranges::find_if_not(conditions, [&](Term each) { return sample.holds(each); }) - conditions.begin();
    };
    // Start from the input that gets furthest, and change variables of the condition that stops it.
    Evaluator& furthest = *std::ranges::max_element(kept_, {}, progress);
    auto reached = progress(furthest);
    Model best = furthest.model();
    std::vector<Term> culprits;
    for (unsigned attempt = 0; attempt < attempts && reached != std::ssize(conditions) && !deadline.has_passed();
         ++attempt) {
        if (culprits.empty()) {
            culprits = variables_of({&conditions[reached], 1});
            std::erase_if(culprits, [](Term term) { return term->has_address; });
            if (culprits.empty()) break;
        }
        Model changed = best;
        for (unsigned changes = 1 + random_.below(3); changes > 0; --changes) {
            const Term variable = random_.pick(culprits);
            changed[variable] =
                random_.one_in(6) ? best.at(random_.pick(culprits)).wrap(variable->width) : boundary_value(variable);
        }
        Evaluator sample(std::move(changed));
        const auto now = progress(sample);
        if (now < reached) continue;
        if (now > reached) culprits.clear();
        reached = now;
        best = sample.model();
    }
    return reached == std::ssize(conditions) ? std::optional(std::move(best)) : std::nullopt;
}

} // namespace assay
