// Reads the command line.
#include "command/commands.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <thread>

namespace assay {
namespace {

constexpr int usage_status = 2;
constexpr double longest_timeout = 1e7;

template <class Enum>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Enum& value,
                        const std::map<std::string, Enum>& choices, const std::string& help) {
    const auto set = [&value, choices](const std::string& chosen) { value = choices.at(chosen); };
    return command.add_option_function<std::string>(name, set, help)->check(CLI::IsMember(choices));
}

void add_source_options(CLI::App& command, Settings& settings) {
    SourceOptions& sources = settings.sources;
    command.footer("Compiler flags, such as -I and -D, go after --.");
    command.add_option("files", sources.files, "C++ or C source files")
        ->take_all()
        ->required()
        ->check(CLI::ExistingFile);
    command.add_option("--filter", settings.filter, "Only harnesses with this text in their name");
    command
        .add_option("--compile-commands", sources.compile_commands,
                    "Take each file's flags from this compile_commands.json")
        ->check(CLI::ExistingFile);
    command.add_option("--entry", sources.entry, "Check the whole program from this function, usually main");
    add_choice(command, "--compat", sources.compat, {{"svcomp", Compat::svcomp}, {"cbmc", Compat::cbmc}},
               "Understand a program written for another checker")
        ->needs("--entry");
    command.add_option("--jobs", sources.jobs, "How many files or harnesses at once (default: one for each processor)")
        ->check(CLI::Range(1, 1024));
    command.add_flag("--each-variant", sources.splits_variants,
                     "Also prove each transition from each variant of its state");
    command
        .add_option("--trace", sources.trace_steps, "Search each machine for a failing trace of up to this many steps")
        ->check(CLI::Range(1, 20));
    command.add_flag("--show-loops", settings.shows_loops, "List each harness's loops, and solve nothing");
}

void add_verify_options(CLI::App& command, Settings& settings) {
    VerifyOptions& verification = settings.verification;
    command.add_option("--timeout", verification.timeout, "Seconds for each harness")
        ->capture_default_str()
        ->check(CLI::Range(0.001, longest_timeout));
    command.add_option("--memory-limit", settings.memory_limit, "MiB for each harness")
        ->capture_default_str()
        ->check(CLI::Range(64, 1 << 30));
    command
        .add_option("--loop-limit", verification.loop_limit,
                    "The most rounds of a loop whose length depends on the inputs")
        ->capture_default_str();
    const auto add_bound = [&](const char* name, unsigned& bound, int most, const char* help) {
        command.add_option(name, bound, help)->capture_default_str()->check(CLI::Range(0, most));
    };
    add_bound("--max-elements", verification.bounds.elements, 1024, "The most elements of an arbitrary container");
    add_bound("--max-bytes", verification.bounds.bytes, 4096, "The most bytes of an arbitrary string");
    add_bound("--max-depth", verification.bounds.depth, 16, "The most levels below the root of a recursive type");
    add_choice(command, "--engine", verification.engine,
               {{"auto", EngineChoice::automatic}, {"integer", EngineChoice::integer}, {"sat", EngineChoice::sat}},
               "What decides the obligations (default: auto)");
    add_choice(command, "--merge", verification.merging,
               {{"auto", Merging::automatic}, {"all", Merging::all}, {"alike", Merging::alike}},
               "Merge all paths, or only those that hold the same pointers (default: auto)");
    command.add_flag("--check-leaks", verification.checks_leaks,
                     "Fail on an allocation that the harness does not free");
    command.add_flag("--check-unsigned-wrap", settings.sources.checks_unsigned_wrap,
                     "Fail when unsigned arithmetic wraps around");
    command.add_flag("--check-conversions", settings.sources.checks_conversions,
                     "Fail when an implicit conversion changes an integer");
    command.add_flag("--unneeded-assumptions", verification.finds_unneeded_assumptions,
                     "List the assumptions that a proof does not need");
    command.add_option("--json", settings.json_file, "Write the results to this file");
    command.add_option("--replay", settings.replay_folder, "For each failure, write a native test to this folder");
    command.add_option("--export", verification.export_folder,
                       "Write each obligation to this folder, for another solver");
    add_choice(command, "--export-format", verification.export_format,
               {{"smtlib", ExportFormat::smtlib}, {"dimacs", ExportFormat::dimacs}},
               "The format for --export (default: smtlib)")
        ->needs("--export");
    command.add_flag("--no-cache")->description("Prove everything afresh, as every run does");
}

int run(std::span<char*> arguments) {
    Settings settings;
    settings.sources.jobs = std::max(1U, std::thread::hardware_concurrency());
    settings.sources.resources =
        std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/assay";
    CLI::App app("A model checker for C++.", "assay");
    app.set_version_flag("--version", "assay " ASSAY_VERSION);
    app.option_defaults()->take_last();
    app.require_subcommand(1);
    CLI::App& verify = *app.add_subcommand("verify", "Prove each harness, or find an input that breaks it");
    add_source_options(verify, settings);
    add_verify_options(verify, settings);
    CLI::App& list = *app.add_subcommand("list", "List the harnesses");
    add_source_options(list, settings);
    list.add_option("--json", settings.json_file, "Write the manifest to this file");

    const auto separator = std::ranges::find(arguments, std::string_view("--"));
    if (separator != arguments.end()) settings.sources.flags.assign(separator + 1, arguments.end());
    try {
        app.parse(int(separator - arguments.begin()), arguments.data());
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : usage_status;
    }
    return verify.parsed() ? run_verify(settings) : run_list(settings);
}

} // namespace
} // namespace assay

int main(int count, char** arguments) {
    try {
        return assay::run({arguments, std::size_t(count)});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "assay: %s\n", error.what());
        return assay::usage_status;
    }
}
