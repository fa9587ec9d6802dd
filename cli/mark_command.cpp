#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "core/platform/browser.h"
#include "mark/server.h"

namespace framewise {

void mark_command(const MarkArguments& arguments, bool json, Diagnostics& /*diagnostics*/) {
    serve_marking_page(
        {arguments.path, arguments.preset, arguments.profile, arguments.port}, [&](const std::string& address) {
            json ? print_json({{"url", address}}) : print_line(address);
            std::cout.flush();
            const bool is_shown =
                (arguments.opens_browser || arguments.path.empty()) && !json && open_in_a_browser(address);
            std::cerr << (is_shown ? "That address is opening in your browser." : "Open that address in a browser.")
                      << " Ctrl+C stops the server.\n";
        });
}

}  // namespace framewise
