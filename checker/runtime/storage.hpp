// Where an object lives. The runtime tells the checker, so both include this.
#pragma once

namespace assay::runtime {

enum class Storage : unsigned char {
    by_malloc,
    by_new,
    by_new_array,
    by_aligned_new,
    by_aligned_new_array,
    // The rest are not on the heap. This one is a generated argument's.
    lasting,
    stack,
    global
};

} // namespace assay::runtime
