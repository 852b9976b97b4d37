#include "exec/contents.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace assay {
namespace {

// A write to one of at most this many places updates each of them. Beyond that it waits until it is read.
constexpr std::uint64_t most_written_places = 256;
constexpr std::uint64_t most_copied_places = 64;
constexpr std::uint64_t most_copied_elements = 16;
constexpr std::uint64_t widest_granule = 64;

std::uint64_t granule_of(Term bytes) { return std::uint64_t{1} << std::min(bytes->bounds.trailing_zeros, 6U); }
std::uint64_t granule_of(const Position& position) { return std::max(position.alignment, granule_of(position.offset)); }

// In `table[i] += x`, the value written to table[k] reads table[k]: decide its outermost choices accordingly.
Term specialise(Terms& terms, Term term, const std::unordered_map<Term, bool>& decided, unsigned depth = 3) {
    if (term->op == Op::ite) {
        const auto found = decided.find(term->operand[0]);
        return found == decided.end() ? term : specialise(terms, term->operand[found->second ? 1 : 2], decided, 0);
    }
    if (depth == 0) return term;
    std::array<Term, 3> operands = term->operand;
    for (Term& operand : std::span(operands).first(term->arity))
        operand = specialise(terms, operand, decided, depth - 1);
    return terms.rebuild(term, operands);
}

} // namespace

// Where the guard holds, `length` bytes from `start` are those of `source` from `source_start`.
struct Contents::Layer {
    Term guard;
    Term start;
    // Null for the whole object.
    Term length;
    Term source_start;
    // Those three are multiples of this.
    std::uint64_t granule;
    Contents source;
    Contents rest;
    // By position and size. A value holds only within its position's limits, so all of the position is the key.
    mutable std::map<std::pair<Position, std::uint64_t>, Value> reads;
    // If set, these take the place of the source.
    std::shared_ptr<ArbitraryWords> words = {};
    std::shared_ptr<ArbitraryWords> masks = {};
};

std::vector<Contents::Cell>::const_iterator Contents::first_ending_after(std::uint64_t offset) const {
    return std::ranges::upper_bound(cells_, offset, {}, &Cell::end);
}

Contents::Cell Contents::stretch_at(std::uint64_t offset) const {
    const auto cell = first_ending_after(offset);
    if (cell != cells_.end() && cell->offset <= offset) return *cell;
    return {offset, (cell != cells_.end() ? cell->offset : UINT64_MAX) - offset, {}};
}

Contents::Cell Contents::cut(const Cell& cell, std::uint64_t begin, std::uint64_t end) const {
    if (cell.value.bits == nullptr) return {begin, end - begin, Value::uninitialised(*terms_, 8)};
    if (cell.repeats() || end - begin == cell.size) return {begin, end - begin, cell.value};
    return {begin, end - begin, bytes_of(*terms_, cell.value, begin - cell.offset, end - begin)};
}

Value Contents::word_of(const Cell& cell) const {
    if (!cell.repeats()) return cell.value;
    Value word;
    for (std::uint64_t count = 0; count < cell.size; ++count) word = append_bytes(*terms_, word, cell.value);
    return word;
}

Value Contents::read_at(std::uint64_t offset, std::uint64_t size, const Simplifier& simplify) const {
    Value word;
    for (const std::uint64_t end = offset + size; offset < end;) {
        Cell cell = stretch_at(offset);
        const std::uint64_t stop = std::min(cell.end(), end);
        const bool is_gap = cell.value.bits == nullptr;
        if (!is_gap && simplify) cell.value = simplify(cell.value);
        word = append_bytes(
            *terms_, word,
            is_gap ? read_below({terms_->constant(64, offset)}, stop - offset) : word_of(cut(cell, offset, stop)));
        offset = stop;
    }
    return word;
}

Value Contents::read_below(const Position& position, std::uint64_t size) const {
    Terms& terms = *terms_;
    if (!below_) return Value::uninitialised(terms, unsigned(size * 8));
    const Layer& layer = *below_;
    const std::uint64_t granule = std::min(layer.granule, granule_of(position));
    // A piece that is no larger than the granule is wholly inside the layer's range or wholly outside.
    if (layer.length != nullptr && size > granule) {
        const Value rest = read_below({terms.add(position.offset, granule), granule}, size - granule);
        return append_bytes(terms, read_below(position, granule), rest);
    }
    const std::pair key{position, size};
    if (const auto found = layer.reads.find(key); found != layer.reads.end()) return found->second;
    const Term distance = terms.sub(position.offset, layer.start);
    Term inside = layer.guard;
    if (layer.length != nullptr) inside = terms.bit_and(inside, terms.ult(distance, layer.length));
    const auto from_source = [&] {
        if (layer.words) {
            const Term bits = layer.words->read(distance, size);
            const Term undefined = layer.masks ? layer.rest.read(position, size).undefined : nullptr;
            if (undefined == nullptr) return Value{bits};
            return Value::with_mask(bits, terms.bit_and(undefined, layer.masks->read(distance, size)));
        }
        return layer.source.read({terms.add(layer.source_start, distance), granule}, size);
    };
    const Value value = inside->is_true()    ? from_source()
                        : inside->is_false() ? layer.rest.read(position, size)
                                             : choose(terms, inside, from_source(), layer.rest.read(position, size));
    return layer.reads.emplace(key, value).first->second;
}

// The size is at most the limit. `first` exceeds `last` if no offset is possible.
Contents::Offsets Contents::offsets_of(const Position& position, std::uint64_t size) const {
    const Term offset = position.offset;
    const bool is_shifted = offset->op == Op::add && offset->operand[1]->is_constant();
    const unsigned zeros = (is_shifted ? offset->operand[0] : offset)->bounds.trailing_zeros;
    std::uint64_t stride = std::uint64_t{1} << std::min(zeros, 62U);
    std::uint64_t residue = is_shifted ? offset->operand[1]->value().low_word() % stride : 0;
    if (position.alignment > stride) {
        stride = position.alignment;
        residue = 0;
    }
    const Interval steps = unscale(
        intersect(offset->bounds.as_unsigned, {position.begin, Integer(std::min(position.end, limit_)) - size}) +
            -Integer(residue),
        stride);
    if (steps.is_empty()) return {1, 0, stride};
    return {steps.low.low_word() * stride + residue, steps.high.low_word() * stride + residue, stride};
}

Value Contents::read(const Position& position, std::uint64_t size, const Simplifier& simplify) const {
    Terms& terms = *terms_;
    const Term offset = position.offset;
    if (size > limit_ || offset->bounds.as_unsigned.low > limit_ - size)
        return Value::uninitialised(terms, unsigned(size * 8));
    if (offset->is_constant()) return read_at(offset->value().low_word(), size, simplify);
    const auto [first, last, stride] = offsets_of(position, size);
    // Each option holds if no earlier one does; a stretch of equal bytes is one option, however long.
    std::vector<std::pair<Term, Value>> options;
    for (std::uint64_t place = first; place <= last; place += stride) {
        const Cell cell = stretch_at(place);
        const bool is_gap = cell.value.bits == nullptr;
        const std::uint64_t start = place;
        if ((is_gap || cell.repeats()) && cell.end() - place >= size) {
            place += (std::min(last, cell.end() - size) - place) / stride * stride;
        }
        if (place == start) {
            options.emplace_back(terms.eq(offset, place), read_at(place, size, simplify));
        } else {
            options.emplace_back(terms.ule(offset, terms.constant(64, place)),
                                 is_gap ? read_below(position, size) : read_at(place, size, simplify));
        }
    }
    if (options.empty()) return Value::uninitialised(terms, unsigned(size * 8));
    Value value = options.back().second;
    for (const auto& [condition, option] : std::views::reverse(options))
        value = choose(terms, condition, option, value);
    return value;
}

void Contents::replace(std::uint64_t begin, std::uint64_t end, const std::vector<Cell>& cells) {
    const auto first = first_ending_after(begin);
    const auto last = std::ranges::lower_bound(cells_, end, {}, &Cell::offset);
    if (cells.size() == 1 && first != last && first->offset == begin && first->end() == end) {
        cells_[first - cells_.begin()] = cells.front();
        return;
    }
    std::vector<Cell> middle;
    if (first != last && first->offset < begin) middle.push_back(cut(*first, first->offset, begin));
    middle.insert(middle.end(), cells.begin(), cells.end());
    if (first != last && (last - 1)->end() > end) middle.push_back(cut(*(last - 1), end, (last - 1)->end()));
    cells_.insert(cells_.erase(first, last), middle.begin(), middle.end());
}

void Contents::write_each(Term guard, Term offset, const Offsets& offsets, const Value& value,
                          const Simplifier& simplify) {
    Terms& terms = *terms_;
    const std::uint64_t size = value.width() / 8;
    std::unordered_map<Term, bool> decided;
    for (std::uint64_t place = offsets.first; place <= offsets.last; place += offsets.stride) {
        decided[terms.eq(offset, place)] = false;
    }
    for (std::uint64_t place = offsets.first; place <= offsets.last; place += offsets.stride) {
        const Term is_here = terms.eq(offset, place);
        if (is_here->is_false()) continue;
        decided[is_here] = true;
        const Value written{specialise(terms, value.bits, decided), value.undefined};
        decided[is_here] = false;
        const Value merged = choose(terms, terms.bit_and(guard, is_here), written, read_at(place, size, simplify));
        replace(place, place + size, {{place, size, merged}});
    }
}

void Contents::write(Term guard, const Position& position, const Value& value, const Simplifier& simplify) {
    const std::uint64_t size = value.width() / 8;
    if (size > limit_) return;
    if (guard->is_true() && position.offset->is_constant()) {
        const std::uint64_t offset = position.offset->value().low_word();
        if (offset <= limit_ - size) replace(offset, offset + size, {{offset, size, value}});
        return;
    }
    const Offsets offsets = offsets_of(position, size);
    if (offsets.first > offsets.last) return;
    if ((offsets.last - offsets.first) / offsets.stride < most_written_places) {
        return write_each(guard, position.offset, offsets, value, simplify);
    }
    Contents word(*terms_, size);
    word.cells_ = {{0, size, value}};
    add_layer(guard, position, terms_->constant(64, size), std::move(word), {terms_->constant(64, 0)});
}

void Contents::fill(Term guard, const Position& position, Term length, const Value& byte) {
    if (limit_ == 0) return;
    Contents bytes(*terms_, limit_);
    bytes.cells_ = {{0, limit_, byte}};
    copy(guard, position, length, bytes, {terms_->constant(64, 0)});
}

void Contents::copy(Term guard, const Position& position, Term length, const Contents& source, const Position& from) {
    if (!position.offset->is_constant() && length->is_constant() && length->value() <= limit_ &&
        from.offset->is_constant() && !below_ && !source.below_) {
        // In `table[i] = element`, every member of table[k] should wait on the one condition i == k.
        const std::uint64_t size = length->value().low_word();
        const auto [first, last, stride] = offsets_of(position, size);
        if (first <= last && (last - first) / stride < most_copied_elements) {
            for (std::uint64_t place = first; place <= last; place += stride) {
                const Term is_here = terms_->bit_and(guard, terms_->eq(position.offset, place));
                if (!is_here->is_false()) copy(is_here, {terms_->constant(64, place)}, length, source, from);
            }
            return;
        }
    }
    if (!position.offset->is_constant() || !length->is_constant() || !from.offset->is_constant() || source.below_) {
        if (!copy_each(guard, position, length, source, from)) add_layer(guard, position, length, source, from);
        return;
    }
    if (length->is_zero() || position.offset->value() + length->value() > limit_ ||
        from.offset->value() + length->value() > source.limit_) {
        return;
    }
    const std::uint64_t begin = position.offset->value().low_word();
    const std::uint64_t source_begin = from.offset->value().low_word();
    const std::uint64_t size = length->value().low_word();
    std::vector<Cell> cells;
    for (std::uint64_t done = 0; done < size; done += cells.back().size) {
        const Cell cell = source.stretch_at(source_begin + done);
        cells.push_back(cut(cell, source_begin + done, std::min(cell.end(), source_begin + size)));
        cells.back().offset = begin + done;
    }
    if (guard->is_true()) return replace(begin, begin + size, cells);
    Contents changed = *this;
    changed.replace(begin, begin + size, cells);
    *this = merge(guard, changed, *this);
}

bool Contents::copy_each(Term guard, const Position& position, Term length, const Contents& source,
                         const Position& from) {
    Terms& terms = *terms_;
    const std::uint64_t size = std::min({granule_of(position), granule_of(from), granule_of(length), std::uint64_t{8}});
    const Interval starts = intersect(position.offset->bounds.as_unsigned, {position.begin, limit_});
    const Integer longest =
        std::min<Integer>(length->bounds.as_unsigned.high, std::min(from.end, source.limit_) - from.begin);
    const Interval places =
        unscale({starts.low, std::min<Integer>(starts.high + longest, std::min(position.end, limit_)) - size}, size);
    if (places.span() >= most_copied_places) return false;
    // The source may be this object, so everything is read first.
    std::vector<Cell> cells;
    for (Integer index = places.low; index <= places.high; index += 1) {
        const std::uint64_t place = index.low_word() * size;
        const Term distance = terms.sub(terms.constant(64, place), position.offset);
        const Term is_written = terms.bit_and(guard, terms.ult(distance, length));
        if (is_written->is_false()) continue;
        const Value written = source.read({terms.add(from.offset, distance), size, from.begin, from.end}, size);
        cells.push_back({place, size, choose(terms, is_written, written, read_at(place, size, {}))});
    }
    for (const Cell& cell : cells) replace(cell.offset, cell.end(), {cell});
    return true;
}

void Contents::add_layer(Term guard, const Position& position, Term length, Contents source, const Position& from) {
    const std::uint64_t granule = std::min({granule_of(position), granule_of(from), granule_of(length)});
    below_ = std::make_shared<Layer>(
        Layer{guard, position.offset, length, from.offset, granule, std::move(source), *this, {}});
    cells_.clear();
}

void Contents::scramble(Term guard, const Position& position, Term length, std::shared_ptr<ArbitraryWords> words,
                        std::shared_ptr<ArbitraryWords> masks) {
    const std::uint64_t granule = std::min(granule_of(position), words->word_size());
    below_ = std::make_shared<Layer>(Layer{
        guard, position.offset, length, nullptr, granule, {*terms_, 0}, *this, {}, std::move(words), std::move(masks)});
    cells_.clear();
}

std::vector<Contents::Held> Contents::pointers(unsigned pointer_width) const {
    std::vector<Held> found;
    std::set<const Layer*> seen;
    std::vector<const Contents*> waiting{this};
    while (!waiting.empty()) {
        const Contents& next = *waiting.back();
        waiting.pop_back();
        for (const Cell& cell : next.cells_) {
            const Term word = cell.value.bits;
            if (!word->has_address) continue;
            const auto bytes = &next == this ? std::optional(Interval{cell.offset, cell.end()}) : std::nullopt;
            // A pointer may have been cut into pieces, or joined with its neighbours.
            for (const Term held : word->width == pointer_width ? std::vector{word} : variables_of({&word, 1})) {
                if (held->has_address) found.push_back({held, bytes});
            }
        }
        if (next.below_ && seen.insert(next.below_.get()).second)
            waiting.insert(waiting.end(), {&next.below_->source, &next.below_->rest});
    }
    return found;
}

std::size_t Contents::shape() const {
    std::size_t shape = 0;
    for (const Cell& cell : cells_) shape += pointer_hash(cell.offset, cell.value);
    return shape;
}

Contents Contents::merge(Term condition, const Contents& then, const Contents& otherwise) {
    Terms& terms = *then.terms_;
    Contents merged(terms, then.limit_);
    if (then.below_ || otherwise.below_) {
        const Term zero = terms.constant(64, 0);
        merged.below_ =
            std::make_shared<Layer>(Layer{condition, zero, nullptr, zero, widest_granule, then, otherwise, {}});
        return merged;
    }
    for (std::uint64_t offset = 0; offset < merged.limit_;) {
        const Cell left = then.stretch_at(offset);
        const Cell right = otherwise.stretch_at(offset);
        const std::uint64_t end = std::min({left.end(), right.end(), merged.limit_});
        if (left.value.bits != nullptr || right.value.bits != nullptr) {
            const Cell a = then.cut(left, offset, end);
            const Cell b = then.cut(right, offset, end);
            const Value value = a.repeats() && b.repeats() ? choose(terms, condition, a.value, b.value)
                                                           : choose(terms, condition, then.word_of(a), then.word_of(b));
            merged.cells_.push_back({offset, end - offset, value});
        }
        offset = end;
    }
    return merged;
}

} // namespace assay
