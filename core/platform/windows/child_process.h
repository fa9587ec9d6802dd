// Starting a process that ends with its job, and so with this process however that ends.
#pragma once

#include <string>
#include <vector>

#include "core/platform/windows/win32.h"

namespace framewise {

/// When it is closed, Windows ends every process in it and all that they started. Throws a `std::system_error`.
[[nodiscard]] Handle make_job();

/// As one word of a command line, by the rules that a C program reads it with.
[[nodiscard]] std::wstring quoted_word(const std::wstring& word);

struct ChildStart {
    Path program;
    std::wstring command_line;
    HANDLE job = nullptr;
    HANDLE shared = nullptr;  ///< The only handle that it inherits.
    bool is_its_output = false;
};

struct Child {
    Handle process;
    Handle main_thread;
};

/// Throws a `std::system_error`.
[[nodiscard]] Child start_child(ChildStart start);

/// "crashed with exception C0000005 (access violation)". Empty for a status that a program gives itself.
[[nodiscard]] std::string crash_text_of(DWORD status);

}  // namespace framewise
