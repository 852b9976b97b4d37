// A folder in which files are written and programs run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fuzz {

using Command = std::vector<std::string>;

class Workspace {
public:
    explicit Workspace(const std::filesystem::path& folder);

    std::string path(const std::string& name) const { return folder_ / name; }
    // Returns the file's path.
    std::string write(const std::string& name, const std::string& contents) const;
    std::string read(const std::string& name) const;

    struct Finished {
        bool succeeded;
        std::string output;
        std::string errors;
    };
    Finished run(Command command, const std::string& input = {}) const;
    // Throws unless the command succeeds.
    std::string output_of(const Command& command, const std::string& input = {}) const;

private:
    std::filesystem::path folder_;
};

} // namespace fuzz
