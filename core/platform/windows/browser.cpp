#include "core/platform/browser.h"

#include "core/platform/windows/child_process.h"

// It needs windows.h first.
#include <shellapi.h>

namespace framewise {

bool open_in_a_browser(const std::string& address) {
    const std::wstring chosen = environment_variable(L"BROWSER");
    const std::wstring page = wide(address);
    const std::wstring argument = quoted_word(page);
    SHELLEXECUTEINFOW request{};
    request.cbSize = sizeof request;
    request.fMask = SEE_MASK_FLAG_NO_UI | SEE_MASK_NOASYNC;
    request.lpFile = chosen.empty() ? page.c_str() : chosen.c_str();
    request.lpParameters = chosen.empty() ? nullptr : argument.c_str();
    request.nShow = SW_SHOWNORMAL;
    return ShellExecuteExW(&request) != 0;
}

}  // namespace framewise
