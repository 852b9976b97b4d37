// Asks assay for its verdicts.
#pragma once

#include "program.hpp"
#include "workspace.hpp"

namespace fuzz {

struct Answer {
    std::string verdict;
    std::string reason = {};
    std::vector<U128> inputs = {};
};

class Checker {
public:
    // What a plain source needs above it.
    static constexpr const char* includes =
        "#include <assay/assay.hpp>\n#include <cstring>\n#include \"" FUZZ_TARGET_FOLDER "/integers.hpp\"\n";

    Checker(const Workspace& workspace, std::string assay, Command options)
        : workspace_(workspace), assay_(std::move(assay)), options_(std::move(options)) {}

    std::vector<Answer> verify(const std::vector<Program>& programs, const std::string& engine) const;
    // The source as the checker sees it, with the words of target/plain.hpp spelled out.
    std::string plain_source(const std::string& source) const;

private:
    const Workspace& workspace_;
    std::string assay_;
    Command options_;
};

} // namespace fuzz
