// Results as a table, with a line for each harness.
#pragma once

#include "report/run.hpp"

namespace assay {

std::string results_to_csv(const std::vector<Result>& results);
// A row that is cut short becomes a gap. Throws InputError, which names the file, if the columns are not ours.
Run run_from_csv(std::string_view text, const std::string& file);

// Adds each row with one write, so that the file is whole whenever the process is killed.
class CsvLog {
public:
    CsvLog(const std::string& file, const std::vector<Result>& first_rows);
    CsvLog(const CsvLog&) = delete;
    ~CsvLog();

    void add(const Result& result);

private:
    std::string file_;
    int descriptor_;
};

} // namespace assay
