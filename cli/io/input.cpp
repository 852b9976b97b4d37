#include "io/input.hpp"

#include "io/system.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <cstring>

namespace aliquot::cli {
namespace {

constexpr std::size_t chunk = std::size_t{1} << 16;
constexpr std::size_t capacity = chunk + Input::widest_window + chunk + Input::padding + 1;
constexpr const char* spool_failure = "cannot keep piped input in a temporary file";

} // namespace

Input::Input(const std::string& path)
    : name_(path == "-" ? "the input" : path),
      file_(path == "-" ? File(stdin, [](std::FILE*) { return 0; }) : File(std::fopen(path.c_str(), "r"), std::fclose)),
      buffer_(std::make_unique_for_overwrite<char[]>(capacity)) {
    struct stat status{};
    require_system(file_ && fstat(fileno(file_.get()), &status) == 0, "cannot read " + name_);
    size_ = S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
    pad();
}

bool Input::extend() {
    assert(end_ - begin_ <= widest_window);
    if (begin_ >= chunk) {
        discard(begin_);
    }
    const std::size_t count = read_chunk();
    end_ += count;
    pad();
    return count > 0;
}

void Input::remember() {
    assert(!spool_);
    remembering_ = true;
    remembered_ = position();
}

void Input::rewind() {
    if (remembered_ < discarded_) {
        discard(end_);
        if (spool_) {
            require_system(std::fseek(spool_.get(), 0, SEEK_SET) == 0, spool_failure);
        } else {
            const auto distance = static_cast<off_t>(discarded_ - remembered_);
            require_system(lseek(fileno(file_.get()), -distance, SEEK_CUR) >= 0, "cannot read " + name_);
            ended_ = false;
        }
        discarded_ = remembered_;
        pad();
    }
    begin_ = remembered_ - discarded_;
    remembering_ = false;
}

void Input::discard(std::size_t count) {
    if (remembering_ && size_ == 0) {
        if (!spool_) {
            spool_.reset(std::tmpfile());
        }
        const std::size_t from = std::max(remembered_, discarded_) - discarded_;
        require_system(spool_ && std::fwrite(buffer_.get() + from, 1, count - from, spool_.get()) == count - from,
                       spool_failure);
    }
    std::memmove(buffer_.get(), buffer_.get() + count, end_ - count);
    discarded_ += count;
    begin_ = 0;
    end_ -= count;
}

std::size_t Input::read_chunk() {
    if (before_reading_) {
        before_reading_();
    }
    if (spool_ && !remembering_) {
        if (const std::size_t count = std::fread(buffer_.get() + end_, 1, chunk, spool_.get())) {
            return count;
        }
        require_system(std::ferror(spool_.get()) == 0, spool_failure);
        spool_.reset();
    }
    // Unlike fread, read returns what a pipe has so far.
    const ssize_t count = ended_ ? 0 : read(fileno(file_.get()), buffer_.get() + end_, chunk);
    require_system(count >= 0, "cannot read " + name_);
    ended_ = count == 0;
    return static_cast<std::size_t>(count);
}

void Input::pad() {
    std::memset(buffer_.get() + end_, '\n', padding);
    buffer_[end_ + padding] = '\0';
}

} // namespace aliquot::cli
