// Answers queries by bit-blasting them to CaDiCaL, which keeps what it learned from one query to the next.
#pragma once

#include "support/deadline.hpp"
#include "term/query.hpp"

#include <memory>

namespace assay {

class SatEngine {
public:
    SatEngine();
    ~SatEngine();

    Answer solve(const Query& query, const Deadline& deadline);

private:
    struct Instance;
    bool suits(const Query& query) const;

    std::unique_ptr<Instance> instance_;
};

} // namespace assay
