// The linker's --wrap=main starts a program here. It gives `main` what it has on Linux: arguments in UTF-8 with their
// wildcards expanded, and streams that carry bytes unchanged.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <fcntl.h>
#include <io.h>

#include "core/platform/windows/roles.h"
#include "core/platform/windows/win32.h"

// NOLINTBEGIN(readability-identifier-naming): the linker and the C library give the names.
extern "C" {
int __wrap_main();
int __real_main(int count, char** words);
int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment, int expands_wildcards, int* new_mode);
}
// NOLINTEND(readability-identifier-naming)

namespace framewise {
namespace {

std::vector<std::string> arguments() {
    int count = 0;
    int new_mode = 0;
    wchar_t** words = nullptr;
    wchar_t** environment = nullptr;
    __wgetmainargs(&count, &words, &environment, 1, &new_mode);
    std::vector<std::string> narrowed;
    for (int i = 0; i < count; ++i) narrowed.push_back(narrow(words[i]));
    return narrowed;
}

/// The console is the shell's too, so its code page is put back.
void show_text_as_utf8() {
    static const UINT usual = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(nullptr);
        SetConsoleOutputCP(usual);
    });
    // Unbuffered, this C library writes to a console byte by byte, which breaks a letter of several.
    for (FILE* stream : {stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
        std::setvbuf(stream, nullptr, _IOFBF, BUFSIZ);
    }
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    if (DWORD mode = 0; GetConsoleMode(console, &mode)) {
        SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);  // For the progress bar.
    }
}

}  // namespace
}  // namespace framewise

int __wrap_main() {
    std::vector<std::string> words = framewise::arguments();
    framewise::play_role_if_asked(words);
    framewise::show_text_as_utf8();
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return __real_main(static_cast<int>(words.size()), pointers.data());
}
