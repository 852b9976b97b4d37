#include "frontend/clang_command.hpp"

#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/StringSaver.h>

#include <algorithm>

namespace assay {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// These would optimise a fault away, hide it, or put other instrumentation in its place.
bool is_overruled(std::string_view flag) {
    constexpr std::array prefixes{
        "-O",         "-fsanitize", "-fno-sanitize",     "-W",        "-g",
        "-flto",      "-fprofile",  "-fstack-protector", "-ftrapv",   "-ftrivial-auto-var-init",
        "-fcoverage", "--coverage", "-DNDEBUG=",         "-pedantic", "-fdiscard-value-names"};
    return flag == "-w" || flag == "--no-warnings" || flag == "-DNDEBUG" ||
           (!flag.starts_with("-Wp,") &&
            std::ranges::any_of(prefixes, [&](auto each) { return flag.starts_with(each); }));
}

Words words_of(const llvm::json::Object& entry) {
    Words words;
    if (const llvm::json::Array* arguments = entry.getArray("arguments")) {
        for (const llvm::json::Value& word : *arguments) words.emplace_back(word.getAsString().value_or(""));
        return words;
    }
    llvm::BumpPtrAllocator allocator;
    llvm::StringSaver saver(allocator);
    llvm::SmallVector<const char*> split;
    llvm::cl::TokenizeGNUCommandLine(entry.getString("command").value_or(""), saver, split);
    return {split.begin(), split.end()};
}

// The flags of a recorded command, without the compiler, its input and its outputs.
Words flags_of(const Words& words, const fs::path& directory, const fs::path& file) {
    Words flags{"-working-directory", directory.string()};
    for (std::size_t index = 1; index < words.size(); ++index) {
        const std::string& word = words[index];
        if (word == "-o" || word == "-MF" || word == "-MT" || word == "-MQ") {
            ++index;
        } else if (word != "-c" && word != "--" && !word.starts_with("-M") &&
                   (word.starts_with('-') || fs::weakly_canonical(directory / word) != file)) {
            flags.push_back(word);
        }
    }
    return flags;
}

Words recorded_flags(const std::string& database, const std::string& file) {
    const auto text = llvm::MemoryBuffer::getFile(database);
    if (!text) throw InputError("cannot read " + database + ": " + text.getError().message());
    llvm::StringRef content = (*text)->getBuffer();
    content.consume_front("\xEF\xBB\xBF");
    llvm::Expected<llvm::json::Value> parsed = llvm::json::parse(content);
    if (!parsed) throw InputError(database + " is not JSON: " + llvm::toString(parsed.takeError()));
    if (parsed->getAsArray() == nullptr) throw InputError(database + " is not a list of compile commands");
    const fs::path wanted = fs::weakly_canonical(file);
    for (const llvm::json::Value& value : *parsed->getAsArray()) {
        const llvm::json::Object* entry = value.getAsObject();
        if (entry == nullptr) continue;
        const fs::path directory =
            fs::absolute(database).parent_path() / entry->getString("directory").value_or("").str();
        if (fs::weakly_canonical(directory / entry->getString("file").value_or("").str()) == wanted) {
            return flags_of(words_of(*entry), directory, wanted);
        }
    }
    throw InputError(database + " has no command for " + file +
                     "; add the file to the build, or give its flags after --");
}

// What checking and replaying have in common: the user's flags, less the overruled ones, and the file.
ClangCommand common_command(const SourceOptions& options, const std::string& file) {
    Words flags = options.compile_commands.empty() ? Words{} : recorded_flags(options.compile_commands, file);
    flags.insert(flags.end(), options.flags.begin(), options.flags.end());
    if (!options.target.empty()) flags.push_back("--target=" + options.target);
    ClangCommand command;
    Words& arguments = command.arguments;
    if (!file.ends_with(".c") && !file.ends_with(".i")) arguments = {"-x", "c++", "-std=c++20"};
    bool signed_overflow_wraps = false;
    for (std::size_t index = 0; index < flags.size(); ++index) {
        const std::string& flag = flags[index];
        if ((flag == "-Xclang" || flag == "-Xpreprocessor") && index + 1 < flags.size() &&
            is_overruled(flags[index + 1]))
            continue;
        (is_overruled(flag) ? command.dropped_flags : arguments).push_back(flag);
        if (flag == "-fwrapv" || flag == "-fno-wrapv") signed_overflow_wraps = flag == "-fwrapv";
    }
    if (!signed_overflow_wraps) arguments.emplace_back("-fsanitize=signed-integer-overflow");
    if (options.checks_unsigned_wrap) arguments.emplace_back("-fsanitize=unsigned-integer-overflow");
    if (options.checks_conversions) arguments.emplace_back("-fsanitize=implicit-conversion");
    if (options.trace_steps != 0) arguments.emplace_back("-DASSAY_TRACE");
    if (options.compat == Compat::cbmc)
        arguments.insert(arguments.end(), {"-include", options.resources / "include/assay/cbmc.h"});
    arguments.insert(arguments.end(),
                     {"-c", "-O0", "-g", "-fstrict-flex-arrays=3", "-UNDEBUG", "-U_FORTIFY_SOURCE",
                      "-D_GLIBCXX_ASSERTIONS", "-include", options.resources / "include/assay/checked.h",
                      "-fsanitize-ignorelist=" + (options.resources / "ignorelist.txt").string(), "-isystem",
                      options.resources / "include", "-Wno-everything",
                      options.compile_commands.empty() ? file : fs::absolute(file).string()});
    return command;
}

} // namespace

ClangCommand clang_command(const SourceOptions& options, const std::string& file) {
    // Traps keep the faults that even -O0 would fold away. Pointers are checked by the memory model.
    constexpr const char* sanitizers =
        "-fsanitize=shift,integer-divide-by-zero,array-bounds,bool,enum,builtin,return,unreachable,vla-bound,null,"
        "nonnull-attribute,returns-nonnull-attribute,float-cast-overflow,pointer-overflow";
    ClangCommand command = common_command(options, file);
    command.arguments.insert(
        command.arguments.end(),
        {"-emit-llvm", "-fregister-global-dtors-with-atexit", "-fno-use-cxa-atexit",
         "-fplugin=" + (options.resources / "plugin.so").string(), "-fno-discard-value-names", "-Xclang",
         "-disable-llvm-passes", sanitizers, "-fsanitize-trap=all",
         // Marks where each local and temporary begins and ends.
         "-Xclang", "-fsanitize-address-use-after-scope",
         // Constant initialisers escape the traps.
         "-Werror=integer-overflow", "-Werror=shift-count-overflow", "-Werror=shift-count-negative"});
    // Even at -O0 clang works these out on constants, and then nothing checks their bounds. And it uses its own
    // memcpy for a struct's self-assignment, which may overlap exactly as the user's may not.
    for (const char* function : {"strlen", "strcmp", "strncmp", "strchr", "memcmp", "bcmp", "memchr", "wcslen",
                                 "wcscmp", "wcsncmp", "wcschr", "wmemcmp", "wmemchr", "memcpy"}) {
        command.arguments.push_back(std::string("-fno-builtin-") + function);
    }
    return command;
}

Words native_arguments(const SourceOptions& options, const std::string& file, const std::string& harness) {
    Words arguments = common_command(options, file).arguments;
    // No sanitizer checks an assumption, but one does check this.
    arguments.insert(arguments.end(),
                     {"-DASSAY_REPLAY=\"" + harness + "\"", "-ffunction-sections",
                      "-D__builtin_assume(condition)=((condition) ? (void)0 : __builtin_unreachable())"});
    return arguments;
}

void add_survey(Words& command, const SourceOptions& options, std::string_view plugin, const Words& arguments) {
    command.push_back("-fplugin=" + (options.resources / "survey.so").string());
    for (const std::string& argument : arguments)
        command.insert(command.end(), {"-Xclang", "-plugin-arg-" + std::string(plugin), "-Xclang", argument});
}

} // namespace assay
