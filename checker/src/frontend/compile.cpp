#include "frontend/compile.hpp"

#include "frontend/clang_command.hpp"
#include "notes.hpp"
#include "store/digest.hpp"
#include "store/files.hpp"
#include "store/path_state.hpp"
#include "store/tool_identity.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Program.h>

#include <deque>

namespace assay {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::string find_clang() {
    const llvm::ErrorOr<std::string> clang = llvm::sys::findProgramByName("clang-19");
    if (!clang) throw InputError("assay needs clang-19 on the PATH (Debian: apt install clang-19)");
    return *clang;
}

// Empty if the driver would read arguments from a file, which no plugin sees.
std::string cache_key(const SourceOptions& options, const Words& arguments) {
    const auto names_arguments = [](const std::string& word) {
        return word.starts_with('@') || word.starts_with("--config");
    };
    if (!options.cache.is_enabled() || llvm::any_of(arguments, names_arguments)) return "";
    Digest key;
    key.add("bitcode", tool_identity(options.resources, options.cache), installation_stamp(find_clang()),
            fs::current_path().string());
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS", "PWD"}) {
        const char* value = std::getenv(name);
        key.add(value != nullptr ? value : "");
    }
    return key.add_each(arguments).hex();
}

// An entry is the plugin's notes, a zero byte and the bitcode.
class EntryReader {
public:
    // Gives whether every input is still as the compiler found it.
    bool read(llvm::StringRef entry, CompiledFile& compiled) {
        const auto [notes, bitcode] = entry.split('\0');
        compiled.bitcode = std::make_shared<std::string>(bitcode);
        compiled.digest = digest_of(entry);
        compiled.inputs.clear();
        compiled.bodies.clear();
        bool is_current = !notes.empty();
        for (llvm::StringRef line : llvm::split(notes, '\n')) {
            if (line.consume_front("input ")) {
                const auto [state, path] = line.split(' ');
                is_current = is_current && state != llvm::StringRef(unknown_state) && state == present_state(path);
                if (state != "missing" && state != "folder") compiled.inputs.emplace_back(path);
            } else if (Body body; line.consume_front("body ") && !line.consumeInteger(10, body.first) &&
                                  line.consume_front(" ") && !line.consumeInteger(10, body.last)) {
                body.file = fs::path(line.drop_front().str()).lexically_normal();
                compiled.bodies.push_back(body);
            }
        }
        return is_current;
    }

private:
    const std::string& present_state(llvm::StringRef path) {
        const auto [entry, is_new] = states_.try_emplace(path);
        if (is_new) entry->second = state_of(path.str());
        return entry->second;
    }

    llvm::StringMap<std::string> states_;
};

struct Miss {
    std::size_t index = 0;
    std::string key;
    TemporaryFile notes;
    TemporaryFile bitcode;
};

// Several at once. Gives whether each succeeded.
std::vector<bool> run_clang(const std::vector<Words>& commands, const SourceOptions& options) {
    const std::string clang = find_clang();
    std::array<std::optional<llvm::StringRef>, 3> redirects;
    if (options.silences_compiler) redirects.back() = "";
    std::vector<bool> successes;
    std::deque<llvm::sys::ProcessInfo> running;
    while (successes.size() < commands.size()) {
        const std::size_t started = successes.size() + running.size();
        if (started < commands.size() && running.size() < options.jobs) {
            std::vector<llvm::StringRef> words{clang};
            llvm::append_range(words, commands[started]);
            running.push_back(llvm::sys::ExecuteNoWait(clang, words, std::nullopt, redirects));
        } else {
            successes.push_back(running.front().Pid != 0 &&
                                llvm::sys::Wait(running.front(), std::nullopt).ReturnCode == 0);
            running.pop_front();
        }
    }
    return successes;
}

} // namespace

std::vector<CompiledFile> compile_sources(const SourceOptions& options) {
    std::vector<CompiledFile> compiled(options.files.size());
    std::deque<Miss> misses;
    std::vector<Words> commands;
    EntryReader before;
    for (const auto& [index, file] : llvm::enumerate(options.files)) {
        ClangCommand command = clang_command(options, file);
        compiled[index].file = file;
        compiled[index].dropped_flags = command.dropped_flags;
        const std::string key = cache_key(options, command.arguments);
        const std::optional<std::string> entry = key.empty() ? std::nullopt : options.cache.get(key);
        if (entry && before.read(*entry, compiled[index])) continue;
        Miss& miss = misses.emplace_back();
        miss.index = index;
        miss.key = key;
        command.arguments.insert(command.arguments.end(), {"-o", miss.bitcode.path()});
        add_survey(command.arguments, options, survey::inputs_plugin, {miss.notes.path()});
        commands.push_back(std::move(command.arguments));
    }
    const std::vector<bool> successes = run_clang(commands, options);
    // A file that changed while clang ran may have been read either way.
    EntryReader after;
    for (std::size_t place = 0; place < misses.size(); ++place) {
        const Miss& miss = misses[place];
        if (!successes[place]) continue;
        const std::string entry = read_file(miss.notes.path()) + '\0' + read_file(miss.bitcode.path());
        if (after.read(entry, compiled[miss.index]) && !miss.key.empty()) options.cache.put(miss.key, entry);
    }
    if (const auto failure = llvm::find(successes, false); failure != successes.end())
        throw CompileError(options.files[misses[failure - successes.begin()].index] + " does not compile");
    return compiled;
}

bool has_input(const CompiledFile& compiled, const std::string& file) {
    std::error_code error;
    return llvm::any_of(compiled.inputs, [&](const std::string& input) { return fs::equivalent(input, file, error); });
}

CompiledFile compile_with_change(SourceOptions options, const std::string& file, const std::string& input,
                                 const std::string& text) {
    const TemporaryFile copy(text);
    options.files = {file};
    options.flags.insert(options.flags.end(),
                         {"-Xclang", "-remap-file", "-Xclang", fs::absolute(input).string() + ';' + copy.path()});
    options.cache = {};
    options.silences_compiler = true;
    return compile_sources(options).front();
}

Words survey_changes(const SourceOptions& options, const Words& targets) {
    std::deque<TemporaryFile> notes;
    std::vector<Words> commands;
    for (const std::string& file : options.files) {
        Words arguments{notes.emplace_back().path()};
        llvm::append_range(arguments, targets);
        Words& command = commands.emplace_back(clang_command(options, file).arguments);
        // The checker's own plugin would add statements that nobody wrote.
        std::erase(command, "-fplugin=" + (options.resources / "plugin.so").string());
        command.emplace_back("-fsyntax-only");
        add_survey(command, options, survey::changes_plugin, arguments);
    }
    if (llvm::is_contained(run_clang(commands, options), false)) throw CompileError("cannot list the mutants");
    Words changes(notes.size());
    llvm::transform(notes, changes.begin(), [](const TemporaryFile& each) { return read_file(each.path()); });
    return changes;
}

} // namespace assay
