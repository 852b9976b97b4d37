#include "store/files.hpp"

#include "support/input_error.hpp"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <fstream>

namespace assay {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
    const auto contents = llvm::MemoryBuffer::getFile(path.string(), false, false);
    if (!contents) throw InputError("cannot read " + path.string() + ": " + contents.getError().message());
    return (*contents)->getBuffer().str();
}

std::vector<std::string> lines_of(const fs::path& path) {
    std::vector<std::string> lines;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);)
        lines.push_back(line.substr(0, line.size() - line.ends_with('\r')));
    return lines;
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) throw InputError("cannot make the folder " + folder.string() + ": " + error.message());
}

void write_file(const fs::path& path, std::string_view contents) {
    make_folder(path.parent_path());
    const auto write = [&](const fs::path& target) { return bool(std::ofstream(target) << contents << std::flush); };
    std::error_code error;
    // A device, a pipe or a link is written through, not replaced.
    if (const fs::file_status status = fs::symlink_status(path, error); exists(status) && !is_regular_file(status)) {
        if (write(path)) return;
    } else {
        llvm::SmallString<128> draft;
        llvm::sys::fs::createUniquePath(path.string() + ".%%%%%%%%%%%%", draft, false);
        if (write(draft.c_str()) && std::rename(draft.c_str(), path.c_str()) == 0) return;
        fs::remove(draft.c_str(), error);
    }
    throw InputError("cannot write " + path.string());
}

TemporaryFile::TemporaryFile(std::string_view contents) {
    llvm::SmallString<128> path;
    if (const std::error_code error = llvm::sys::fs::createTemporaryFile("assay", "", path))
        throw InputError("cannot make a temporary file: " + error.message());
    path_ = path.str();
    if (!contents.empty()) write_file(path_, contents);
}

TemporaryFile::~TemporaryFile() { std::remove(path_.c_str()); }

} // namespace assay
