// Writes the JSON Schemas into a folder, from the keys' declarations. The `schemas` target runs it on docs/schemas/.
#include <iostream>

#include "core/files.h"
#include "pipeline/schemas.h"

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: write_schemas FOLDER\n";
        return 2;
    }
    for (const auto& [name, text] : framewise::schema_files())
        framewise::write_atomically(framewise::Path(argv[1]) / name, text);
    return 0;
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
}
