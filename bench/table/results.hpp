// The file that every benchmark appends to: one JSON object on each line, for each measured case.
#pragma once

#include <istream>
#include <string>
#include <vector>

namespace aliquot::bench {

// Two times in seconds, from one run.
struct Result {
    std::string row;
    std::string detail;
    std::string case_name;
    std::string build;
    double ours;
    double theirs;

    // How many times faster ours is.
    [[nodiscard]] double speed() const { return theirs / ours; }
};

using Results = std::vector<Result>;

// A case that was measured again keeps its place and takes its latest times. Throws at a line that is not a result.
Results read_results(std::istream& lines);

} // namespace aliquot::bench
