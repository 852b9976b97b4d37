#include "shrink.hpp"

#include <algorithm>
#include <cctype>

namespace fuzz {
namespace {

// Names end in a number, so v1 must not match v12.
bool mentions(const std::string& text, const std::string& name) {
    for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at + 1))
        if ((at == 0 || std::isalnum(text[at - 1]) == 0) && std::isdigit(text[at + name.size()]) == 0) return true;
    return false;
}

// Without the statement at `first`, and those that use what it declares. None if a line that must stay is among them.
std::optional<Program> without(Program program, std::size_t first) {
    const Line head = program.lines[first];
    if (head.text.empty() || head.span == 0) return std::nullopt;
    std::fill_n(&program.lines[first], head.span, Line{});
    for (std::size_t index = first; !head.declares.empty() && index < program.lines.size(); ++index) {
        if (!mentions(program.lines[index].text, head.declares)) continue;
        auto smaller = without(std::move(program), index);
        if (!smaller) return std::nullopt;
        program = std::move(*smaller);
    }
    return program;
}

} // namespace

// A batch costs little more than one program. So each round tries every deletion alone, and then ever more of the
// harmless ones together.
Program shrink(Program program, const FaultTest& shows_fault) {
    while (true) {
        std::vector<std::size_t> starts;
        std::vector<Program> singles;
        for (std::size_t first = 0; first < program.lines.size(); ++first) {
            if (auto smaller = without(program, first)) {
                starts.push_back(first);
                singles.push_back(std::move(*smaller));
            }
        }
        if (singles.empty()) return program;
        const std::vector<bool> is_harmless = shows_fault(singles);

        std::vector<Program> combined;
        for (std::size_t index = 0; index < starts.size(); ++index) {
            if (!is_harmless[index]) continue;
            if (auto smaller = without(combined.empty() ? program : combined.back(), starts[index]))
                combined.push_back(std::move(*smaller));
        }
        if (combined.empty()) return program;
        const std::vector<bool> still_shows = shows_fault(combined);
        std::size_t best = combined.size() - 1;
        while (best > 0 && !still_shows[best]) --best;
        program = combined[best];
    }
}

} // namespace fuzz
