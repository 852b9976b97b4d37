#include "verify/reliance.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace assay {
namespace {

void include(std::vector<std::string>& list, const std::string& entry) {
    if (std::ranges::find(list, entry) == list.end()) list.push_back(entry);
}

} // namespace

Result rest_on(Result own, std::span<const Result> needed) {
    for (const Result& contract : needed) {
        include(own.contracts, contract.name);
        for (const std::string& each : contract.trusted) include(own.trusted, each);
        for (const std::string& each : contract.bounds) include(own.bounds, each);
        own.bounded = own.bounded || contract.bounded;
        if (own.verdict != Verdict::proved || contract.verdict == Verdict::proved) continue;
        own.verdict = Verdict::unknown;
        own.reason = fmt::format("it rests on the contract {}, whose own verdict is {}", contract.name,
                                 verdict_name(contract.verdict));
    }
    return own;
}

} // namespace assay
