#include "report/outputs.hpp"

#include "report/csv.hpp"
#include "report/formats.hpp"
#include "store/files.hpp"
#include "support/input_error.hpp"

#include <algorithm>
#include <array>

namespace assay {
namespace {

struct Format {
    const char* option;
    std::string Outputs::* file;
    std::string (*text)(const Run&);
};

constexpr std::array formats{
    Format{"--json", &Outputs::json, run_to_json},
    Format{"--csv", &Outputs::csv, [](const Run& run) { return results_to_csv(run.results); }},
    Format{"--junit", &Outputs::junit, run_to_junit},
    Format{"--sarif", &Outputs::sarif, run_to_sarif},
    Format{"--html", &Outputs::html, run_to_html},
};

} // namespace

bool is_source_name(const std::filesystem::path& file) {
    constexpr std::array endings{".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".i"};
    return std::ranges::count(endings, file.extension()) != 0;
}

void check_outputs(const Outputs& outputs, const std::vector<std::string>& inputs) {
    const auto identity = [](const std::string& file) {
        std::error_code error;
        const std::filesystem::path whole = std::filesystem::weakly_canonical(std::filesystem::absolute(file), error);
        return error ? file : whole.string();
    };
    std::set<std::string> taken;
    for (const std::string& file : inputs) taken.insert(identity(file));
    for (const Format& format : formats) {
        const std::string& file = outputs.*format.file;
        // As in `--json a.cpp b.cpp`, where the name of the report was forgotten.
        if (is_source_name(file))
            throw InputError(format.option + (" needs the name of a report, and would overwrite " + file));
        if (!file.empty() && !taken.insert(identity(file)).second)
            throw InputError(format.option + (" would overwrite " + file));
    }
}

void write_outputs(const Outputs& outputs, const Run& run) {
    for (const Format& format : formats) {
        if (const std::string& file = outputs.*format.file; !file.empty()) write_file(file, format.text(run));
    }
}

void clear_outputs(const Outputs& outputs, const Shard& shard) {
    Run nothing;
    nothing.gaps = {shard.count == 1 ? "the run did not finish"
                                     : "shard " + std::to_string(shard.index) + " did not finish"};
    write_outputs(outputs, nothing);
}

Run read_run(const std::string& file) {
    const std::string text = read_file(file);
    const std::size_t first = text.find_first_not_of("\xEF\xBB\xBF \t\r\n");
    if (first == std::string::npos) throw InputError(file + " is empty");
    return text[first] == '{' ? run_from_json(text, file) : run_from_csv(text, file);
}

} // namespace assay
