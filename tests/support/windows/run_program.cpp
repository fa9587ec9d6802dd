// Under Wine, the tests run Linux's ffmpeg, Node and the like. Words that are Windows paths are turned into Linux's.
#include "core/platform.h"
#include "core/platform/windows/win32.h"
#include "tests/support/process.h"

namespace framewise {
namespace {

template <typename Function>
Function* of_wine(const wchar_t* library, const char* name) {
    const FARPROC function = GetProcAddress(GetModuleHandleW(library), name);
    if (function == nullptr) throw std::runtime_error("these tests need Wine");
    return std::bit_cast<Function*>(function);
}

std::string host_path(const Path& path) {
    char* const found = of_wine<char*(const wchar_t*)>(L"kernel32", "wine_get_unix_file_name")(path.c_str());
    if (found == nullptr) return path.generic_string();
    std::string text = found;
    HeapFree(GetProcessHeap(), 0, found);
    return text;
}

std::string all_of(const Path& file) {
    return read_head(file, std::filesystem::file_size(file));
}

}  // namespace

Finished run_program(std::vector<std::string> words, const Path& folder) {
    const TemporaryFolder streams;
    std::vector<std::string> all{"/bin/sh", "-c", R"(cd "$1" && shift && exec "$@" </dev/null >"$0/out" 2>"$0/err")",
                                 host_path(streams.path()), host_path(std::filesystem::absolute(folder))};
    for (std::string& word : words)
        all.push_back(word.find(':') == 1 && Path(word).is_absolute() ? host_path(word) : std::move(word));
    std::vector<char*> pointers(all.size() + 1);
    for (size_t i = 0; i < all.size(); ++i) pointers[i] = all[i].data();
    const int status = of_wine<int(char**, int)>(L"ntdll", "__wine_unix_spawnvp")(pointers.data(), 1);
    return {status, all_of(streams.path() / "out"), all_of(streams.path() / "err")};
}

}  // namespace framewise
