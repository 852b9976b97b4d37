#include "solve/windows.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr std::size_t branches_in_view = 3;
constexpr unsigned levels_in_view = 5;
constexpr unsigned least_queries = 3;

// The operations that are near a root.
TermSet top_of(std::vector<Term> level) {
    TermSet top;
    for (unsigned depth = 0; depth < levels_in_view; ++depth) {
        for (const Term term : std::exchange(level, {})) {
            if (term->arity != 0 && top.insert(term).second)
                level.insert(level.end(), term->operands().begin(), term->operands().end());
        }
    }
    return top;
}

} // namespace

Term Windows::window_of(const Query& query) {
    std::vector<Term> roots(query.path.end() - std::ptrdiff_t(std::min(query.path.size(), branches_in_view)),
                            query.path.end());
    roots.push_back(query.goal);
    const TermSet top = top_of(roots);
    TermMap<Term> images;
    std::map<unsigned, std::size_t> used;
    const auto next_variable = [&](unsigned width) {
        std::vector<Term>& pool = variables_[width];
        if (used[width] == pool.size()) pool.push_back(terms_.variable(width));
        return pool[used[width]++];
    };
    const auto image_of = [&](const auto& recurse, Term term) -> Term {
        if (term->is_constant()) return terms_.constant(term->width, term->value());
        if (const auto found = images.find(term); found != images.end()) return found->second;
        if (!top.contains(term)) return images[term] = next_variable(term->width);
        std::array<Term, 3> operands{};
        for (unsigned index = 0; index < term->arity; ++index) operands[index] = recurse(recurse, term->operand[index]);
        return images[term] = terms_.rebuild(term, operands);
    };
    for (Term& root : roots) root = image_of(image_of, root);
    return terms_.all(roots);
}

Answer Windows::solve(const Query& query, const Deadline& deadline, const Solve& solve_whole) {
    const Term window = window_of(query);
    History& history = histories_[window];
    if (history.kind == Answer::Kind::unknown && history.queries >= least_queries &&
        history.seconds > 2 * history.seconds_tried) {
        history.seconds_tried = history.seconds;
        history.kind = solve_({{}, {}, window, {}}, deadline.within(history.seconds / 2)).kind;
    }
    if (history.kind == Answer::Kind::impossible) return Answer::impossible();
    const double start = Deadline::now();
    Answer answer = solve_whole(query, deadline);
    if (answer.is_possible()) history.kind = Answer::Kind::possible;
    history.queries += answer.is_impossible() ? 1 : 0;
    history.seconds += Deadline::now() - start;
    return answer;
}

} // namespace assay
