// The command that compiles one file for checking.
#pragma once

#include "frontend/source_options.hpp"

namespace assay {

struct ClangCommand {
    // Without the program's name and the output file.
    std::vector<std::string> arguments;
    std::vector<std::string> dropped_flags;
};

ClangCommand clang_command(const SourceOptions& options, const std::string& file);
// The same, to compile it natively for a replay.
std::vector<std::string> native_arguments(const SourceOptions& options, const std::string& file,
                                          const std::string& harness);
// Has the command also run one of the plugins that survey/notes.hpp describes.
void add_survey(std::vector<std::string>& command, const SourceOptions& options, std::string_view plugin,
                const std::vector<std::string>& arguments);

} // namespace assay
