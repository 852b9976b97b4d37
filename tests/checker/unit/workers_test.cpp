// A job that goes wrong is `unknown`, and the others still run.
#include "verify/workers.hpp"

#include <gtest/gtest.h>

#include <unistd.h>

#include <array>
#include <csignal>
#include <forward_list>

namespace assay {
namespace {

Result proved() {
    Result result;
    result.verdict = Verdict::proved;
    return result;
}

TEST(Workers, ATroubledJobIsUnknown) {
    const std::vector<Job> jobs{
        {"Segmentation", [] { return std::raise(SIGSEGV), proved(); }},
        {"Killed", [] { return std::raise(SIGKILL), proved(); }},
        {"out of memory",
         [] {
             Result result = proved();
             result.reason.resize(std::size_t{1} << 30);
             return result;
         }},
        {"memory",
         [] {
             // Blocks of the size of an exception leave no room for one.
             std::forward_list<std::array<char, 128>> blocks;
             while (blocks.emplace_front().front() == 0) {
             }
             return proved();
         }},
        {"stopped: lost", []() -> Result { throw std::logic_error("lost"); }},
        {"time ran out", [] { return pause(), proved(); }},
        {"without a result", []() -> Result { _exit(0); }},
        {"", proved},
    };
    std::vector<Result> results;
    run_in_workers(jobs, {2, 0.01, 256}, [&](std::size_t, const Result& result) { results.push_back(result); });
    EXPECT_EQ(results.size(), jobs.size());
    for (const Result& result : results) {
        EXPECT_EQ(result.verdict, result.name.empty() ? Verdict::proved : Verdict::unknown) << result.name;
        EXPECT_NE(result.reason.find(result.name), std::string::npos) << result.reason;
    }
}

} // namespace
} // namespace assay
