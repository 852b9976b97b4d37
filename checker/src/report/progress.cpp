#include "report/progress.hpp"

#include "report/text.hpp"

#include <fmt/core.h>

#include <sys/ioctl.h>
#include <unistd.h>

#include <utility>

namespace assay {
namespace {

bool can_redraw() {
    const char* terminal = std::getenv("TERM");
    return isatty(STDOUT_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

} // namespace

Progress::Progress(std::size_t total) : total_(total), is_terminal_(can_redraw()) {}

void Progress::erase() {
    if (std::exchange(is_showing_, false)) std::fputs("\r\x1b[K", stdout);
}

void Progress::add(const std::string& text, bool needs_attention) {
    ++finished_;
    troubled_ += needs_attention ? 1 : 0;
    erase();
    std::fputs(text.c_str(), stdout);
    std::fflush(stdout);
}

void Progress::show(const std::vector<RunningTask>& running, const std::function<std::string(std::size_t)>& name_of) {
    if (!is_terminal_) return;
    std::string line = fmt::format("[{}/{}]", finished_, total_);
    if (troubled_ != 0) line += fmt::format(" {} to look at;", troubled_);
    for (const RunningTask& task : running) line += fmt::format(" {} ({:.0f} s)", name_of(task.index), task.seconds);
    winsize size{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    erase();
    fmt::print("{:.{}}", one_line(line), (size.ws_col == 0 ? 80 : size.ws_col) - 1);
    std::fflush(stdout);
    is_showing_ = true;
}

} // namespace assay
