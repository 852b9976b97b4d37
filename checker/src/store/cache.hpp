// A folder of entries, which any number of runs may share. Whatever goes wrong with it costs only time.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace assay {

class Cache {
public:
    // Keeps nothing.
    Cache() = default;
    explicit Cache(std::filesystem::path folder) : folder_(std::move(folder)) {}

    bool is_enabled() const { return !folder_.empty(); }
    // An entry that is damaged, or of another version, is not there.
    std::optional<std::string> get(const std::string& key) const;
    void put(const std::string& key, const std::string& value) const;
    // Now and then, removes the entries that have gone unused for longest.
    void prune() const;

private:
    std::filesystem::path path_of(const std::string& key) const;

    std::filesystem::path folder_;
};

} // namespace assay
