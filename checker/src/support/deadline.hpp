// A point in time by which a piece of work must give up.
#pragma once

#include <algorithm>
#include <chrono>

namespace assay {

// Thrown by Deadline::enforce.
struct OutOfTime {};

class Deadline {
public:
    static Deadline after(double seconds) { return Deadline(now() + seconds); }
    static double now() {
        return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    }

    Deadline within(double seconds) const { return Deadline(std::min(end_, now() + seconds)); }
    double seconds_left() const { return end_ - now(); }
    bool has_passed() const { return seconds_left() <= 0; }
    void enforce() const {
        if (has_passed()) throw OutOfTime{};
    }

private:
    explicit Deadline(double end) : end_(end) {}
    double end_;
};

} // namespace assay
