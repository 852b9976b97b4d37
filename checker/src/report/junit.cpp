#include "report/formats.hpp"
#include "report/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace assay {
namespace {

class TestSuite {
public:
    // The element is `failure`, `error` or `skipped`, or `system-out` for a pass.
    void add(const std::string& name, const SourceLine& source, double seconds, const std::string& element,
             const std::string& summary, const std::string& details) {
        ++counts_[element];
        ++tests_;
        seconds_ += seconds;
        cases_ += fmt::format(
            "    <testcase classname=\"{0}\" name=\"{1}\" file=\"{0}\" line=\"{2}\" time=\"{3:.3f}\">\n"
            "      <{4}{5}>{6}</{4}>\n    </testcase>\n",
            as_markup(source.file), as_markup(name), source.line, seconds, element,
            element == "system-out" ? "" : fmt::format(" message=\"{}\"", as_markup(summary)), as_markup(details));
    }

    std::string document() {
        return fmt::format(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"assay\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" time=\"{:.3f}\">\n"
            "{}  </testsuite>\n</testsuites>\n",
            tests_, counts_["failure"], counts_["error"], counts_["skipped"], seconds_, cases_);
    }

private:
    std::string cases_;
    std::map<std::string, std::size_t> counts_;
    std::size_t tests_ = 0;
    double seconds_ = 0;
};

const char* element_for(Verdict verdict) {
    if (verdict == Verdict::proved) return "system-out";
    if (verdict == Verdict::skipped) return "skipped";
    return verdict == Verdict::failed || verdict == Verdict::vacuous ? "failure" : "error";
}

const char* element_for(Outcome outcome) {
    if (outcome == Outcome::survived) return "failure";
    if (outcome == Outcome::exempt) return "skipped";
    return outcome == Outcome::unknown ? "error" : "system-out";
}

} // namespace

std::string as_markup(const std::string& text) {
    const bool is_ascii = std::ranges::all_of(text, [](unsigned char each) { return each < 0x80; });
    std::string markup;
    for (const unsigned char each : is_ascii ? text : valid_utf8(text)) {
        if (each == '<' || each == '>' || each == '&' || each == '"' || each == '\'') {
            markup += fmt::format("&#{};", int(each));
        } else {
            markup += each < ' ' && each != '\n' && each != '\t' ? ' ' : char(each);
        }
        // XML has no way to write U+FFFE and U+FFFF.
        if (markup.ends_with("\xEF\xBF\xBE") || markup.ends_with("\xEF\xBF\xBF")) markup.back() = '\xBD';
    }
    return markup;
}

std::string run_to_junit(const Run& run) {
    TestSuite suite;
    for (const Result& result : run.results) {
        suite.add(result.name, result.source, result.seconds, element_for(result.verdict),
                  verdict_name(result.verdict) + ": " + result.reason, describe(result));
    }
    for (const MutantResult& mutant : run.mutants) {
        suite.add(mutant.name, mutant.source, mutant.seconds, element_for(mutant.outcome),
                  outcome_name(mutant.outcome) + ": " + mutant.reason, describe(mutant));
    }
    for (const std::string& gap : run.gaps) suite.add("every harness ran", {"assay", 0, 0, ""}, 0, "error", gap, gap);
    return suite.document();
}

} // namespace assay
