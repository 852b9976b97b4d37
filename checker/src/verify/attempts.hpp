// Merging every path suits arithmetic, and keeping different pointers apart suits containers. Where that makes a
// difference, the two take turns.
#pragma once

#include "verify/analysis.hpp"

namespace assay {

class Attempts {
public:
    Attempts(const Program& program, const Harness& harness, const VerifyOptions& options)
        : program_(program), harness_(harness), options_(options) {}

    Result decide(const Deadline& deadline);
    // These two are about the attempt that gave the result.
    Analysis& analysis() { return *(keeps_apart_ ? apart_ : merged_); }
    bool keeps_apart() const { return keeps_apart_; }

private:
    Result try_merged(const Deadline& turn, const Deadline& deadline);
    Result try_apart(const Deadline& turn, const Deadline& deadline);
    Result finish(Result result, const Deadline& deadline);

    const Program& program_;
    const Harness& harness_;
    const VerifyOptions& options_;
    std::unique_ptr<Analysis> merged_;
    std::unique_ptr<Analysis> apart_;
    bool keeps_apart_ = false;
};

} // namespace assay
