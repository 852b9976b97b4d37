// Runs assay on a file and compares each verdict with the file's `// expect: NAME VERDICT` line.
// Usage: expect-verdicts ASSAY FILE JSON [OPTION...]. A line `// options: ...` adds to the options.
// A first OPTION of `auto` is the subcommand to run, and then a NAME may hold spaces.
#include "verify/result.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <sstream>

namespace {

constexpr int skipped_status = 77;

bool is_verdict(std::string word) {
    if (word.ends_with(':')) word.pop_back();
    return word == "not-proved" || assay::verdict_name(assay::verdict_named(word)) == word;
}

// A verdict may be followed by `bounded`, or by a colon and some of the reason.
bool is_as_expected(const assay::Result& result, const std::string& wanted) {
    const bool is_proved = result.verdict == assay::Verdict::proved;
    if (wanted == "not-proved") return !is_proved;
    const std::size_t colon = wanted.find(": ");
    return wanted.substr(0, colon) ==
               assay::verdict_name(result.verdict) + (is_proved && result.bounded ? " bounded" : "") &&
           (colon == std::string::npos || result.reason.find(wanted.substr(colon + 2)) != std::string::npos);
}

int run(const std::vector<std::string>& arguments) {
    std::ifstream source(arguments.at(1));
    if (!source) return skipped_status;
    const bool is_auto = arguments.size() > 3 && arguments[3] == "auto";
    std::string options = fmt::format("{}", fmt::join(arguments.begin() + (is_auto ? 4 : 3), arguments.end(), " "));
    std::map<std::string, std::string> expected;
    for (std::string line; std::getline(source, line);) {
        std::istringstream words(line);
        std::string slashes;
        std::string key;
        std::string name;
        words >> slashes >> key;
        if (slashes == "//" && key == "options:") options += line.substr(line.find(':') + 1);
        if (slashes != "//" || key != "expect:" || !(words >> name)) continue;
        std::string verdict;
        while (words >> verdict && !is_verdict(verdict)) name += ' ' + verdict;
        std::getline(words, expected[name]);
        expected[name].insert(0, verdict);
    }
    const std::string command = fmt::format("'{}' {} '{}' --jobs 1 --no-cache --json '{}' {}", arguments[0],
                                            is_auto ? "auto" : "verify", arguments[1], arguments[2], options);
    // If assay crashes or never starts, the results of an earlier run must not pass for its own.
    std::remove(arguments[2].c_str());
    const int status = std::system(command.c_str());
    if (!WIFEXITED(status) || WEXITSTATUS(status) == 2 || WEXITSTATUS(status) > 3) return 1;
    int wrong = 0;
    for (const assay::Result& result :
         assay::results_from_json((std::ostringstream() << std::ifstream(arguments[2]).rdbuf()).str())) {
        const std::string verdict = assay::verdict_name(result.verdict);
        const std::string wanted = expected[result.name];
        expected.erase(result.name);
        if (is_as_expected(result, wanted)) continue;
        fmt::print("WRONG: {} is {}{}: {}; but \"{}\" is expected\n", result.name, verdict,
                   result.bounded ? " bounded" : "", result.reason, wanted);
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
