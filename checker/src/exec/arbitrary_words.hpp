// An array of any length whose words are arbitrary. A word gets its variable when it is first read.
#pragma once

#include "term/terms.hpp"

#include <ranges>

namespace assay {

class ArbitraryWords {
public:
    struct Read {
        Term offset;
        // It is the word's value unless an earlier read was at the same offset.
        Term variable;
        Term value;
    };

    ArbitraryWords(Terms& terms, std::uint64_t size, bool is_signed)
        : terms_(terms), size_(size), is_signed_(is_signed) {}

    // In bytes; a power of two.
    std::uint64_t word_size() const { return size_; }
    const std::vector<Read>& reads() const { return reads_; }

    // The bytes lie within one word.
    Term read(Term offset, std::uint64_t size) {
        if (size == size_) return word_at(offset);
        const Term within = terms_.bit_and(offset, terms_.constant(64, size_ - 1));
        const Term word = word_at(terms_.sub(offset, within));
        const Term shift = terms_.resize(terms_.mul(within, terms_.constant(64, 8)), word->width);
        return terms_.extract(terms_.binary(Op::lshr, word, shift), 0, unsigned(size * 8));
    }

private:
    Term word_at(Term offset) {
        if (const auto same = std::ranges::find(reads_, offset, &Read::offset); same != reads_.end())
            return same->value;
        const Term variable = terms_.variable(unsigned(size_ * 8), is_signed_);
        Term value = variable;
        for (const Read& earlier : std::views::reverse(reads_))
            value = terms_.ite(terms_.eq(offset, earlier.offset), earlier.variable, value);
        reads_.push_back({offset, variable, value});
        return value;
    }

    Terms& terms_;
    std::uint64_t size_;
    bool is_signed_;
    std::vector<Read> reads_;
};

} // namespace assay
