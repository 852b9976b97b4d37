#include "workspace.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <sstream>
#include <system_error>

namespace fuzz {

Workspace::Workspace(const std::filesystem::path& folder) : folder_(std::filesystem::absolute(folder)) {
    std::filesystem::create_directories(folder_);
}

std::string Workspace::write(const std::string& name, const std::string& contents) const {
    if (!(std::ofstream(path(name)) << contents << std::flush)) throw std::runtime_error("cannot write " + path(name));
    return path(name);
}

std::string Workspace::read(const std::string& name) const {
    std::ostringstream contents;
    contents << std::ifstream(path(name)).rdbuf();
    return std::move(contents).str();
}

Workspace::Finished Workspace::run(Command command, const std::string& input) const {
    std::vector<char*> arguments;
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, write("stdin", input).c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, write("stdout", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, write("stderr", "").c_str(), O_WRONLY, 0);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
    int status = 0;
    const bool succeeded = waitpid(child, &status, 0) == child && status == 0;
    return {succeeded, read("stdout"), read("stderr")};
}

std::string Workspace::output_of(const Command& command, const std::string& input) const {
    Finished finished = run(command, input);
    if (!finished.succeeded) throw std::runtime_error(command[0] + " failed:\n" + finished.errors);
    return std::move(finished.output);
}

} // namespace fuzz
