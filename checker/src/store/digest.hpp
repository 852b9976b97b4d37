// A 128-bit hash of a sequence of texts and numbers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace assay {

// 32 hexadecimal digits.
std::string digest_of(std::string_view bytes);

class Digest {
public:
    template <class... Parts>
    Digest& add(const Parts&... parts) {
        (append(parts), ...);
        return *this;
    }
    template <class Range>
    Digest& add_each(const Range& parts) {
        append(std::size(parts));
        for (const auto& part : parts) append(part);
        return *this;
    }
    std::string hex() const { return digest_of(bytes_); }

private:
    void append(std::uint64_t number) { bytes_.append(reinterpret_cast<const char*>(&number), sizeof number); }
    void append(std::string_view text) {
        append(text.size());
        bytes_ += text;
    }

    std::string bytes_;
};

} // namespace assay
