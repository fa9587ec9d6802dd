#include <fmt/core.h>

#include "core/platform.h"
#include "core/platform/windows/win32.h"
#include "core/typed_error.h"

namespace framewise {

SharedLibrary::SharedLibrary(const std::string& name, int version) {
    const std::string file = fmt::format("{}-{}.dll", name, version);
    // Never from the current folder, which may be someone else's download.
    handle_ =
        LoadLibraryExW(wide(file).c_str(), nullptr, LOAD_LIBRARY_SEARCH_APPLICATION_DIR | LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (handle_ == nullptr)
        throw TypedError(ErrorKind::System, file,
                         "this library is needed for video, and cannot be loaded. Unzip the whole folder, and keep "
                         "its DLLs beside framewise.exe");
}

void* SharedLibrary::find(const char* function) const {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), function));
}

}  // namespace framewise
