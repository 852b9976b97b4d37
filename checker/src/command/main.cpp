// Reads the command line.
#include "automatic/automatic.hpp"
#include "command/commands.hpp"
#include "command/project.hpp"
#include "frontend/compile.hpp"
#include "mutate/campaign.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <climits>
#include <thread>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr int usage_status = 2;
constexpr double longest_timeout = 1e7;
constexpr const char* exit_statuses =
    "Exit status: 0 all passed, 1 a failure, 2 wrong usage or code that does not compile, 3 undecided.";

// Leaves out the ranges, and which options need or exclude which. A command that gets one wrong is told.
class HelpFormatter : public CLI::Formatter {
public:
    std::string make_option_opts(const CLI::Option* option) const override {
        const std::string type = option->get_type_name();
        return option->get_items_expected_max() == 0 ? "" : " " + type.substr(0, type.find(':'));
    }
    std::string make_option_desc(const CLI::Option* option) const override {
        const std::string usual = option->get_default_str();
        return option->get_description() + (usual.empty() ? "" : " (default: " + usual + ")");
    }
};

// The options that are added next go under this heading in --help.
void start_group(CLI::App& command, const std::string& heading) { command.option_defaults()->group(heading); }

template <class Number>
CLI::Option* add_number(CLI::App& command, const std::string& name, Number& value, int least, int most,
                        const std::string& help) {
    return command.add_option(name, value, help)->type_name("N")->check(CLI::Range(least, most));
}

template <class Enum>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Enum& value,
                        const std::map<std::string, Enum>& choices, const std::string& help) {
    const auto set = [&value, choices](const std::string& chosen) { value = choices.at(chosen); };
    std::string words;
    for (const auto& [word, each] : choices) words += (words.empty() ? "{" : ",") + word;
    return command.add_option_function<std::string>(name, set, help)
        ->type_name(words + '}')
        ->check(CLI::IsMember(choices));
}

// What is settled once the whole command line is read.
struct Arguments {
    Settings settings;
    ReportSettings report;
    MutationSettings mutation;
    AutoSettings automatic;
    std::string project;
    std::string tier;
    std::string cache_folder;
    bool avoids_cache = false;
};

// A project in another folder moves the run there, so a path is pinned as it is read.
CLI::Option* add_path(CLI::App& command, const std::string& name, std::string& path, const std::string& help) {
    const auto set = [&path](const std::string& given) { path = given.empty() ? "" : fs::absolute(given); };
    return command.add_option_function<std::string>(name, set, help)->type_name("PATH");
}

void add_patterns(CLI::App& command, const std::string& name, std::vector<std::string>& paths,
                  const std::string& help) {
    const auto set = [&paths](const std::vector<std::string>& patterns) {
        for (const std::string& file : expand_patterns(patterns)) paths.push_back(fs::absolute(file));
    };
    command.add_option_function<std::vector<std::string>>(name, set, help + ", or a pattern; may be repeated")
        ->take_all()
        ->allow_extra_args(false)
        ->type_name("PATH");
}

Shard parse_shard(const std::string& text) {
    Shard shard;
    char slash = 0;
    std::istringstream words(text);
    if (!(words >> shard.index >> slash >> shard.count) || !words.eof() || slash != '/' || shard.index == 0 ||
        shard.index > shard.count || shard.count > most_shards) {
        throw CLI::ValidationError("--shard", "expected I/N with 1 <= I <= N <= " + std::to_string(most_shards));
    }
    return shard;
}

std::string check_source(const std::string& file) {
    if (fs::is_directory(file))
        return file + " is a folder; name its files, as in " + (fs::path(file) / "*.cpp").string();
    return fs::exists(file) ? "" : file + " does not exist";
}

void add_source_options(CLI::App& command, Arguments& arguments, const std::string& example) {
    Settings& settings = arguments.settings;
    SourceOptions& sources = settings.sources;
    command.footer("Compiler flags go after --, as in:\n  assay " + command.get_name() + " " + example +
                   " -- -Iinclude\n\n" + exit_statuses);
    command
        .add_option("files", sources.files,
                    "C++ or C files, with those that define what they call (default: from assay.toml)")
        ->type_name("FILE")
        ->take_all()
        ->check(check_source);
    start_group(command, "Sources");
    add_path(command, "--project", arguments.project, "Read this in place of the nearest assay.toml")
        ->check(CLI::ExistingFile);
    command.add_option("--tier", arguments.tier, "Take the sources and options of this tier of the project")
        ->type_name("NAME");
    add_path(command, "--compile-commands", sources.compile_commands,
             "Take each file's flags from this compile_commands.json")
        ->check(CLI::ExistingFile);
    command.add_option("--entry", sources.entry, "Check the whole program from this function, usually main")
        ->type_name("NAME");
    add_choice(command, "--compat", sources.compat, {{"svcomp", Compat::svcomp}, {"cbmc", Compat::cbmc}},
               "With --entry, understand a program written for another checker")
        ->needs("--entry");

    start_group(command, "Harnesses");
    command.add_option("--filter", settings.selection.filter, "Only harnesses with this text in their name");
    command.add_option("--harness", settings.selection.name, "Only the harness with exactly this name")
        ->type_name("NAME");
    command
        .add_option("--skip", settings.selection.skipped,
                    "Leave out the harnesses that match this shell pattern; may be repeated")
        ->type_name("PATTERN")
        ->take_all()
        ->allow_extra_args(false);
    const auto set_shard = [&settings](const std::string& text) { settings.selection.shard = parse_shard(text); };
    command.add_option_function<std::string>("--shard", set_shard, "Do only the Ith of N parts of the work")
        ->type_name("I/N");
    command.add_flag("--each-variant", sources.splits_variants,
                     "Also prove each transition from each variant of its state");
    add_number(command, "--trace", sources.trace_steps, 1, 20,
               "Search each machine for a failing trace of up to N steps, at most 20");
    command.add_flag("--show-loops", settings.shows_loops, "List each harness's loops, and solve nothing");

    start_group(command, "Running");
    add_number(command, "--jobs", sources.jobs, 1, 1024,
               "How many files or harnesses at once (default: one for each processor)");
    add_path(command, "--cache-dir", arguments.cache_folder,
             "Keep the cache here (default: $ASSAY_CACHE_DIR, or ~/.cache/assay)");
    command.add_flag("--no-cache", arguments.avoids_cache, "Neither read nor write the cache");
}

void add_proof_options(CLI::App& command, Settings& settings) {
    VerifyOptions& verification = settings.verification;
    start_group(command, "Running");
    command.add_option("--timeout", verification.timeout, "For each harness")
        ->type_name("SECONDS")
        ->capture_default_str()
        ->check(CLI::Range(0.001, longest_timeout));
    add_number(command, "--memory-limit", settings.memory_limit, 64, 1 << 30, "MiB for each harness")
        ->capture_default_str();
    add_choice(command, "--engine", verification.engine,
               {{"auto", EngineChoice::automatic}, {"integer", EngineChoice::integer}, {"sat", EngineChoice::sat}},
               "What decides the obligations (default: auto)");
    add_choice(command, "--merge", verification.merging,
               {{"auto", Merging::automatic}, {"all", Merging::all}, {"alike", Merging::alike}},
               "Merge all paths, or only those that hold the same pointers (default: auto)");

    start_group(command, "Bounds");
    const auto add_bound = [&](const char* name, unsigned& bound, int most, const char* help) {
        add_number(command, name, bound, 0, most, help)->capture_default_str();
    };
    add_bound("--loop-limit", verification.loop_limit, INT_MAX,
              "The most rounds of a loop whose length depends on the inputs");
    add_bound("--max-elements", verification.bounds.elements, 1024, "The most elements of an arbitrary container");
    add_bound("--max-bytes", verification.bounds.bytes, 4096, "The most bytes of an arbitrary string");
    add_bound("--max-depth", verification.bounds.depth, 16, "The most levels below the root of a recursive type");

    start_group(command, "More checks");
    command.add_flag("--check-leaks", verification.checks_leaks,
                     "Fail on an allocation that the harness does not free");
    command.add_flag("--check-unsigned-wrap", settings.sources.checks_unsigned_wrap,
                     "Fail when unsigned arithmetic wraps around");
    command.add_flag("--check-conversions", settings.sources.checks_conversions,
                     "Fail when an implicit conversion changes an integer");
}

void add_report_formats(CLI::App& command, Outputs& outputs) {
    start_group(command, "Output");
    add_path(command, "--json", outputs.json, "Write the results to this file, as JSON");
    add_path(command, "--junit", outputs.junit, "Write them as JUnit XML");
    add_path(command, "--sarif", outputs.sarif, "Write those that need attention as SARIF 2.1");
    add_path(command, "--html", outputs.html, "Write them as one page, with the source");
}

void add_session_options(CLI::App& command, Settings& settings) {
    VerifyOptions& verification = settings.verification;
    start_group(command, "Sources");
    command
        .add_option("--target", settings.sources.target,
                    "Check the code as compiled for this target, such as wasm32-wasi")
        ->type_name("TRIPLE");
    start_group(command, "Harnesses");
    command.add_flag("--list", settings.only_lists, "List the harnesses that these options select, and solve nothing");
    add_report_formats(command, settings.outputs);
    add_path(command, "--csv", settings.outputs.csv, "Write a row to this file as each result arrives");
    command.add_flag("--resume", settings.resumes, "Skip the passes in the --csv file whose hash still matches");
    command.add_flag("--coverage", verification.records_reach,
                     "Find the lines that some input reaches, as --html does");
    command.add_flag("--unneeded-assumptions", verification.finds_unneeded_assumptions,
                     "List the assumptions that a proof does not need");
    add_path(command, "--replay", settings.replay_folder, "For each failure, write a native test to this folder")
        ->excludes("--target");
    add_path(command, "--export", verification.export_folder,
             "Write each obligation to this folder, for another solver");
    add_choice(command, "--export-format", verification.export_format,
               {{"smtlib", ExportFormat::smtlib}, {"dimacs", ExportFormat::dimacs}},
               "The format for --export (default: smtlib)")
        ->needs("--export");
}

void add_mutation_options(CLI::App& command, MutationSettings& mutation) {
    start_group(command, "Mutants");
    add_patterns(command, "--change", mutation.targets, "A file to change");
    add_patterns(command, "--named", mutation.named_files, "A JSON file of hand-written mutants to try too");
    add_path(command, "--exempt", mutation.exemptions_file,
             "Excuse the mutants that this JSON file gives a reason for");
    command.add_option("--only", mutation.only, "Only mutants with this text in their name");
    add_number(command, "--sample", mutation.sample, 0, 1 << 30,
               "Try only this many generated mutants, spread over the files");
    command.add_option("--seed", mutation.seed, "Draws the sample")->type_name("N")->capture_default_str();
    command.add_flag("--list", mutation.lists, "List the mutants, and try none");
}

void add_auto_options(CLI::App& command, AutoSettings& automatic, InputBounds& bounds) {
    start_group(command, "Functions");
    CLI::Option* bounded = command.add_flag("--bounded-arguments", automatic.bounds_arguments,
                                            "Also generate spans, strings and containers, up to their limits");
    command.add_flag("--utf8", automatic.wants_utf8, "With that, generate only strings that are valid UTF-8")
        ->needs(bounded);
    command.add_flag("--allow-exceptions", automatic.allows_exceptions, "Let a function end by throwing");
    add_path(command, "--write", automatic.folder, "Write the harnesses to this folder, and solve nothing");
    const auto add_list = [&](const char* name, std::vector<std::string>& list, const char* help) {
        return command.add_option(name, list, help)->take_all()->allow_extra_args(false);
    };
    add_list("--include", automatic.included_names, "Only functions with this in their name; * is any text");
    add_list("--exclude", automatic.excluded_names, "No function with this in its name");
    const auto pin = [](const std::string& path) { return fs::absolute(path).string(); };
    add_list("--include-path", automatic.included_paths, "Only functions in this file or folder, even a system one")
        ->type_name("PATH")
        ->check(CLI::ExistingPath)
        ->transform(pin);
    add_list("--exclude-path", automatic.excluded_paths, "No function in this file or folder")
        ->type_name("PATH")
        ->check(CLI::ExistingPath)
        ->transform(pin);
    command.get_option("--max-elements")->default_str(std::to_string(default_auto_elements));
    command.preparse_callback([&bounds](std::size_t) { bounds.elements = default_auto_elements; });
    for (const char* name : {"--compat", "--entry", "--each-variant", "--trace", "--show-loops", "--check-leaks"})
        command.remove_option(command.get_option(name));
}

void add_subcommands(CLI::App& app, Arguments& arguments) {
    Settings& settings = arguments.settings;
    CLI::App& verify = *app.add_subcommand("verify", "Prove each harness, or find an input that breaks it");
    add_source_options(verify, arguments, "proofs.cpp fees.cpp --replay replays");
    add_proof_options(verify, settings);
    add_session_options(verify, settings);

    CLI::App& automatic = *app.add_subcommand("auto", "Check each function with a harness that is generated for it");
    add_source_options(automatic, arguments, "fees.cpp --bounded-arguments");
    add_proof_options(automatic, settings);
    add_session_options(automatic, settings);
    add_auto_options(automatic, arguments.automatic, settings.verification.bounds);

    CLI::App& list = *app.add_subcommand("list", "List the harnesses");
    add_source_options(list, arguments, "proofs.cpp");
    start_group(list, "Output");
    add_path(list, "--json", settings.outputs.json, "Write the manifest to this file")->configurable(false);
    add_path(list, "--write-generated", settings.generated_file,
             "Write the proofs of contracts and transitions to this file, as C++")
        ->configurable(false);
    add_path(list, "--check-generated", settings.saved_generated_file,
             "Fail if this file is not what --write-generated gives")
        ->configurable(false);

    CLI::App& mutate =
        *app.add_subcommand("mutate", "Change the code in small ways, and see whether the proofs notice");
    add_source_options(mutate, arguments, "proofs.cpp fees.cpp --change fees.cpp");
    add_proof_options(mutate, settings);
    add_mutation_options(mutate, arguments.mutation);
    add_report_formats(mutate, settings.outputs);

    CLI::App& report = *app.add_subcommand("report", "Count, merge, compare or convert the results of earlier runs");
    report.add_option("results", arguments.report.files, "Files from --json or --csv")
        ->type_name("FILE")
        ->take_all()
        ->required()
        ->check(CLI::ExistingFile);
    report.add_flag("--failed", arguments.report.lists_failures, "Show each result that is not a pass");
    report.add_option("--since", arguments.report.earlier, "Show what changed since the results in these files")
        ->type_name("FILE")
        ->take_all()
        ->check(CLI::ExistingFile);
    add_report_formats(report, settings.outputs);
    add_path(report, "--csv", settings.outputs.csv, "Write them as a table");
}

// The command line wins. A key that only another subcommand takes is passed over.
void apply_options(const Project& project, CLI::App& app, CLI::App& command, const fs::path& file) {
    for (const auto& [key, values] : project.options) {
        const std::string name = "--" + key;
        const auto takes_it = [&](CLI::App* each) { return each->get_option_no_throw(name) != nullptr; };
        if (app.get_subcommands(takes_it).empty() || key == "project" || key == "tier" || key == "help")
            throw InputError(file.string() + ": there is no key named " + key);
        CLI::Option* option = command.get_option_no_throw(name);
        if (option == nullptr || option->count() != 0 || !option->get_configurable()) continue;
        try {
            option->add_result(values)->run_callback();
        } catch (const CLI::Error& error) {
            throw InputError(file.string() + ": " + error.what());
        }
    }
}

// Files on the command line mean that no project is looked for, unless an option asks for one.
void apply_project(CLI::App& app, CLI::App& command, Arguments& arguments) {
    SourceOptions& sources = arguments.settings.sources;
    if (!sources.files.empty() && arguments.project.empty() && arguments.tier.empty()) return;
    const fs::path file = arguments.project.empty() ? find_project() : fs::path(arguments.project);
    if (file.empty()) throw InputError("name some source files, or list them in an assay.toml");
    const Project project = read_project(file, arguments.tier, command.get_name());
    for (std::string& source : sources.files) source = fs::proximate(source, file.parent_path());
    fs::current_path(file.parent_path());
    setenv("PWD", fs::current_path().c_str(), 1);
    if (sources.files.empty()) sources.files = expand_patterns(project.sources);
    if (sources.files.empty())
        throw InputError(file.string() + " names no sources; add some, or choose a --tier that has");
    sources.flags.insert(sources.flags.begin(), project.flags.begin(), project.flags.end());
    apply_options(project, app, command, file);
}

fs::path default_cache_folder() {
    const auto variable = [](const char* name) {
        return fs::path(std::getenv(name) != nullptr ? std::getenv(name) : "");
    };
    if (!variable("ASSAY_CACHE_DIR").empty()) return fs::absolute(variable("ASSAY_CACHE_DIR"));
    if (variable("XDG_CACHE_HOME").is_absolute()) return variable("XDG_CACHE_HOME") / "assay";
    return variable("HOME").is_absolute() ? variable("HOME") / ".cache/assay" : "";
}

std::string explain_failure(const CLI::App* app, const CLI::Error& error) {
    if (app->get_subcommands().empty())
        return "assay: start with a subcommand, as in `assay verify FILE` or `assay auto FILE`; see assay --help\n";
    const CLI::App& command = *app->get_subcommands().front();
    const auto is_compiler_flag = [](const std::string& word) {
        return word.starts_with('-') && !word.starts_with("--");
    };
    return "assay: " + std::string(error.what()) +
           (std::ranges::any_of(command.remaining(), is_compiler_flag) ? "; compiler flags go after --" : "") +
           "; see assay " + command.get_name() + " --help\n";
}

void require_only_flags(const std::vector<std::string>& flags) {
    for (std::size_t index = 0; index < flags.size(); ++index) {
        const bool may_be_value =
            index > 0 && (flags[index - 1].starts_with("-X") || flags[index - 1].starts_with("-i") ||
                          flags[index - 1].starts_with("--"));
        if (!flags[index].starts_with('-') && is_source_name(flags[index]) && !may_be_value)
            throw InputError(flags[index] + " is among the compiler's flags; name it before --");
    }
}

int run(std::span<char*> words) {
    Arguments arguments;
    Settings& settings = arguments.settings;
    settings.sources.jobs = std::max(1U, std::thread::hardware_concurrency());
    settings.sources.resources = fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/assay";
    CLI::App app("A model checker for C++ and C: it checks code on every input at once.", "assay");
    app.formatter(std::make_shared<HelpFormatter>());
    app.failure_message(explain_failure);
    app.footer(std::string("Each has its own --help. To try it with no harness written: assay auto FILE\n") +
               exit_statuses);
    app.set_version_flag("--version", "assay " ASSAY_VERSION);
    app.option_defaults()->take_last();
    app.require_subcommand(1);
    add_subcommands(app, arguments);

    const auto separator = std::ranges::find(words, std::string_view("--"));
    if (separator != words.end()) settings.sources.flags.assign(separator + 1, words.end());
    try {
        app.parse(int(separator - words.begin()), words.data());
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : usage_status;
    }
    CLI::App& command = *app.get_subcommands().front();
    if (command.get_name() == "report") return run_report(arguments.report, settings.outputs);
    require_only_flags(settings.sources.flags);
    apply_project(app, command, arguments);
    if (!settings.outputs.html.empty()) settings.verification.records_reach = true;
    if (!arguments.avoids_cache)
        settings.sources.cache =
            Cache(arguments.cache_folder.empty() ? default_cache_folder() : fs::path(arguments.cache_folder));
    try {
        if (command.get_name() == "auto") return run_auto(arguments.automatic, settings);
        if (command.get_name() == "mutate") return run_mutate(arguments.mutation, settings);
        return command.get_name() == "list" ? run_list(settings) : run_verify(settings);
    } catch (const CompileError& error) {
        if (!settings.sources.flags.empty() || !settings.sources.compile_commands.empty()) throw;
        throw InputError(error.what() + std::string("; if it needs flags, give them after --, as in: -- -Iinclude"));
    }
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
