#include "store/digest.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace assay {

std::string digest_of(std::string_view bytes) {
    const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
    return llvm::utohexstr(hash.high64, true, 16) + llvm::utohexstr(hash.low64, true, 16);
}

} // namespace assay
