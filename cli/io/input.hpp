#pragma once

#include "io/source.hpp"

#include <cstddef>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace aliquot::cli {

// A Source, seen through a window of bounded size.
class Input {
public:
    // A caller that has seen more than this without consuming any must not call extend.
    static constexpr std::size_t widest_window = std::size_t{1} << 20;
    // After the window come this many line feeds and a NUL, so that a scan for a line ending needs no other bound.
    static constexpr std::size_t padding = 32;

    explicit Input(const std::string& path, const std::string& encoding = "");

    [[nodiscard]] std::string_view window() const { return {buffer_.get() + begin_, end_ - begin_}; }
    void consume(std::size_t count) { begin_ += count; }

    // Adds to the window, which may move. False at the end of the input.
    bool extend();

    // Called before each read, which may wait.
    void before_reading(std::function<void()> action) { before_reading_ = std::move(action); }

    // Goes back, once, to where remember was called. Text that cannot be read twice waits in a temporary file.
    void remember();
    void rewind();

    [[nodiscard]] std::size_t position() const { return discarded_ + begin_; }
    [[nodiscard]] const Source& source() const { return source_; }

private:
    void discard(std::size_t count);
    std::size_t read_chunk();
    void pad();

    Source source_;
    File spool_{nullptr, std::fclose};
    std::function<void()> before_reading_;

    std::unique_ptr<char[]> buffer_;
    std::size_t discarded_ = 0; // Bytes before the buffer.
    std::size_t begin_ = 0;
    std::size_t end_ = 0;

    bool remembering_ = false;
    std::size_t remembered_ = 0;
};

} // namespace aliquot::cli
