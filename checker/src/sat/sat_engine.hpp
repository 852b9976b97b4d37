// Answers queries by bit-blasting them to CaDiCaL, which keeps what it learned from one query to the next.
#pragma once

#include "support/deadline.hpp"
#include "term/query.hpp"

#include <memory>

namespace assay {

class SatEngine {
public:
    // With `skips_wide`, see Blaster, a `possible` answer is only a guess.
    explicit SatEngine(bool skips_wide = false);
    ~SatEngine();

    // Whether there is time even to write the clauses down.
    bool can_start(const Query& query, const Deadline& deadline) const;
    Answer solve(const Query& query, const Deadline& deadline);

private:
    struct Instance;
    bool suits(const Query& query) const;
    std::size_t count_gates(const Query& query) const;

    bool skips_wide_;
    std::unique_ptr<Instance> instance_;
};

} // namespace assay
