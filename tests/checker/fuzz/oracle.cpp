#include "oracle.hpp"

#include "text.hpp"

#include <algorithm>

namespace fuzz {
namespace {

bool has_no_fault(const Run& run) { return run.outcome == Outcome::passed || run.outcome == Outcome::assumed_away; }

Command operator+(Command left, const Command& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

} // namespace

Oracle::Oracle(const Workspace& workspace)
    : workspace_(workspace),
      // READ decides which uses of uninitialised values are faults.
      exact_build_(prepare("exact", {"-DFUZZ_EXACT", "-fsanitize=memory", "-fno-sanitize-memory-param-retval"},
                           {"runner.cpp", "exact.cpp"})),
      plain_build_(prepare("plain", {"-fsanitize=address"}, {"runner.cpp"})) {}

Command Oracle::prepare(const std::string& name, const Command& flags, const Command& runner_sources) const {
    const Command compiler = Command{FUZZ_CLANG, "-std=c++20", "-w", "-I", FUZZ_TARGET_FOLDER} + flags;
    Command build = compiler + Command{"-O0",
                                       "-fsanitize=undefined",
                                       "-fsanitize-trap=undefined",
                                       "-ftrap-function=fuzz_trap",
                                       "-include",
                                       "native.hpp",
                                       workspace_.path("native.cpp"),
                                       "-o",
                                       workspace_.path("native")};
    for (const std::string& source : runner_sources) {
        build.push_back(workspace_.path(fill("{}-{}.o", {name, source})));
        workspace_.output_of(compiler + Command{"-O1", "-c", FUZZ_TARGET_FOLDER "/" + source, "-o", build.back()});
    }
    return build;
}

Runs Oracle::execute(const Command& build, const std::vector<Program>& programs, const std::string& wanted) const {
    workspace_.write("native.cpp", batch_source(programs));
    workspace_.output_of(build);
    const std::string bytes = workspace_.output_of({workspace_.path("native")}, wanted);
    Runs runs(std::ranges::count(wanted, '1'));
    if (bytes.size() != runs.size() * sizeof(Run)) throw std::runtime_error("the native runner skipped inputs");
    std::ranges::copy(bytes, reinterpret_cast<char*>(runs.data()));
    return runs;
}

std::vector<Runs> Oracle::run(const std::vector<Program>& programs) const {
    std::string wanted;
    for (const Program& program : programs) wanted += std::string(program.input_count(), '1') + '\n';
    const Runs all = execute(exact_build_, programs, wanted);
    std::vector<Runs> runs;
    auto next = all.begin();
    for (const Program& program : programs) {
        runs.emplace_back(next, next + program.input_count());
        next += program.input_count();
    }
    return runs;
}

void Oracle::confirm(const std::vector<Program>& programs, const std::vector<Runs>& runs) const {
    std::string wanted;
    for (const Runs& of_program : runs) {
        for (const Run& run : of_program) wanted += has_no_fault(run) ? '1' : '0';
        wanted += '\n';
    }
    const Runs again = execute(plain_build_, programs, wanted);
    auto next = again.begin();
    for (std::size_t index = 0; index < programs.size(); ++index) {
        for (const Run& run : runs[index]) {
            if (!has_no_fault(run)) continue;
            if (next->outcome != run.outcome || next->reached_checks != run.reached_checks)
                throw std::runtime_error(fill("the two native runs of seed {} differ", {programs[index].seed}));
            ++next;
        }
    }
}

} // namespace fuzz
