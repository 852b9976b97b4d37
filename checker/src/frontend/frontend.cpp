// Links the compiled files with each other and with the runtime, and lowers the result.
#include "frontend/frontend.hpp"

#include "frontend/exports.hpp"
#include "frontend/harnesses.hpp"
#include "frontend/linking.hpp"
#include "frontend/module_lowering.hpp"
#include "frontend/targets.hpp"
#include "store/files.hpp"
#include "support/threads.hpp"

namespace assay {
namespace {

// The file, every file without harnesses, and those others that would change it.
ModulePointer link_around(Linking& linking, std::size_t home, const std::vector<CompiledFile>& files,
                          const Exports& exports, std::vector<std::size_t>& linked) {
    ModulePointer program = linking.read(*files[home].bitcode);
    linked = {home};
    const auto add = [&](std::size_t index) {
        linking.add(*program, linking.open(*files[index].bitcode));
        linked.push_back(index);
    };
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (index != home && exports.harness_count(index) == 0) add(index);
    }
    while (const std::optional<std::size_t> supplier = exports.first_supplier(*program, linked)) add(*supplier);
    return program;
}

// Of the runtime, only the functions that report a failure assume nothing about the target.
void add_failures(Linking& linking, llvm::Module& program, const SourceOptions& options) {
    ModulePointer failures = linking.read(read_file(options.resources / "failures.bc"));
    failures->setTargetTriple(program.getTargetTriple());
    failures->setDataLayout(program.getDataLayout());
    linking.add(program, std::move(failures), llvm::Linker::LinkOnlyNeeded);
}

void add_runtime(Linking& linking, llvm::Module& program, const SourceOptions& options) {
    require_known_target(program);
    if (!is_native_target(program)) return add_failures(linking, program, options);
    const auto add = [&](const char* name) {
        linking.add(program, linking.open(read_file(options.resources / name)), llvm::Linker::LinkOnlyNeeded);
    };
    if (options.compat == Compat::svcomp) add("svcomp.bc");
    add("runtime.bc");
}

Program make_program(std::size_t home, const std::vector<CompiledFile>& files, const Exports& exports,
                     const SourceOptions& options, std::vector<Fingerprint>& prints) {
    Linking linking;
    std::vector<std::size_t> linked;
    const ModulePointer module = link_around(linking, home, files, exports, linked);
    add_runtime(linking, *module, options);
    Program program = lower_module(*module, linking.context(), options);
    for (const std::size_t index : linked) program.files.push_back(files[index].file);
    // The linker appends, so any further harnesses are those of another file's program.
    if (options.entry.empty()) program.harnesses.resize(exports.harness_count(home));
    if (options.splits_variants) split_by_variant(program);
    find_needs(program);
    prints = fingerprints(*module, program);
    return program;
}

} // namespace

Sources link_sources(const SourceOptions& options, const std::vector<CompiledFile>& files) {
    Sources sources;
    for (const CompiledFile& file : files) {
        llvm::append_range(sources.bodies, file.bodies);
        for (const std::string& flag : file.dropped_flags) {
            if (!llvm::is_contained(sources.dropped_flags, flag)) sources.dropped_flags.push_back(flag);
        }
    }
    const Exports exports(files, options);
    std::vector<std::size_t> homes;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (options.entry.empty() ? exports.harness_count(index) != 0 : index == 0) homes.push_back(index);
    }
    sources.programs.resize(homes.size());
    sources.fingerprints.resize(homes.size());
    run_in_threads(homes.size(), options.jobs, [&](std::size_t place) {
        sources.programs[place] = make_program(homes[place], files, exports, options, sources.fingerprints[place]);
    });
    return sources;
}

} // namespace assay
