#pragma once

#include <stdexcept>
#include <string>

namespace aliquot::cli {

// Input that the command will not take. The message names the value and the fix.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Options that do not go together, or leave something unsaid.
class WrongUsage : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Runs `step`, and starts any refusal's message with what `place` returns.
template <class Place, class Step>
auto refusing_at(const Place& place, const Step& step) {
    try {
        return step();
    } catch (const Refusal& refusal) {
        throw Refusal(std::string(place()) + ": " + refusal.what());
    }
}

} // namespace aliquot::cli
