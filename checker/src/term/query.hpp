// The question that every engine answers: is there an input on which all these conditions hold?
#pragma once

#include "term/term.hpp"

namespace assay {

struct Query {
    // What the harness has assumed so far. Later queries mostly extend this list.
    std::vector<Term> assumptions;
    // The branches taken.
    std::vector<Term> path;
    Term goal = nullptr;
    // Conditions that follow from the assumptions. An engine may use or ignore them.
    std::span<const Term> lemmas;

    std::vector<Term> conditions() const {
        std::vector<Term> all = assumptions;
        all.insert(all.end(), path.begin(), path.end());
        all.push_back(goal);
        return all;
    }
};

struct Answer {
    enum class Kind : std::uint8_t { unknown, impossible, possible };
    Kind kind = Kind::unknown;
    // The input, when possible.
    Model model;

    static Answer impossible() { return {Kind::impossible, {}}; }
    static Answer possible(Model model) { return {Kind::possible, std::move(model)}; }
    bool is_unknown() const { return kind == Kind::unknown; }
    bool is_impossible() const { return kind == Kind::impossible; }
    bool is_possible() const { return kind == Kind::possible; }
};

} // namespace assay
