#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace assay {

// Calls task(index) for each index below `count`, on up to `jobs` threads. If some throw, this throws what the lowest
// of them did. No thread is left afterwards, so the caller may fork.
template <class Task>
void run_in_threads(std::size_t count, unsigned jobs, const Task& task) {
    std::vector<std::exception_ptr> errors(count);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                task(index);
            } catch (...) {
                errors[index] = std::current_exception();
            }
        }
    };
    {
        std::vector<std::jthread> others;
        while (others.size() + 1 < std::min<std::size_t>(jobs, count)) others.emplace_back(work);
        work();
    }
    for (const std::exception_ptr& error : errors) {
        if (error) std::rethrow_exception(error);
    }
}

} // namespace assay
