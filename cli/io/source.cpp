#include "io/source.hpp"

#include "io/system.hpp"
#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <utility>

namespace aliquot::cli {
namespace {

// Each name keeps the mark as a character, so that it is written again.
constexpr std::array<std::pair<std::string_view, const char*>, 3> marks{
    {{byte_order_mark, ""}, {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"}}};

// More bytes than any encoding has in one character.
constexpr std::size_t longest_character = 16;

} // namespace

Source::Source(const std::string& path, std::string encoding)
    : failure_("cannot read " + (path == "-" ? "the input" : path)),
      file_(path == "-" ? File(stdin, [](std::FILE*) { return 0; }) : File(std::fopen(path.c_str(), "r"), std::fclose)),
      encoding_(std::move(encoding)) {
    struct stat status{};
    require_system(file_ && fstat(fileno(file_.get()), &status) == 0, failure_);
    size_ = S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
    for (const auto& [mark, name] : marks) {
        while (pending_ != mark && mark.starts_with(pending_) && add_pending(1)) {
        }
        encoding_ = pending_ == mark ? name : encoding_;
    }
    if (!encoding_.empty()) {
        decoder_.emplace(encoding_, "UTF-8");
    }
}

std::size_t Source::read(std::span<char> room) {
    if (!decoder_) {
        const std::size_t count = std::exchange(pending_, {}).copy(room.data(), room.size());
        return count != 0 ? count : read_bytes(room);
    }
    do {
        std::string_view rest = pending_;
        const std::size_t count = decoder_->convert(rest, room);
        pending_.erase(0, pending_.size() - rest.size());
        if (count != 0) {
            return count;
        }
    } while (pending_.size() < longest_character && add_pending(room.size()));
    if (!pending_.empty()) {
        throw Refusal(fmt::format("{} is not {} text; check --encoding, and that the file is whole",
                                  quote(pending_, longest_character), encoding_));
    }
    return decoder_->finish(room);
}

void Source::go_back(std::size_t distance) {
    require_system(lseek(fileno(file_.get()), -static_cast<off_t>(distance), SEEK_CUR) >= 0, failure_);
    ended_ = false;
}

// Unlike fread, read returns what a pipe has so far.
std::size_t Source::read_bytes(std::span<char> room) {
    const ssize_t count = ended_ ? 0 : ::read(fileno(file_.get()), room.data(), room.size());
    require_system(count >= 0, failure_);
    ended_ = count == 0;
    return static_cast<std::size_t>(count);
}

bool Source::add_pending(std::size_t most) {
    const std::size_t kept = pending_.size();
    pending_.resize(kept + most);
    pending_.resize(kept + read_bytes(std::span(pending_).subspan(kept)));
    return !ended_;
}

} // namespace aliquot::cli
