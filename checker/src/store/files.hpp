// Whole files. Each function throws InputError.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

std::string read_file(const std::filesystem::path& path);
// Without their ends. A file that cannot be read has none.
std::vector<std::string> lines_of(const std::filesystem::path& path);
void make_folder(const std::filesystem::path& folder);
// Makes its folder too. A reader, or a crash, finds either the old contents or the new.
void write_file(const std::filesystem::path& path, std::string_view contents);

// Removes itself.
class TemporaryFile {
public:
    explicit TemporaryFile(std::string_view contents = {});
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

} // namespace assay
