#include "io/input.hpp"

#include "io/system.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

namespace aliquot::cli {
namespace {

constexpr std::size_t chunk = std::size_t{1} << 16;
constexpr std::size_t capacity = chunk + Input::widest_window + chunk + Input::padding + 1;
constexpr const char* spool_failure = "cannot keep the input in a temporary file";

} // namespace

Input::Input(const std::string& path, const std::string& encoding)
    : source_(path, encoding), buffer_(std::make_unique_for_overwrite<char[]>(capacity)) {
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
            source_.go_back(discarded_ - remembered_);
        }
        discarded_ = remembered_;
        pad();
    }
    begin_ = remembered_ - discarded_;
    remembering_ = false;
}

void Input::discard(std::size_t count) {
    if (remembering_ && source_.size() == 0) {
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
    return source_.read({buffer_.get() + end_, chunk});
}

void Input::pad() {
    std::memset(buffer_.get() + end_, '\n', padding);
    buffer_[end_ + padding] = '\0';
}

} // namespace aliquot::cli
