// Answers queries by reading words as integers. docs/integer-engine.md gives its rules.
#pragma once

#include "support/deadline.hpp"
#include "term/query.hpp"
#include "term/terms.hpp"

#include <memory>

namespace assay {

class IntegerEngine {
public:
    explicit IntegerEngine(Terms& terms);
    ~IntegerEngine();

    // With more effort, from zero up, it searches further in each case before it gives up on that case.
    Answer solve(const Query& query, unsigned effort, const Deadline& deadline);

private:
    class Search;
    std::unique_ptr<Search> search_;
};

} // namespace assay
