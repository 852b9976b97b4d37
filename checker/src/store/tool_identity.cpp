#include "store/tool_identity.hpp"

#include "store/digest.hpp"
#include "store/path_state.hpp"

#include <link.h>
#include <sys/stat.h>

#include <map>
#include <set>

namespace assay {
namespace {

namespace fs = std::filesystem;

// Reading the files would be half of a small rerun, so their digest is kept while the system says that none was
// touched.
std::string digest_of_files(const std::map<std::string, fs::path>& files, const Cache& cache) {
    Digest key;
    for (const auto& [name, file] : files) {
        struct stat status{};
        stat(file.c_str(), &status);
        key.add("tool", name, status.st_dev, status.st_ino, status.st_size, status.st_ctim.tv_sec,
                status.st_ctim.tv_nsec);
    }
    if (const std::optional<std::string> known = cache.get(key.hex())) return *known;
    Digest contents;
    for (const auto& [name, file] : files) contents.add(name, state_of(file));
    cache.put(key.hex(), contents.hex());
    return contents.hex();
}

std::string identify_tool(const fs::path& resources, const Cache& cache) {
    std::map<std::string, fs::path> files{{"", "/proc/self/exe"}};
    std::error_code error;
    for (const fs::path& file : fs::recursive_directory_iterator(resources, error))
        files.emplace(file.lexically_relative(resources), file);
    std::set<std::string> libraries;
    const auto add_library = [](dl_phdr_info* library, std::size_t, void* all) {
        if (library->dlpi_name[0] == '/')
            static_cast<std::set<std::string>*>(all)->insert(installation_stamp(library->dlpi_name));
        return 0;
    };
    dl_iterate_phdr(add_library, &libraries);
    return Digest().add(digest_of_files(files, cache)).add_each(libraries).hex();
}

} // namespace

const std::string& tool_identity(const fs::path& resources, const Cache& cache) {
    static const std::string identity = identify_tool(resources, cache);
    return identity;
}

std::string installation_stamp(const fs::path& file) {
    std::error_code error;
    return Digest().add(fs::file_size(file, error), fs::last_write_time(file, error).time_since_epoch().count()).hex();
}

} // namespace assay
