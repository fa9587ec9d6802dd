#include <random>

#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>

#include "core/platform.h"
#include "core/platform/windows/win32.h"
#include "core/typed_error.h"

namespace framewise {
namespace {

/// To ask about a file or a folder, in no one's way.
Handle open_to_ask(const Path& path) {
    return owned(CreateFileW(path.c_str(), FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                             nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

}  // namespace

std::string identity_of(const Path& path) {
    BY_HANDLE_FILE_INFORMATION about{};
    const Handle handle = open_to_ask(path);
    // Some network drives number no file.
    if (!handle || !GetFileInformationByHandle(handle.get(), &about) ||
        (about.nFileIndexHigh | about.nFileIndexLow) == 0)
        return std::filesystem::absolute(path).lexically_normal().generic_string();
    return fmt::format("{}:{}:{}", about.dwVolumeSerialNumber, about.nFileIndexHigh, about.nFileIndexLow);
}

std::string change_stamp(const Path& file) {
    FILE_BASIC_INFO times{};
    LARGE_INTEGER size{};
    const Handle handle = open_to_ask(file);
    if (!handle || !GetFileInformationByHandleEx(handle.get(), FileBasicInfo, &times, sizeof times) ||
        !GetFileSizeEx(handle.get(), &size))
        return "";
    FILETIME now{};
    GetSystemTimeAsFileTime(&now);
    // In Windows' units of 100 ns: two ticks of its clock. FAT keeps no time of change.
    constexpr std::int64_t kStep = 320'000;
    const std::int64_t changed = times.ChangeTime.QuadPart;
    if (changed == 0 || std::bit_cast<std::int64_t>(now) - changed < kStep) return "";
    return fmt::format("{}:{}:{}:{}", size.QuadPart, identity_of(file), times.LastWriteTime.QuadPart, changed);
}

bool is_hidden(const Path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return path.filename().native().starts_with(L'.') ||
           (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_HIDDEN) != 0);
}

bool is_a_network_path(const std::string& text) {
    // Windows is asked, since `absolute` drops the second slash.
    std::wstring whole(kLongestPath, L'\0');
    GetFullPathNameW(wide(text).c_str(), kLongestPath, whole.data(), nullptr);
    // A word such as "aux" is a device's name, which is made whole in the same form.
    return text.starts_with(R"(\\)") || (whole.starts_with(LR"(\\)") && !whole.starts_with(LR"(\\.\)"));
}

Path home_folder() {
    return environment_variable(L"USERPROFILE");
}

std::vector<Path> drives() {
    std::vector<Path> roots;
    char letter = 'A';
    for (DWORD present = GetLogicalDrives(); present != 0; present >>= 1, ++letter) {
        if ((present & 1) != 0) roots.emplace_back(fmt::format("{}:\\", letter));
    }
    return roots;
}

// A virus scanner or an indexer opens each new file for a moment, and Windows replaces no open file.
void replace_file(const Path& draft, const Path& target) {
    constexpr int kTries = 40;
    constexpr DWORD kPauseMilliseconds = 25;
    for (int tries = 1; !MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING); ++tries) {
        const std::error_code error = last_error();
        if (error.value() != ERROR_ACCESS_DENIED && error.value() != ERROR_SHARING_VIOLATION)
            throw std::filesystem::filesystem_error("rename", target, error);
        if (tries == kTries)
            throw TypedError(ErrorKind::Unwritable, target.string(),
                             "cannot be written: it is read-only, or open in another program");
        Sleep(kPauseMilliseconds);
    }
}

// A folder cannot be locked, so this is a mutex named after it. Windows frees that too if its holder dies.
FolderLock::FolderLock(const Path& folder)
    : handle_(number_of(
          CreateMutexW(nullptr, FALSE, wide("framewise-" + sha256_of_text(identity_of(folder / "."))).c_str()))) {
    if (handle_ != 0) WaitForSingleObject(handle_of(handle_), INFINITE);
}

FolderLock::~FolderLock() {
    if (const Handle mutex = owned(handle_of(handle_))) ReleaseMutex(mutex.get());
}

bool flush_to_disk(const Path& file) {
    const int handle = _wopen(file.c_str(), _O_WRONLY | _O_NOINHERIT);
    if (handle < 0) return false;
    const bool flushed = _commit(handle) == 0;
    return _close(handle) == 0 && flushed;
}

// Each user has a temporary folder of their own.
TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    const Path parent = std::filesystem::temp_directory_path(error);
    do {
        path_ = parent / fmt::format("framewise-{:08x}", std::random_device{}());
    } while (!error && !std::filesystem::create_directory(path_, error));
    if (error)
        throw TypedError(ErrorKind::System, path_.string(), "a temporary folder cannot be made: " + error.message());
}

}  // namespace framewise
