// The `aliquot` command's options and exit statuses.
#include "refusal.hpp"
#include "split_command.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>
#include <exception>

namespace {

constexpr int exit_done = 0;
constexpr int exit_refused = 1;
constexpr int exit_wrong_usage = 2;

int run(int argc, char** argv) {
    CLI::App app("Splits amounts of money to the last unit.", "aliquot");
    app.set_version_flag("--version", "aliquot " ALIQUOT_VERSION);
    app.require_subcommand(1);
    app.footer("Exit status: 0 done, 1 input refused, 2 wrong usage.");

    aliquot::cli::SplitOptions options;
    CLI::App* split = app.add_subcommand(
        "split", "Print each amount's parts. Parts round toward zero, and the last recipient takes the dust.");
    split->add_option("--shares", options.shares, "1 to 32 shares that sum to 10000, such as 3333,3333,3334")
        ->type_name("LIST")
        ->required();
    split->add_option("amounts", options.amounts, "Whole minor units, such as cents. Default: a line each on stdin")
        ->type_name("INTEGER");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exit_done : exit_wrong_usage;
    }
    // CLI11 unpacks an argument in brackets as a list, which would turn [1,000] into two amounts.
    if (std::any_of(argv + 1, argv + argc, [](const char* argument) { return argument[0] == '['; })) {
        throw aliquot::cli::Refusal("an argument in brackets is not a whole number; give each amount on its own");
    }
    aliquot::cli::run_split(options);
    return exit_done;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::fflush(stdout); // The message comes after the parts of the lines before it.
        std::fprintf(stderr, "aliquot: %s\n", error.what());
        return exit_refused;
    }
}
