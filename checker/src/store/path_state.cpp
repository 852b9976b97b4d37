#include "store/path_state.hpp"

#include "store/digest.hpp"

#include <llvm/Support/MemoryBuffer.h>

#include <filesystem>
#include <set>

namespace assay {

std::string state_of(const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (path.ends_with("/*")) {
        std::set<std::string> names;
        for (const fs::path& entry : fs::directory_iterator(fs::path(path).parent_path(), error))
            names.insert(entry.filename());
        return Digest().add_each(names).hex();
    }
    const fs::file_status status = fs::status(path, error);
    if (!fs::exists(status)) return "missing";
    if (fs::is_directory(status)) return "folder";
    // Reading a pipe would take its text from the compiler.
    if (!fs::is_regular_file(status)) return std::string(unknown_state);
    const auto contents = llvm::MemoryBuffer::getFile(path, false, false);
    return contents ? digest_of((*contents)->getBuffer()) : std::string(unknown_state);
}

} // namespace assay
