// Tests assay on generated programs, against native runs of all their inputs.
#include "campaign.hpp"

#include <CLI/CLI.hpp>

#include <cstdio>

int main(int argc, char** argv) try {
    fuzz::Options options;
    CLI::App app("Test assay on generated programs, against native runs of all their inputs");
    app.option_defaults()->always_capture_default();
    app.add_option("--assay", options.assay, "The checker")->required()->check(CLI::ExistingFile);
    app.add_option("--folder", options.folder, "For working files and the programs that are kept")->required();
    app.add_option("--seed", options.first_seed, "The first program's seed; the others count up from it");
    app.add_option("--count", options.count, "How many programs")->check(CLI::PositiveNumber);
    app.add_option("--engine", options.engines, "The engines to test")->check(CLI::IsMember(options.engines));
    app.add_option("--shrink-limit", options.shrink_limit, "The most programs to shrink");
    app.add_flag("--shrink-undecided", options.shrinks_undecided, "Shrink undecided programs too, which is slow");
    app.add_option("--min-decided", options.min_decided_percent, "The percentage that each engine must decide");
    app.add_option("--min-share", options.min_share_percent, "The percentage that must be proved, and must fail");
    app.add_option("assay-options", options.assay_options, "After --, options for assay verify");
    CLI11_PARSE(app, argc, argv);
    return fuzz::run_campaign(options) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
