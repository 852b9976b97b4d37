#include "frontend/harnesses.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

void refuse_cycles(const std::vector<Harness>& harnesses, std::vector<std::size_t>& chain,
                   std::vector<bool>& is_clear) {
    const std::size_t last = chain.back();
    if (is_clear[last]) return;
    if (const auto first = std::ranges::find(chain, last); first + 1 != chain.end()) {
        std::vector<std::string> names(chain.end() - first);
        std::transform(first, chain.end(), names.begin(), [&](std::size_t index) { return harnesses[index].name; });
        throw InputError(fmt::format("a contract cannot rest on itself: {}. For recursion, give it call.decreases(...)",
                                     fmt::join(names, " uses ")));
    }
    for (const std::size_t need : harnesses[last].needs) {
        chain.push_back(need);
        refuse_cycles(harnesses, chain, is_clear);
        chain.pop_back();
    }
    is_clear[last] = true;
}

} // namespace

void find_needs(Program& program) {
    std::map<GlobalId, std::size_t> contracts;
    for (std::size_t index = 0; index < program.harnesses.size(); ++index) {
        const Harness& harness = program.harnesses[index];
        if (!harness.variant) contracts[harness.function] = index;
    }
    if (std::ranges::find(program.globals, "__assay_replace", &Global::symbol) == program.globals.end()) return;
    for (Harness& harness : program.harnesses) {
        if (harness.trace_steps != 0) continue;
        for (const GlobalId proof : named_harnesses(program, harness.function)) {
            if (!contracts.contains(proof))
                throw InputError(harness.name + " uses a contract from another file; put the contract in a header");
            harness.needs.push_back(contracts[proof]);
        }
        std::ranges::sort(harness.needs);
    }
    std::vector<bool> is_clear(program.harnesses.size());
    for (std::size_t index = 0; index < is_clear.size(); ++index) {
        std::vector<std::size_t> chain{index};
        refuse_cycles(program.harnesses, chain, is_clear);
    }
}

void split_by_variant(Program& program) {
    for (const Harness& harness : std::exchange(program.harnesses, {})) {
        program.harnesses.push_back(harness);
        if (harness.kind != "transition" || harness.trace_steps != 0) continue;
        const std::vector<GlobalId> reached = reachable_globals(program, harness.function);
        const auto alternatives = [&](GlobalId id) { return program.globals[id].function.alternatives; };
        const auto maker = std::ranges::find_if(reached, alternatives);
        for (unsigned index = 0; maker != reached.end() && index < alternatives(*maker); ++index) {
            Harness& part = program.harnesses.emplace_back(harness);
            part.source.clear();
            part.name += fmt::format("[{}]", index);
            part.variant = {index, alternatives(*maker)};
        }
    }
}

} // namespace assay
