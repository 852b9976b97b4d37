#include "report/csv.hpp"

#include "report/text.hpp"
#include "store/files.hpp"
#include "support/input_error.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace assay {
namespace {

using Cells = std::vector<std::string>;

constexpr std::array columns{"Module",        "Harness", "Status",  "Time_Seconds", "Timestamp",
                             "Error_Message", "Verdict", "Bounded", "Hash"};

// A pass has no error to tell, so that column keeps what qualifies the pass.
constexpr std::string_view note_separator = " | ";
constexpr std::array notes{std::pair{std::string_view("bounded: "), &Result::bounds},
                           std::pair{std::string_view("trusts: "), &Result::trusted}};

const char* status_of(Verdict verdict) {
    if (verdict == Verdict::proved) return "SUCCESS";
    if (verdict == Verdict::unknown) return "TIMEOUT";
    return verdict == Verdict::unsupported ? "ERROR" : "FAILED";
}

// A spreadsheet would run it, were there no apostrophe before it.
bool needs_apostrophe(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" '");
    return first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string::npos;
}

std::string cell(const std::string& text) {
    std::string safe = (needs_apostrophe(one_line(text)) ? "'" : "") + one_line(text);
    if (safe.find_first_of(",;\" ") == std::string::npos) return safe;
    std::string quoted(csv_write(nullptr, 0, safe.data(), safe.size()), ' ');
    csv_write(quoted.data(), quoted.size(), safe.data(), safe.size());
    return quoted;
}

std::string message_of(const Result& result) {
    if (result.verdict != Verdict::proved)
        return result.reason + (result.stack.empty() ? "" : " at " + position(place_to_blame(result)));
    Cells parts;
    for (const auto& [label, list] : notes) {
        for (const std::string& each : result.*list) parts.push_back(std::string(label) + each);
    }
    return fmt::format("{}", fmt::join(parts, note_separator));
}

void read_message(std::string_view message, Result& result) {
    if (result.verdict != Verdict::proved) result.reason = message;
    while (result.verdict == Verdict::proved && !message.empty()) {
        const std::string_view part = message.substr(0, message.find(note_separator));
        message.remove_prefix(std::min(message.size(), part.size() + note_separator.size()));
        for (const auto& [label, list] : notes) {
            if (part.starts_with(label)) (result.*list).emplace_back(part.substr(label.size()));
        }
    }
}

std::string row_of(const Result& result) {
    if (result.verdict == Verdict::skipped) return "";
    return fmt::format("{},{},{},{:.3f},{},{},{},{},{}\n", cell(result.source.file), cell(result.name),
                       status_of(result.verdict), result.seconds, cell(result.timestamp), cell(message_of(result)),
                       verdict_name(result.verdict), result.bounded, cell(result.hash));
}

// A spreadsheet may have saved it with another separator.
std::vector<Cells> split_rows(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    const std::size_t separator = text.find_first_of(",;\t", text.find(columns.front()));
    std::vector<Cells> rows(1);
    const auto add_cell = [](void* start, std::size_t size, void* all) {
        std::string_view cell(static_cast<const char*>(start), size);
        if (cell.starts_with('\'') && needs_apostrophe(cell)) cell.remove_prefix(1);
        static_cast<std::vector<Cells>*>(all)->back().emplace_back(cell);
    };
    const auto end_row = [](int, void* all) { static_cast<std::vector<Cells>*>(all)->emplace_back(); };
    csv_parser parser{};
    csv_init(&parser, 0);
    csv_set_delim(&parser, separator == std::string::npos ? ',' : text[separator]);
    csv_set_space_func(&parser, [](unsigned char each) { return int(each == ' '); });
    csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &rows);
    csv_fini(&parser, add_cell, end_row, &rows);
    csv_free(&parser);
    std::erase_if(rows, [](const Cells& row) { return std::ranges::all_of(row, &std::string::empty); });
    return rows;
}

} // namespace

std::string results_to_csv(const std::vector<Result>& results) {
    std::string text = fmt::format("{}\n", fmt::join(columns, ","));
    for (const Result& result : results) text += row_of(result);
    return text;
}

Run run_from_csv(std::string_view text, const std::string& file) {
    const std::vector<Cells> rows = split_rows(text);
    Run run;
    if (rows.empty()) return run;
    std::array<std::size_t, columns.size()> places{};
    for (std::size_t index = 0; index < columns.size(); ++index) {
        places[index] = std::ranges::find(rows.front(), columns[index]) - rows.front().begin();
        if (places[index] == rows.front().size())
            throw InputError(fmt::format("{} is not a table of results: its first row lacks {}", file, columns[index]));
    }
    for (std::size_t row = 1; row < rows.size(); ++row) {
        std::array<std::string, columns.size()> cells;
        const bool is_whole = rows[row].size() > std::ranges::max(places);
        if (is_whole)
            std::ranges::transform(places, cells.begin(), [&](std::size_t place) { return rows[row][place]; });
        auto& [module, name, status, seconds, timestamp, message, verdict, bounded, hash] = cells;
        Result result;
        result.verdict = verdict_named(verdict);
        if (status != status_of(result.verdict) || result.verdict == Verdict::skipped) {
            run.gaps.push_back(fmt::format("row {} of {} is damaged", row + 1, file));
            continue;
        }
        result.source.file = module;
        result.name = name;
        std::ranges::replace(seconds, ',', '.');
        result.seconds = std::strtod(seconds.c_str(), nullptr);
        result.timestamp = timestamp;
        read_message(message, result);
        result.bounded = strcasecmp(bounded.c_str(), "false") != 0;
        result.hash = hash;
        run.results.push_back(std::move(result));
    }
    return run;
}

CsvLog::CsvLog(const std::string& file, const std::vector<Result>& first_rows) : file_(file) {
    write_file(file, results_to_csv(first_rows));
    descriptor_ = open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) throw InputError("cannot write " + file);
}

CsvLog::~CsvLog() { close(descriptor_); }

void CsvLog::add(const Result& result) {
    const std::string row = row_of(result);
    if (write(descriptor_, row.data(), row.size()) != ssize_t(row.size())) throw InputError("cannot write " + file_);
}

} // namespace assay
