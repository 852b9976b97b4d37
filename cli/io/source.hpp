#pragma once

#include "io/recoder.hpp"

#include <cstddef>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace aliquot::cli {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// The text of a file or a pipe. Throws std::system_error if reading fails, and a Refusal for bytes that are not in
// its encoding.
class Source {
public:
    // "-" is standard input. A byte-order mark overrules `encoding`. With neither, the bytes come as they are.
    Source(const std::string& path, std::string encoding);

    // What has arrived so far, in UTF-8, or 0 bytes at the end.
    std::size_t read(std::span<char> room);

    // Empty if nothing is converted.
    [[nodiscard]] const std::string& encoding() const { return encoding_; }
    // The length of the text, or 0 if only reading it all would tell.
    [[nodiscard]] std::size_t size() const { return decoder_ ? 0 : size_; }
    // Only where the size is known.
    void go_back(std::size_t distance);

private:
    std::size_t read_bytes(std::span<char> room);
    bool add_pending(std::size_t most);

    std::string failure_;
    File file_;
    std::size_t size_ = 0;
    bool ended_ = false;
    std::string encoding_;
    std::optional<Recoder> decoder_;
    std::string pending_; // Read, and not yet handed on.
};

} // namespace aliquot::cli
