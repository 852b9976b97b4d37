// Prints the benchmarks' results as Markdown, and writes the points that plot.gp draws.
#include "goals.hpp"
#include "markdown.hpp"

#include <fmt/os.h>

#include <fstream>

namespace aliquot::bench {
namespace {

// Each line has a goal's number and name, the speed that it asks for, a measured speed, and whether that meets it.
void write_points(const Results& all, const char* path) {
    auto file = fmt::output_file(path);
    for (std::size_t number = 0; const Goal& goal : goals()) {
        std::string name(goal.work);
        std::erase(name, '`');
        const Results results = goal.judged(all);
        if (results.empty()) {
            file.print("{}\t{} (not measured)\t{:g}\tNaN\t0\n", number, name, goal.least_speed(columns[0]));
        }
        for (const Result& result : results) {
            file.print("{}\t{}\t{:g}\t{:g}\t{:d}\n", number, name, goal.least_speed(result.case_name), result.speed(),
                       goal.is_met_by(result));
        }
        ++number;
    }
    file.close();
}

} // namespace
} // namespace aliquot::bench

int main(int count, char** arguments) try {
    if (count != 3) {
        std::fputs("Usage: tabulate RESULTS.jsonl POINTS.tsv\n", stderr);
        return 2;
    }
    std::ifstream lines(arguments[1]);
    if (!lines) {
        throw fmt::system_error(errno, "cannot read it");
    }
    const auto results = aliquot::bench::read_results(lines);
    aliquot::bench::write_points(results, arguments[2]);
    fmt::print("{}", aliquot::bench::to_markdown(results));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", arguments[1], error.what());
    return 1;
}
