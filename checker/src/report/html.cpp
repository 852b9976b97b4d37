// One page, with no script and nothing to fetch.
#include "report/formats.hpp"
#include "report/text.hpp"
#include "store/files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace assay {
namespace {

constexpr const char* head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>assay results</title>
<style>
:root { color-scheme: light dark; --good: #1a7f3733; --bad: #e5484d38; --open: #d4a72c40; --rule: #8884 }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
pre, code { font: 13px/1.45 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; margin: 0 }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .3rem .6rem; border-bottom: 1px solid var(--rule) }
td:first-child, .time { width: 1%; white-space: nowrap }
.time { text-align: right }
td pre { margin-top: .3rem }
.proved, .caught, .equivalent { background: var(--good) }
.failed, .vacuous, .survived, .gap { background: var(--bad) }
.unknown, .unsupported, .unreached { background: var(--open) }
summary { cursor: pointer; padding: .3rem 0 }
.source td { border: 0; padding: 0 .6rem }
.source td:first-child { text-align: right; font: 13px/1.45 ui-monospace, monospace; opacity: .7 }
.source .remark { width: 1%; white-space: nowrap; font-size: 13px }
:target { outline: 2px solid }
</style>
<h1>assay results</h1>
)";

struct Remark {
    std::string style;
    std::string title;
    std::string details;
};

class Page {
public:
    explicit Page(const Run& run) : run_(run) {
        for (const auto& [file, lines] : run.code) files_[file];
        for (const Result& result : run.results) {
            add_lines(reached_, result.reached);
            if (!needs_attention(result)) continue;
            remark(place_to_blame(result), {verdict_name(result.verdict), result.name, result.reason});
        }
        for (const MutantResult& mutant : run.mutants) {
            if (needs_attention(mutant))
                remark(mutant.source, {outcome_name(mutant.outcome), "mutant " + mutant.name, mutant.diff});
        }
        std::size_t count = 0;
        for (auto& [name, file] : files_) file.number = count++;
    }

    std::string text() const {
        std::string page = head + fmt::format("<pre class=\"{}\">{}</pre>\n", run_.gaps.empty() ? "" : "gap",
                                              as_markup(summarise(run_)));
        page += table("Harnesses", "Verdict", run_.results) + table("Mutants", "Outcome", run_.mutants);
        if (!files_.empty()) page += "<h2>Source</h2>\n";
        for (const auto& [name, file] : files_) page += listing(name, file);
        return page + "</html>\n";
    }

private:
    struct File {
        std::size_t number = 0;
        std::map<unsigned, std::vector<Remark>> remarks;
    };

    void remark(const SourceLine& where, Remark remark) {
        if (!where.file.empty()) files_[short_path(where.file)].remarks[where.line].push_back(std::move(remark));
    }

    std::string link(const SourceLine& where) const {
        if (where.file.empty()) return "";
        const auto file = files_.find(short_path(where.file));
        const std::string text = as_markup(position(where));
        return file == files_.end() ? text
                                    : fmt::format("<a href=\"#f{}-{}\">{}</a>", file->second.number, where.line, text);
    }

    static std::string word_for(const Result& result) { return verdict_name(result.verdict); }
    static std::string word_for(const MutantResult& mutant) { return outcome_name(mutant.outcome); }
    static std::string note_for(const Result& result) { return result.bounded ? ", bounded" : ""; }
    static std::string note_for(const MutantResult&) { return ""; }

    // What needs attention comes first.
    template <class Row>
    std::string table(const char* title, const char* first_column, const std::vector<Row>& rows) const {
        if (rows.empty()) return "";
        std::string urgent;
        std::string rest;
        for (const Row& row : rows) {
            (needs_attention(row) ? urgent : rest) += fmt::format(
                "<tr><td class=\"{0}\">{0}{1}<td><code>{2}</code><pre>{3}</pre><td>{4}<td class=\"time\">{5:.2f} s\n",
                word_for(row), note_for(row), as_markup(row.name), as_markup(details_of(row)), link(row.source),
                row.seconds);
        }
        return fmt::format("<h2>{}</h2>\n<table>\n<tr><th>{}<th>Name<th>Where<th class=\"time\">Time\n{}{}</table>\n",
                           title, first_column, urgent, rest);
    }

    std::string listing(const std::string& name, const File& file) const {
        std::string rows;
        std::size_t unreached = 0;
        unsigned number = 0;
        for (const std::string& line : lines_of(name)) {
            ++number;
            const bool is_unreached = has_line(run_.code, name, number) && !has_line(reached_, name, number);
            unreached += is_unreached ? 1 : 0;
            rows += fmt::format("<tr id=\"f{0}-{1}\"{2}><td>{1}<td><code>{3}</code><td class=\"remark\">{4}\n",
                                file.number, number, is_unreached ? " class=\"unreached\"" : "", as_markup(line),
                                is_unreached ? "not reached" : "");
            const auto remarks = file.remarks.find(number);
            if (remarks == file.remarks.end()) continue;
            for (const Remark& each : remarks->second) {
                rows += fmt::format("<tr class=\"{0}\"><td><td colspan=\"2\"><b>{0}</b> {1}<pre>{2}</pre>\n",
                                    each.style, as_markup(each.title), as_markup(each.details));
            }
        }
        std::string note = rows.empty() ? ": cannot be read here" : "";
        if (const auto code = run_.code.find(name); code != run_.code.end() && !rows.empty())
            note = fmt::format(": {} of {} lines of code are not reached", unreached, code->second.size());
        return fmt::format(
            "<details{}><summary><code>{}</code>{}</summary>\n<table class=\"source\">\n{}</table></details>\n",
            unreached != 0 || !file.remarks.empty() ? " open" : "", as_markup(name), note, rows);
    }

    const Run& run_;
    Lines reached_;
    std::map<std::string, File> files_;
};

} // namespace

std::string run_to_html(const Run& run) { return Page(run).text(); }

} // namespace assay
