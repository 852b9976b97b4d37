#pragma once

#include <iconv.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace aliquot::cli {

// Turns text from one encoding into another.
class Recoder {
public:
    // Throws WrongUsage for a name that iconv does not know.
    Recoder(const std::string& from, const std::string& to);

    // Takes whole characters from the start of the text while they fit, and gives the number of bytes written.
    // It stops before a character that is invalid, cut short or missing from the other encoding.
    std::size_t convert(std::string_view& text, std::span<char> room);

    // At the end of the text, writes any letter that was held back in case an accent followed.
    std::size_t finish(std::span<char> room);

private:
    std::unique_ptr<void, int (*)(iconv_t)> state_{nullptr, iconv_close};
};

} // namespace aliquot::cli
