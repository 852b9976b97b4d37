#include "store/cache.hpp"

#include "store/digest.hpp"
#include "store/files.hpp"
#include "support/input_error.hpp"

#include <llvm/Support/CachePruning.h>
#include <llvm/Support/MemoryBuffer.h>

#include <utility>

namespace assay {
namespace {

namespace fs = std::filesystem;

// The checksum covers the key, so an entry under another's name is damaged too.
std::string heading(const std::string& key, std::string_view value) {
    return "assay cache 1 " + Digest().add(key, digest_of(value)).hex() + '\n';
}

} // namespace

// LLVM prunes only files with this prefix.
fs::path Cache::path_of(const std::string& key) const { return folder_ / ("llvmcache-" + key); }

std::optional<std::string> Cache::get(const std::string& key) const {
    if (!is_enabled()) return std::nullopt;
    const auto file = llvm::MemoryBuffer::getFile(path_of(key).string(), false, false);
    if (!file) return std::nullopt;
    const llvm::StringRef value = (*file)->getBuffer().split('\n').second;
    if (!(*file)->getBuffer().starts_with(heading(key, value))) return std::nullopt;
    return value.str();
}

void Cache::put(const std::string& key, const std::string& value) const try {
    if (is_enabled()) write_file(path_of(key), heading(key, value) + value);
} catch (const InputError& error) {
    static bool has_warned = false;
    if (!std::exchange(has_warned, true)) std::fprintf(stderr, "assay: going on without the cache: %s\n", error.what());
}

void Cache::prune() const {
    llvm::CachePruningPolicy policy;
    policy.Expiration = std::chrono::days(30);
    policy.MaxSizeBytes = std::uint64_t{2} << 30;
    if (is_enabled()) llvm::pruneCache(folder_.string(), policy);
}

} // namespace assay
