// What the plugin is asked for.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace assay::generator {

struct Request {
    explicit Request(const std::vector<std::string>& arguments = {});

    bool wants_name(const std::string& name) const;
    // The path is canonical.
    // Whether the name is to have its file's: other files have other functions of that name, or it is asked for so.
    bool wants_home(const std::string& name, const std::string& with_home) const;
    bool wants_file(const std::string& path, bool is_system) const;

    bool bounds_arguments = false;
    bool wants_utf8 = false;
    bool allows_exceptions = false;
    bool wants_code = false;
    unsigned depth = 0;
    // The compiler's message for each mark.
    std::map<std::string, std::string> rejected;

private:
    std::map<std::string, std::vector<std::string>> values_;
};

} // namespace assay::generator
