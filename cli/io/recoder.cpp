#include "io/recoder.hpp"

#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <cstdint>

namespace aliquot::cli {

Recoder::Recoder(const std::string& from, const std::string& to) {
    // After a slash, iconv takes orders to drop or replace characters.
    iconv_t state = (from + to).find('/') == std::string::npos ? iconv_open(to.c_str(), from.c_str()) : nullptr;
    if (state == nullptr || reinterpret_cast<std::intptr_t>(state) == -1) {
        throw WrongUsage(fmt::format(
            "--encoding: {} is not known; write one such as windows-1252, as iconv -l lists it", quote(from)));
    }
    state_.reset(state);
}

std::size_t Recoder::convert(std::string_view& text, std::span<char> room) {
    char* in = const_cast<char*>(text.data()); // iconv only reads it.
    char* out = room.data();
    std::size_t in_left = text.size();
    std::size_t out_left = room.size();
    if (in_left != 0) { // A null text would reset the state.
        iconv(state_.get(), &in, &in_left, &out, &out_left);
    }
    text = {in, in_left};
    return room.size() - out_left;
}

std::size_t Recoder::finish(std::span<char> room) {
    char* out = room.data();
    std::size_t out_left = room.size();
    iconv(state_.get(), nullptr, nullptr, &out, &out_left);
    return room.size() - out_left;
}

} // namespace aliquot::cli
