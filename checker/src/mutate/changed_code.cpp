#include "mutate/changed_code.hpp"

#include "frontend/clang_command.hpp"
#include "notes.hpp"
#include "store/digest.hpp"
#include "store/files.hpp"
#include "store/tool_identity.hpp"

#include <algorithm>
#include <sstream>

namespace assay {
namespace {

// As survey/notes.hpp describes them.
std::string notes_on_uses(SourceOptions options, const CompiledFile& compiled) {
    const Cache cache = std::exchange(options.cache, {});
    const std::string key = Digest()
                                .add("uses", tool_identity(options.resources, cache), compiled.digest)
                                .add_each(clang_command(options, compiled.file).arguments)
                                .hex();
    if (std::optional<std::string> known = cache.get(key)) return std::move(*known);
    const TemporaryFile file;
    options.files = {compiled.file};
    options.flags.emplace_back("-fsyntax-only");
    add_survey(options.flags, options, survey::uses_plugin, {file.path()});
    compile_sources(options);
    const std::string notes = read_file(file.path());
    cache.put(key, notes);
    return notes;
}

} // namespace

ChangedCode::ChangedCode(const Mutant& mutant, const Baseline& baseline, const SourceOptions& options)
    : mutant_(mutant),
      baseline_(baseline),
      options_(options),
      text_(apply(mutant, read_file(mutant.file))),
      line_(line_of(mutant, text_)) {
    for (const auto& [name, compiled] : baseline.compiled) {
        if (has_input(compiled, mutant.file)) readers_.push_back(name);
    }
    std::ranges::sort(readers_, {}, [&](const std::string& file) { return original(file).bitcode->size(); });
}

bool ChangedCode::is_in_compiled_code() const {
    return mutant_.first_line != 0 && has_line(baseline_.code, mutant_.file, line_);
}

bool ChangedCode::reads(const std::string& file) const { return std::ranges::count(readers_, file) != 0; }

const CompiledFile& ChangedCode::changed(const std::string& file) {
    if (!reads(file)) return original(file);
    if (!changed_.contains(file)) changed_.emplace(file, compile_with_change(options_, file, mutant_.file, text_));
    has_compiled_ = true;
    return changed_.at(file);
}

Linked ChangedCode::link(std::size_t program, const std::vector<std::string>& harnesses) try {
    // A harness that is left out takes its templates' global constructors along, or changes their order.
    const std::size_t constructors = baseline_.constructors[program];
    if (!harnesses.empty() && constructors > 1) return link(program, {});
    const std::vector<std::string>& members = baseline_.programs[program];
    std::vector<CompiledFile> files;
    // In the order of the command line, which is the order of linking.
    for (const std::string& file : options_.files) {
        if (file == members.front() && !harnesses.empty() && reads(file)) {
            SourceOptions fewer = options_;
            add_survey(fewer.flags, fewer, survey::harnesses_plugin, harnesses);
            files.push_back(compile_with_change(fewer, file, mutant_.file, text_));
            has_compiled_ = true;
        } else if (std::ranges::count(members, file) != 0) {
            files.push_back(changed(file));
        }
    }
    Sources sources = link_sources(options_, files);
    const auto lacks_one = [&](const Program& each) { return each.constructors.size() < constructors; };
    if (!harnesses.empty() && std::ranges::any_of(sources.programs, lacks_one)) return link(program, {});
    return Suite(options_, std::move(sources));
} catch (const CompileError&) {
    throw;
} catch (const InputError& error) {
    // A loop invariant may name a function that only another harness uses, or that the mutant no longer calls.
    if (!harnesses.empty()) return link(program, {});
    return error.what();
}

void ChangedCode::require_that_it_compiles() {
    if (!has_compiled_ && !readers_.empty()) changed(readers_.front());
}

std::set<std::string> ChangedCode::symbols_used_by(const std::string& file) const {
    const std::string changed_path = std::filesystem::canonical(mutant_.file);
    std::istringstream notes(notes_on_uses(options_, original(file)));
    std::set<std::string> symbols;
    unsigned last_line = 0;
    for (std::string symbol, path; std::getline(notes >> last_line >> symbol >> std::ws, path);) {
        if (last_line == mutant_.last_line && path == changed_path) symbols.insert(symbol);
    }
    return symbols;
}

} // namespace assay
