// Compiles the files with the plugin that adds their harnesses.
#pragma once

#include "automatic/automatic.hpp"
#include "frontend/compile.hpp"

namespace assay {

struct Generation {
    std::vector<CompiledFile> files;
    // Each once, by the file whose harness stands for it, with only its name, kind and source.
    std::map<std::string, std::vector<Result>> functions;
    std::vector<Result> skipped;
    // By file, if the settings name a folder.
    std::map<std::string, std::string> code;
};

// Adds the plugin to the settings' flags, where a replay needs it too. Throws InputError.
Generation generate(const AutoSettings& automatic, Settings& settings);

} // namespace assay
