// What the files of this folder share: Windows' header, its handles and its text.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <system_error>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "core/files.h"

namespace framewise {

constexpr DWORD kLongestPath = 32'768;

struct CloseWindowsHandle {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};

using Handle = std::unique_ptr<void, CloseWindowsHandle>;

/// Empty if the call failed, which some say by null and some by `INVALID_HANDLE_VALUE`.
inline Handle owned(HANDLE handle) {
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// Windows promises that a handle fits in 32 bits, so the portable headers keep one in an `int`.
inline int number_of(HANDLE handle) {
    return static_cast<int>(std::bit_cast<std::intptr_t>(handle));
}

inline HANDLE handle_of(int number) {
    return std::bit_cast<HANDLE>(std::intptr_t{number});
}

/// A `Path` converts between UTF-8 and UTF-16, and changes nothing else.
inline std::wstring wide(const std::string& text) {
    return Path(text).native();
}

inline std::string narrow(const std::wstring& text) {
    return Path(text).string();
}

inline std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

/// Empty if it is not set.
inline std::wstring environment_variable(const wchar_t* name) {
    const wchar_t* const value = _wgetenv(name);
    return value == nullptr ? L"" : value;
}

}  // namespace framewise
