// With --utf8, a string is exactly what a decoder written from the standard accepts.
// options: --bounded-arguments --utf8 --max-bytes 16
#include <assay/assay.hpp>

#include <cstdint>
#include <string_view>

// expect: decodes proved bounded
void decodes(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto lead = static_cast<std::uint8_t>(text[at]);
        if (lead < 0xc0) {
            assay::check(at != 0 || lead < 0x80);
            continue;
        }
        const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
        assay::check(at + length <= text.size() && lead < 0xf8);
        std::uint32_t code = lead & 0x7fU >> length;
        for (std::size_t next = 1; next < length; ++next) {
            assay::check((text[at + next] & 0xc0) == 0x80);
            code = code << 6 | (text[at + next] & 0x3f);
        }
        assay::check(code >= (length == 2 ? 0x80U : length == 3 ? 0x800U : 0x10000U));
        assay::check(code <= 0x10ffff && (code < 0xd800 || code > 0xdfff));
        assay::check(at + length == text.size() || (text[at + length] & 0xc0) != 0x80);
    }
}

// expect: has_each_width proved bounded
void has_each_width(std::string_view text) {
    assay::cover(text.empty());
    assay::cover(text == "\u0080\u07ff\u0800\ud7ff\ue000\uffff");
    assay::cover(text ==
                 "\U00010000\U0010ffff\x7f"
                 "abcdefg");
}

// expect: cuts_a_character failed: a check is false
void cuts_a_character(const char* text) { assay::check(text[0] == '\0' || (text[1] & 0xc0) != 0x80); }
