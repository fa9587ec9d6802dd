#include "pipeline/project/kept_file.h"

#include "core/error.h"
#include "core/folder_walk.h"

namespace framewise {
namespace {

std::optional<std::string> hash_if_there(const Path& file) {
    if (const std::optional<Problem> link = broken_link_at(file)) throw Error(link->file, link->cause);
    std::error_code unknown;
    const std::filesystem::file_status status = std::filesystem::status(file, unknown);
    if (status.type() == std::filesystem::file_type::not_found) return std::nullopt;
    if (!is_regular_file(status)) throw Error(file.generic_string(), "not a regular file");
    return sha256_of_file(file);
}

}  // namespace

KeptFile::KeptFile(Path path) : path_(std::move(path)), hash_(hash_if_there(path_)) {}

bool KeptFile::replace_with(const std::string& content) const {
    if (hash_if_there(path_) == sha256_of_text(content)) return true;
    struct Changed {};
    const auto write = [&](const Path& draft) {
        try {
            write_atomically(draft, content);
        } catch (const Error& error) {
            throw Error(path_.generic_string(), error.problem().cause);
        }
        // After the wait for the disk, so that only the rename comes between this look and the change.
        if (hash_if_there(path_) != hash_) throw Changed{};
    };
    try {
        write_atomically_with(path_, write, Durability::Cached);
    } catch (const Changed&) {
        return false;
    }
    return true;
}

}  // namespace framewise
