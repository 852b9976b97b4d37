#include "run/replay.hpp"

#include "frontend/clang_command.hpp"
#include "report/text.hpp"
#include "support/file_name.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace assay {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// Definitions for the functions without a body that stand for inputs.
std::string input_functions(const Program& program) {
    std::map<std::string, std::string> types;
    for (const Global& global : program.globals) {
        for (const Block& block : global.function.blocks) {
            for (const Instruction& instruction : block.instructions) {
                if (!instruction.input || instruction.input->symbol.empty() || instruction.results.size() != 1)
                    continue;
                const std::string& type = instruction.input->type;
                types[instruction.input->symbol] = type == "float" || type == "double" ? type : "__int128";
            }
        }
    }
    std::string text;
    for (const auto& [symbol, type] : types) {
        text += fmt::format("extern \"C\" {1} {0}() {{ return assay::replay::next<{1}>(); }}\n", symbol, type);
    }
    return text;
}

std::string input_table(const Result& result) {
    std::string text = "const char* const assay::replay::inputs[] = {\n";
    for (const InputValue& input : result.inputs) {
        if (input.implicit || input.values.empty()) continue;
        text += fmt::format("    \"{}\", // {}\n", fmt::join(input.values, "\", \""),
                            input.name.empty() ? input.type : input.name);
    }
    return text + "    nullptr};\n";
}

std::string shell_command(Words words) {
    std::ranges::transform(words, words.begin(), shell_word);
    return fmt::format("{}", fmt::join(words, " "));
}

} // namespace

Replay make_replay(const Program& program, const Harness& harness, const Result& result, const SourceOptions& options,
                   const fs::path& folder) {
    const std::string stem = fs::absolute(folder / (safe_file_name(harness.name) + "_replay")).lexically_normal();
    // MemorySanitizer sees uninitialised reads, but cannot run beside the others.
    const std::string sanitizers = result.reason.find("uninitialised") != std::string::npos
                                       ? "-fsanitize=memory"
                                       : "-fsanitize=address,undefined,pointer-compare,pointer-subtract";
    Words steps;
    Words link{"clang++-19", "-std=c++20", "-g", "-isystem", options.resources / "include", stem + ".cpp", "-o", stem};
    for (const std::string& file : program.files) {
        link.push_back(fmt::format("{}.{}.o", stem, steps.size() + 1));
        Words compile = native_arguments(options, file, harness.name);
        compile.insert(compile.begin(), "clang-19");
        compile.insert(compile.end(), {sanitizers, "-fno-sanitize-recover=all", "-o", link.back()});
        steps.push_back(shell_command(compile));
    }
    link.insert(link.end(), {sanitizers, "-Wl,--gc-sections"});
    steps.push_back(shell_command(link));
    steps.push_back("exec " + shell_word(stem));

    std::string source =
        fmt::format("// Runs {} on the inputs that make it fail.\n#include <assay/replay.hpp>\n\n", harness.name);

    source += fmt::format("const bool assay::replay::checks_leaks = {};\n",
                          result.reason.find("never freed") != std::string::npos);
    source += input_table(result) + input_functions(program);
    return {stem, source,
            fmt::format("#!/bin/sh\nset -e\ncd {}\n{}\n", shell_word(fs::current_path()), fmt::join(steps, "\n"))};
}

} // namespace assay
