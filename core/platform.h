// Small services of the operating system. All that differs between Linux and Windows is in core/platform/.
#pragma once

#include <string>
#include <vector>

#include "core/files.h"

namespace framewise {

/// Waits until the file's content is on the disk. On failure, `errno` says why.
[[nodiscard]] bool flush_to_disk(const Path& file);

/// Changes whenever the file does, even if its modification time is put back. Empty if the file cannot be read, or
/// changed so lately that another change could leave the same stamp.
[[nodiscard]] std::string change_stamp(const Path& file);

/// Puts the draft in the target's place in one step. Throws if it cannot.
void replace_file(const Path& draft, const Path& target);

/// The same for every path that leads to one file or folder.
[[nodiscard]] std::string identity_of(const Path& path);

/// Its name begins with a dot, or Windows marks it so.
[[nodiscard]] bool is_hidden(const Path& path);

/// Windows' \\server\share, which MinGW's `std::filesystem` takes for \server\share on the current drive.
[[nodiscard]] bool is_a_network_path(const std::string& text);

/// Empty if it is not known.
[[nodiscard]] Path home_folder();
/// The top folder of each, where there are drive letters.
[[nodiscard]] std::vector<Path> drives();

/// With `*`, `?` and `[...]` as in a shell.
[[nodiscard]] bool matches_pattern(const std::string& pattern, const std::string& text);

[[nodiscard]] unsigned usable_cores();
[[nodiscard]] Path own_executable();
/// 0 unless standard error is a terminal.
[[nodiscard]] int terminal_columns();
/// It was started from the desktop, in a console that closes when it ends.
[[nodiscard]] bool has_a_window_of_its_own();

/// A library that is looked for where linked ones are, and stays loaded. Throws an `Error` if it is not there.
class SharedLibrary {
public:
    SharedLibrary(const std::string& name, int version);

    /// Null if it has no such function.
    [[nodiscard]] void* find(const char* function) const;

private:
    void* handle_;
};

/// Keeps freed memory for reuse. Each frame of a video frees and allocates the same few megabytes.
void keep_freed_memory();

/// From here on this thread, and those that it starts, get the cores that others leave.
void work_in_the_background();

/// Waits its turn among the processes that lock this folder. A file system with no locks does not stop it.
class FolderLock {
public:
    explicit FolderLock(const Path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    int handle_;
};

/// A new folder that only this user can open, removed with all in it.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
};

}  // namespace framewise
