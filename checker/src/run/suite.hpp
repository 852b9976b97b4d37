// The harnesses of some files. The cache may know them all, and then nothing is linked unless it is asked for.
#pragma once

#include "frontend/frontend.hpp"
#include "run/settings.hpp"

namespace assay {

struct Entry {
    std::string name;
    std::string kind;
    SourceLine source;
    // Places in the suite.
    std::vector<std::size_t> needs;
    // Of its name and code, and of those of its needs.
    std::string meaning;
    std::string placement;
    std::size_t size = 0;
    // Places in Sources.
    std::size_t program = 0;
    std::size_t harness = 0;
};

struct Chosen {
    // In the suite's order.
    std::vector<std::size_t> entries;
    // Before it was divided into shards.
    std::vector<std::size_t> whole;
};

// Each function throws InputError.
class Suite {
public:
    Suite(const SourceOptions& options, std::vector<CompiledFile> files);
    Suite(const SourceOptions& options, Sources sources);

    // A contract that several programs hold alike is there once.
    const std::vector<Entry>& entries() const { return entries_; }
    const std::vector<std::string>& dropped_flags() const { return dropped_flags_; }
    // With everything that they need.
    Chosen choose(const Selection& selection) const;
    std::vector<std::size_t> with_needs(std::vector<std::size_t> places) const;

    const Sources& sources();
    const Program& program_of(const Entry& entry) { return sources().programs[entry.program]; }
    const Harness& harness_of(const Entry& entry) { return program_of(entry).harnesses[entry.harness]; }

private:
    void list_entries();

    const SourceOptions& options_;
    std::vector<CompiledFile> files_;
    std::optional<Sources> sources_;
    std::vector<Entry> entries_;
    std::vector<std::string> dropped_flags_;
};

// What `assay list --json` writes.
std::string manifest_of(const Suite& suite, const std::vector<std::size_t>& places);

} // namespace assay
