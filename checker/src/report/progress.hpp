// Standard output during a run. A terminal also gets a last line that says how far the run is; a log does not.
#pragma once

#include "verify/processes.hpp"

namespace assay {

class Progress {
public:
    explicit Progress(std::size_t total);
    Progress(const Progress&) = delete;
    ~Progress() { erase(); }

    // Counts one as finished, and prints its lines.
    void add(const std::string& text, bool needs_attention);
    void show(const std::vector<RunningTask>& running, const std::function<std::string(std::size_t)>& name_of);

private:
    void erase();

    std::size_t total_;
    std::size_t finished_ = 0;
    std::size_t troubled_ = 0;
    bool is_terminal_;
    bool is_showing_ = false;
};

} // namespace assay
