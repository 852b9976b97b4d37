#pragma once

#include "io/recoder.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace aliquot::cli {

// Buffered output to a stream, or to a file that is replaced whole or not at all.
// Throws std::system_error if writing fails. Nothing is flushed on destruction.
class Output {
public:
    // "-" is standard output.
    explicit Output(const std::string& path);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    // What is written must then be whole characters of UTF-8. One that the encoding lacks is a Refusal.
    void encode_as(const std::string& encoding) { encoder_.emplace("UTF-8", encoding); }

    // Room for this many bytes. Pass the end of what was put there to `advance`.
    char* reserve(std::size_t count) {
        if (count > buffer_.size() - used_) {
            make_room(count);
        }
        return buffer_.data() + used_;
    }
    void advance(const char* end) { used_ = static_cast<std::size_t>(end - buffer_.data()); }

    void write(std::string_view text) { advance(std::copy(text.begin(), text.end(), reserve(text.size()))); }

    // Whether a reader gets what is flushed even if finish is never called.
    [[nodiscard]] bool is_stream() const { return draft_.empty(); }

    void flush();

    // Flushes, and puts a file in its place.
    void finish();

private:
    void open_draft(const std::string& path);
    void make_room(std::size_t count);
    void send(std::string_view bytes) const;

    std::string failure_;
    std::string target_;
    std::string draft_;
    int descriptor_;
    bool owned_;
    std::optional<Recoder> encoder_;
    std::vector<char> buffer_;
    std::size_t used_ = 0;
};

} // namespace aliquot::cli
