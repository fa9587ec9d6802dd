#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace framewise {

using Path = std::filesystem::path;

constexpr std::uintmax_t kMebibyte = std::uintmax_t{1024} * 1024;

/// The size of a regular file that has something in it. Throws for anything else, or past the limit.
std::uintmax_t require_file(const Path& file, std::uintmax_t most_bytes = UINTMAX_MAX);

[[nodiscard]] std::string read_bytes(const Path& file, std::uintmax_t most_bytes);

/// Up to `count` bytes from the start, to tell a file's kind by.
[[nodiscard]] std::string read_head(const Path& file, size_t count);

/// `Cached` does not wait for the disk, and is for a file that is checked when read, or made again on each run.
enum class Durability { OnDisk, Cached };

/// Replaces the file in one step: a reader, or a crash, sees the old content or the new. Makes missing folders.
/// A file that already holds the content is left alone.
void write_atomically(const Path& file, std::string_view content, Durability durability = Durability::OnDisk);

/// The same for a file too large to hold: `write` fills the draft at the path that it is given.
void write_atomically_with(const Path& file, const std::function<void(const Path&)>& write,
                           Durability durability = Durability::OnDisk);

[[nodiscard]] std::string sha256_of_text(std::string_view text);
[[nodiscard]] std::string sha256_of_file(const Path& file);

/// As a `data:` address carries it.
[[nodiscard]] std::string base64_of(std::string_view bytes);

/// False where that cannot be told, so that opening it gives the error.
[[nodiscard]] bool is_a_folder(const Path& path);
[[nodiscard]] bool is_same_file(const Path& a, const Path& b);

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const Path& file);

/// The files at any depth with one of these extensions, sorted. Hidden files and folders are left out, as is
/// the folder `except` if it lies within.
[[nodiscard]] std::vector<Path> find_files(const Path& folder, const std::vector<std::string_view>& extensions,
                                           const Path& except = {});

/// Where a path written inside `document` points: relative to it, with either kind of slash.
[[nodiscard]] Path path_from(const Path& document, std::string written);

/// The path as it is written into outputs: relative to `folder`, with forward slashes.
[[nodiscard]] std::string relative_text(const Path& file, const Path& folder);

}  // namespace framewise
