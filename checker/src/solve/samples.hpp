// Concrete inputs to try before any solver: boundary values, and changes to inputs that were found earlier.
#pragma once

#include "support/deadline.hpp"
#include "support/random.hpp"
#include "term/evaluate.hpp"
#include "term/query.hpp"
#include "term/terms.hpp"

#include <deque>
#include <optional>

namespace assay {

class Samples {
public:
    explicit Samples(const Terms& terms);

    // Tries the kept inputs, each of which remembers the values that it has given to terms.
    std::optional<Model> find(const Query& query);
    // Tries fresh inputs near the kept ones.
    std::optional<Model> explore(const Query& query, unsigned attempts, const Deadline& deadline);
    void keep(Model model);

private:
    void note_new_terms();
    Integer boundary_value(Term variable);

    const Terms& terms_;
    std::size_t noted_ = 0;
    std::vector<Term> variables_;
    // Those that the program compares with or divides by.
    std::vector<Integer> constants_;
    std::deque<Evaluator> kept_;
    Random random_;
};

} // namespace assay
