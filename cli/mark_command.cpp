#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "core/text.h"
#include "mark/server.h"

namespace framewise {

void mark_command(const MarkArguments& arguments, bool json, Diagnostics& /*diagnostics*/) {
    Takes takes(arguments.path, arguments.preset, arguments.profile);
    serve_marking_page(takes, arguments.port, [&](const std::string& address) {
        json ? print_json({{"url", address}}) : print_line(address);
        std::cout.flush();
        std::cerr << "Open that address to mark " << counted(takes.all().size(), "recording")
                  << ". Ctrl+C stops the server.\n";
    });
}

}  // namespace framewise
