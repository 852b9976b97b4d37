// One run of harnesses, with its output on the terminal and in files.
#pragma once

#include "run/prove.hpp"

namespace assay {

// Each function throws InputError.
class Session {
public:
    // Make it before compiling: it empties the files of an earlier run.
    explicit Session(const Settings& settings);

    // Gives the exit status. `skipped` are results that are only to be shown and stored. With `tabulate`, they
    // are shown by that alone.
    int run(Suite& suite, const std::vector<Result>& skipped = {},
            const std::function<std::string(const Run&)>& tabulate = {});

private:
    Results resumed(const Suite& suite, const Chosen& chosen) const;
    std::vector<Result> rows_to_keep(const Suite& suite, const Chosen& chosen, const Results& resumed) const;
    std::string offer_replay(Suite& suite, const Entry& entry, const Result& result) const;

    const Settings& settings_;
    double start_;
    // All but the CSV, which is written as results arrive.
    Outputs final_outputs_;
    std::vector<Result> earlier_rows_;
};

// Throws InputError if the selection holds nothing.
Chosen choose_some(const Suite& suite, const Selection& selection);

} // namespace assay
