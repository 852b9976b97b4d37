#include "io/output.hpp"

#include "io/system.hpp"
#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <utility>

namespace aliquot::cli {
namespace {

constexpr std::size_t buffer_size = std::size_t{1} << 16;

std::atomic<const char*> unfinished_draft = nullptr;

extern "C" void remove_draft_and_stop(int signal) {
    if (const char* const draft = unfinished_draft) {
        unlink(draft);
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

mode_t mode_of_new_files() {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

} // namespace

Output::Output(const std::string& path)
    : failure_("cannot write " + (path == "-" ? "the parts" : path)),
      descriptor_(STDOUT_FILENO),
      owned_(path != "-" && path != "/dev/stdout"),
      buffer_(buffer_size) {
    // A closed pipe or a limit on file size then fails a write, and is reported like any other failure.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    if (!owned_) {
        return;
    }
    if (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path)) {
        descriptor_ = open(path.c_str(), O_WRONLY); // A device or a named pipe cannot be replaced.
        require_system(descriptor_ >= 0, failure_);
    } else {
        open_draft(path);
    }
}

// The draft lies beside the file that any links lead to, so that renaming it is atomic and keeps them.
void Output::open_draft(const std::string& path) {
    target_ = std::filesystem::weakly_canonical(path);
    require_system(access(target_.c_str(), W_OK) == 0 || errno == ENOENT, failure_);
    draft_ = std::filesystem::path(target_).replace_filename(".aliquot-XXXXXX");
    descriptor_ = mkstemp(draft_.data());
    require_system(descriptor_ >= 0, failure_);
    unfinished_draft = draft_.c_str();
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
        if (std::signal(signal, remove_draft_and_stop) == SIG_IGN) {
            std::signal(signal, SIG_IGN); // As under nohup.
        }
    }
}

Output::~Output() {
    if (owned_) {
        close(descriptor_);
    }
    if (const char* const draft = unfinished_draft.exchange(nullptr)) {
        unlink(draft);
    }
}

void Output::flush() {
    std::string_view rest(buffer_.data(), std::exchange(used_, 0));
    while (encoder_ && !rest.empty()) {
        std::array<char, buffer_size> bytes;
        const std::size_t count = encoder_->convert(rest, bytes);
        if (count == 0) {
            throw Refusal("its encoding lacks the first letter of " +
                          quote(rest.substr(0, rest.find_first_of("\r\n"))) + "; rename that recipient");
        }
        send({bytes.data(), count});
    }
    send(rest);
}

void Output::send(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        require_system(count >= 0, failure_);
        bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

void Output::finish() {
    flush();
    if (is_stream()) {
        return;
    }
    struct stat old{};
    const mode_t mode = stat(target_.c_str(), &old) == 0 ? old.st_mode & 0777 : mode_of_new_files();
    require_system(fchmod(descriptor_, mode) == 0 && fsync(descriptor_) == 0, failure_);
    require_system(std::rename(draft_.c_str(), target_.c_str()) == 0, failure_);
    unfinished_draft = nullptr;
}

void Output::make_room(std::size_t count) {
    flush();
    buffer_.resize(std::max(buffer_.size(), count));
}

} // namespace aliquot::cli
