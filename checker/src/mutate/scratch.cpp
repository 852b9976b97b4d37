#include "mutate/scratch.hpp"

#include "support/input_error.hpp"

#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>

namespace assay {

void use_scratch_folder() {
    std::string folder = std::filesystem::absolute(std::filesystem::temp_directory_path()) / "assay-XXXXXX";
    std::array<int, 2> ends{};
    if (mkdtemp(folder.data()) == nullptr || pipe(ends.data()) != 0)
        throw InputError("cannot make the temporary folder " + folder);
    // Every descendant inherits the end that writes, so this child reads nothing until the last of them is gone.
    if (fork() == 0) {
        setsid();
        dup2(ends[0], STDIN_FILENO);
        closefrom(STDOUT_FILENO);
        char unused = 0;
        std::error_code error;
        if (read(STDIN_FILENO, &unused, 1) == 0) std::filesystem::remove_all(folder, error);
        _exit(0);
    }
    close(ends[0]);
    setenv("TMPDIR", folder.c_str(), 1);
}

} // namespace assay
