#include <fcntl.h>
#include <fmt/core.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/platform.h"
#include "core/typed_error.h"

namespace framewise {

std::string change_stamp(const Path& file) {
    struct stat about{};
    timespec now{};
    if (stat(file.c_str(), &about) != 0 || clock_gettime(CLOCK_REALTIME, &now) != 0) return "";
    const timespec changed = about.st_ctim;
    const double age =
        static_cast<double>(now.tv_sec - changed.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec - changed.tv_nsec);
    // In seconds: the coarsest step of a file system that counts whole seconds (FAT), and of one that counts the
    // kernel's ticks.
    constexpr double kCoarseStep = 2;
    constexpr double kFineStep = 0.02;
    if (age < (changed.tv_nsec == 0 ? kCoarseStep : kFineStep)) return "";
    return fmt::format("{}:{}:{}.{}:{}.{}", about.st_size, about.st_ino, about.st_mtim.tv_sec, about.st_mtim.tv_nsec,
                       changed.tv_sec, changed.tv_nsec);
}

void replace_file(const Path& draft, const Path& target) {
    std::filesystem::rename(draft, target);
}

std::string identity_of(const Path& path) {
    return std::filesystem::canonical(path).string();
}

bool is_hidden(const Path& path) {
    return path.filename().string().starts_with('.');
}

bool is_a_network_path(const std::string& /*text*/) {
    return false;
}

Path home_folder() {
    const char* const home = std::getenv("HOME");
    return home == nullptr ? "" : home;
}

std::vector<Path> drives() {
    return {};
}

bool matches_pattern(const std::string& pattern, const std::string& text) {
    return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

FolderLock::FolderLock(const Path& folder) : handle_(open((folder / ".").c_str(), O_RDONLY | O_CLOEXEC)) {
    if (handle_ >= 0) flock(handle_, LOCK_EX);
}

FolderLock::~FolderLock() {
    if (handle_ >= 0) close(handle_);
}

bool flush_to_disk(const Path& file) {
    const int handle = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    if (handle < 0) return false;
    const bool flushed = fsync(handle) == 0;
    return close(handle) == 0 && flushed;
}

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    std::string name = (std::filesystem::temp_directory_path(error) / "framewise-XXXXXX").string();
    if (error || mkdtemp(name.data()) == nullptr)
        throw TypedError(
            ErrorKind::System, name,
            "a temporary folder cannot be made: " + (error ? error.message() : std::generic_category().message(errno)));
    path_ = name;
}

}  // namespace framewise
