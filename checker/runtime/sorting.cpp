// qsort and bsearch. They compare the same pairs as glibc 2.36, so a fault in a comparison is met here too.
#include "records.hpp"
#include "text.hpp"

#include <cstdlib>

using namespace assay::runtime;

namespace {

using Comparison = int (*)(const void*, const void*);

struct MergeSort {
    size_t size;
    Comparison compare;
    char* spare;

    void sort(char* start, size_t count) const {
        if (count < 2) return;
        char* const middle = start + count / 2 * size;
        char* const end = start + count * size;
        sort(start, count / 2);
        sort(middle, count - count / 2);
        char* left = start;
        char* right = middle;
        for (size_t index = 0; index != count; ++index) {
            const bool takes_left = right == end || (left != middle && compare(left, right) <= 0);
            __builtin_memcpy(spare + index * size, takes_left ? left : right, size);
            left += takes_left ? size : 0;
            right += takes_left ? 0 : size;
        }
        __builtin_memcpy(start, spare, count * size);
    }
};

} // namespace

extern "C" {

void qsort(void* start, size_t count, size_t size, Comparison compare) {
    require_readable_array(start, count, size, "qsort");
    const MergeSort sorter{size, compare, static_cast<char*>(allocate_block(count * size))};
    sorter.sort(static_cast<char*>(start), count);
    release_block(sorter.spare);
}

void* bsearch(const void* key, const void* start, size_t count, size_t size, Comparison compare) {
    require_readable_array(start, count, size, "bsearch");
    size_t low = 0;
    size_t high = count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const char* element = static_cast<const char*>(start) + middle * size;
        const int order = compare(key, element);
        if (order == 0) return const_cast<char*>(element);
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return nullptr;
}
}
