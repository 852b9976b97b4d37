// Puts a model and a place in the terms of the source.
#pragma once

#include "exec/record.hpp"
#include "support/deadline.hpp"
#include "term/evaluate.hpp"
#include "verify/result.hpp"

namespace assay {

SourceLine source_line(const Program& program, LocationId location);
std::vector<SourceLine> call_stack(const Program& program, const Place& place);

// A model of the same query whose numbers are as small as a short search can make them.
Model shrink(const Query& query, const Model& model, const Deadline& deadline);

// Of the record's first `count` inputs, those that this run makes, in order.
std::vector<InputValue> describe_inputs(const Program& program, const Record& record, const Query& query,
                                        std::size_t count, Evaluator& run);

} // namespace assay
