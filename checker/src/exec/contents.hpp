// The bytes of one object. Words are kept whole, and cut only where they are read or written in other sizes.
#pragma once

#include "exec/arbitrary_words.hpp"
#include "exec/value.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace assay {

// A place in an object. The caller guarantees, by an obligation, that the offset is a multiple of `alignment` and
// that the access is within the object.
struct Position {
    Term offset;
    std::uint64_t alignment = 1;
    // The access lies between these, which keeps a write to a buffer from seeming to hit its neighbours.
    std::uint64_t begin = 0;
    std::uint64_t end = UINT64_MAX;

    auto operator<=>(const Position&) const = default;
};

// Simplifies a value by what is known on the current path.
using Simplifier = std::function<Value(const Value&)>;

class Contents {
public:
    // Uninitialised. The object has at most `limit` bytes.
    Contents(Terms& terms, std::uint64_t limit) : terms_(&terms), limit_(limit) {}

    Value read(const Position& position, std::uint64_t size, const Simplifier& simplify = {}) const;
    // Each changes nothing where the guard is false.
    void write(Term guard, const Position& position, const Value& value, const Simplifier& simplify = {});
    void fill(Term guard, const Position& position, Term length, const Value& byte);
    void copy(Term guard, const Position& position, Term length, const Contents& source, const Position& from);

    // With `masks`, what was uninitialised may stay so.
    void scramble(Term guard, const Position& position, Term length, std::shared_ptr<ArbitraryWords> words,
                  std::shared_ptr<ArbitraryWords> masks);

    struct Held {
        Term pointer;
        // From its first byte to past its last, unless it lies in a layer.
        std::optional<Interval> bytes;
    };
    // At least every pointer that it holds.
    std::vector<Held> pointers(unsigned pointer_width) const;
    // A hash of which pointers are where.
    std::size_t shape() const;

    static Contents merge(Term condition, const Contents& then, const Contents& otherwise);

private:
    // A word of `size` bytes, or one byte that is repeated.
    struct Cell {
        std::uint64_t offset;
        std::uint64_t size;
        Value value;

        std::uint64_t end() const { return offset + size; }
        bool repeats() const { return value.width() == 8; }
    };
    struct Layer;
    // The values that a symbolic offset can have.
    struct Offsets {
        std::uint64_t first;
        std::uint64_t last;
        std::uint64_t stride;
    };

    Offsets offsets_of(const Position& position, std::uint64_t size) const;
    std::vector<Cell>::const_iterator first_ending_after(std::uint64_t offset) const;
    // The cell at the offset, or the gap between cells as one that is uninitialised and has no value.
    Cell stretch_at(std::uint64_t offset) const;
    Cell cut(const Cell& cell, std::uint64_t begin, std::uint64_t end) const;
    Value word_of(const Cell& cell) const;
    Value read_at(std::uint64_t offset, std::uint64_t size, const Simplifier& simplify) const;
    Value read_below(const Position& position, std::uint64_t size) const;
    void replace(std::uint64_t begin, std::uint64_t end, const std::vector<Cell>& cells);
    void write_each(Term guard, Term offset, const Offsets& offsets, const Value& value, const Simplifier& simplify);
    // Gives false, and does nothing, if too many places may be written.
    bool copy_each(Term guard, const Position& position, Term length, const Contents& source, const Position& from);
    void add_layer(Term guard, const Position& position, Term length, Contents source, const Position& from);

    Terms* terms_;
    std::uint64_t limit_;
    // In rising order, without overlap.
    std::vector<Cell> cells_;
    // What shows through the gaps between the cells. Null if that is uninitialised.
    std::shared_ptr<const Layer> below_;
};

} // namespace assay
