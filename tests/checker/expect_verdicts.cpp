// Runs assay on a file and compares each verdict with the file's `// expect: NAME VERDICT` line.
// Usage: expect-verdicts ASSAY FILE JSON [OPTION...]. A line `// options: ...` adds to the options.
#include "verify/result.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <sstream>

namespace {

constexpr int skipped_status = 77;

int run(const std::vector<std::string>& arguments) {
    std::ifstream source(arguments.at(1));
    if (!source) return skipped_status;
    std::string options = fmt::format("{}", fmt::join(arguments.begin() + 3, arguments.end(), " "));
    std::map<std::string, std::string> expected;
    for (std::string line; std::getline(source, line);) {
        std::istringstream words(line);
        std::string slashes;
        std::string key;
        std::string name;
        words >> slashes >> key;
        if (slashes == "//" && key == "options:") options += line.substr(line.find(':') + 1);
        if (slashes == "//" && key == "expect:" && words >> name) words >> expected[name];
    }
    const std::string command =
        fmt::format("'{}' verify '{}' --jobs 1 --json '{}' {}", arguments[0], arguments[1], arguments[2], options);
    if (WEXITSTATUS(std::system(command.c_str())) == 2) return 1;
    int wrong = 0;
    for (const assay::Result& result :
         assay::results_from_json((std::ostringstream() << std::ifstream(arguments[2]).rdbuf()).str())) {
        const std::string verdict = assay::verdict_name(result.verdict);
        const std::string wanted = expected[result.name];
        expected.erase(result.name);
        if (wanted == "not-proved" ? verdict != "proved" : verdict == wanted) continue;
        fmt::print("WRONG: {} is {}, but \"{}\" is expected\n", result.name, verdict, wanted);
        ++wrong;
    }
    for (const auto& [name, wanted] : expected) fmt::print("WRONG: {} has no result\n", name);
    return wrong == 0 && expected.empty() ? 0 : 1;
}

} // namespace

int main(int count, char** arguments) {
    try {
        return run({arguments + 1, arguments + count});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
