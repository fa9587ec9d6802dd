#include <dlfcn.h>
#include <fmt/core.h>

#include "core/platform.h"
#include "core/typed_error.h"

namespace framewise {

SharedLibrary::SharedLibrary(const std::string& name, int version) {
    const std::string file = fmt::format("lib{}.so.{}", name, version);
    handle_ = dlopen(file.c_str(), RTLD_LAZY);
    if (handle_ == nullptr)
        throw TypedError(ErrorKind::System, file,
                         fmt::format("this library is needed, and cannot be loaded: {}", dlerror()));
}

void* SharedLibrary::find(const char* function) const {
    return dlsym(handle_, function);
}

}  // namespace framewise
