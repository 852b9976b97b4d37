// The bucket counts and the hash of bytes that libstdc++ uses. The order of an unordered container depends on both.
#include "primitives.hpp"

#include <unordered_set>

using std::size_t;

namespace {

// For each small request, the count that it gets.
constexpr unsigned char small_counts[] = {1, 2, 2, 3, 5, 5, 7, 7, 11, 11, 11, 11, 13, 13};

// The library's primes for larger requests, as far as the checker could ever fill a table.
constexpr unsigned large_counts[] = {
    17,     19,     23,     29,      31,     37,     41,     43,     47,     53,     59,     61,     67,     71,
    73,     79,     83,     89,      97,     103,    109,    113,    127,    137,    139,    149,    157,    167,
    179,    193,    199,    211,     227,    241,    257,    277,    293,    313,    337,    359,    383,    409,
    439,    467,    503,    541,     577,    619,    661,    709,    761,    823,    887,    953,    1031,   1109,
    1193,   1289,   1381,   1493,    1613,   1741,   1879,   2029,   2179,   2357,   2549,   2753,   2971,   3209,
    3469,   3739,   4027,   4349,    4703,   5087,   5503,   5953,   6427,   6949,   7517,   8123,   8783,   9497,
    10273,  11113,  12011,  12983,   14033,  15173,  16411,  17749,  19183,  20753,  22447,  24281,  26267,  28411,
    30727,  33223,  35933,  38873,   42043,  45481,  49201,  53201,  57557,  62233,  67307,  72817,  78779,  85229,
    92203,  99733,  107897, 116731,  126271, 136607, 147793, 159871, 172933, 187091, 202409, 218971, 236897, 256279,
    277261, 299951, 324503, 351061,  379787, 410857, 444487, 480881, 520241, 562841, 608903, 658753, 712697, 771049,
    834181, 902483, 976369, 1056323, 1142821};

// A table that has never grown makes room for this many.
constexpr size_t first_capacity = 11;

size_t larger(size_t first, size_t second) { return first > second ? first : second; }

size_t count_at_least(size_t wanted) {
    if (wanted < sizeof small_counts) return small_counts[wanted];
    for (const unsigned count : large_counts) {
        if (count >= wanted) return count;
    }
    assay::runtime::unsupported("a hash table with over a million buckets");
}

// These two avoid floating point at the default load factor, so that their counts may be symbolic.
size_t capacity_of(size_t buckets, float load_factor) {
    return load_factor == 1 ? buckets : size_t(double(buckets) * load_factor);
}

size_t buckets_filled_by(size_t elements, float load_factor) {
    if (load_factor == 1) return elements;
    const double buckets = double(elements) / load_factor;
    if (!(buckets >= 0 && buckets < double(assay::runtime::size_limit))) {
        assay::runtime::unsupported("a hash table with that maximum load factor");
    }
    return size_t(buckets);
}

} // namespace

namespace std {

size_t __detail::_Prime_rehash_policy::_M_next_bkt(size_t wanted) const {
    const size_t count = count_at_least(wanted);
    if (wanted != 0) _M_next_resize = capacity_of(count, _M_max_load_factor);
    return count;
}

pair<bool, size_t> __detail::_Prime_rehash_policy::_M_need_rehash(size_t buckets, size_t elements, size_t added) const {
    const size_t total = elements + added;
    if (total <= _M_next_resize) return {false, 0};
    const size_t filled =
        buckets_filled_by(_M_next_resize == 0 ? larger(total, first_capacity) : total, _M_max_load_factor);
    if (filled >= buckets) return {true, _M_next_bkt(larger(filled + 1, buckets * _S_growth_factor))};
    _M_next_resize = capacity_of(buckets, _M_max_load_factor);
    return {false, 0};
}

// MurmurHash64A.
size_t _Hash_bytes(const void* start, size_t size, size_t seed) {
    constexpr size_t multiplier = 0xc6a4'a793'5bd1'e995;
    const auto fold = [](size_t word) { return word ^ (word >> 47); };
    const auto* bytes = static_cast<const unsigned char*>(start);
    size_t hash = seed ^ (size * multiplier);
    size_t word = 0;
    for (size_t index = 0; index != size; ++index) {
        word |= size_t{bytes[index]} << (index % 8 * 8);
        if (index % 8 != 7) continue;
        hash = (hash ^ (fold(word * multiplier) * multiplier)) * multiplier;
        word = 0;
    }
    if (size % 8 != 0) hash = (hash ^ word) * multiplier;
    return fold(fold(hash) * multiplier);
}

} // namespace std
