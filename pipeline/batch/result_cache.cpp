#include "pipeline/batch/result_cache.h"

#include <array>
#include <fstream>
#include <iomanip>

#include <fmt/core.h>

#include "core/platform.h"
#include "core/text.h"
#include "extract/library_versions.h"

namespace framewise {
namespace {

/// The entry that holds the remembered hashes, a line each.
constexpr const char* kHashes = "hashes";

/// With the key, so that an entry under another's name is damaged too.
std::string checksum(const std::string& key, const std::string& bytes) {
    return sha256_of_text(key + sha256_of_text(bytes));
}

}  // namespace

ResultCache::ResultCache(Path folder, bool is_writable)
    : folder_(std::move(folder)),
      is_writable_(is_writable),
      method_(fmt::format("{} {}\n", method_version(), library_versions())) {}

std::string ResultCache::hash_of(const Path& file) {
    if (!remembered_) {
        remembered_.emplace();
        const std::vector<std::string> words = split(result(kHashes).value_or(""), " \n");
        for (size_t i = 1; i < words.size(); i += 2) remembered_->emplace(words[i - 1], words[i]);
    }
    const std::string stamp = change_stamp(file);
    if (const auto known = remembered_->find(stamp); known != remembered_->end()) return used_[stamp] = known->second;
    require_file(file);
    std::string hash = sha256_of_file(file);
    if (!stamp.empty() && stamp == change_stamp(file)) used_[stamp] = (*remembered_)[stamp] = hash;
    return hash;
}

std::string ResultCache::hash_of_scene(const Path& file) {
    if (extension_of(file) != ".gltf" && extension_of(file) != ".glb") return hash_of(file);
    // Which ones it names is not known without parsing it, so all that it could open count.
    const Path folder = file.parent_path() / ".";
    if (!buffers_.contains(folder)) {
        std::string all;
        for (const Path& buffer : find_files(folder, {".bin"})) {
            std::error_code unreadable;
            if (std::filesystem::file_size(buffer, unreadable) > 0 && !unreadable)
                all += relative_text(buffer, folder) + hash_of(buffer);
        }
        buffers_[folder] = sha256_of_text(all);
    }
    return hash_of(file) + buffers_.at(folder);
}

void ResultCache::remember_hashes() {
    std::string lines;
    for (const auto& [stamp, hash] : used_) lines += fmt::format("{} {}\n", stamp, hash);
    if (!lines.empty()) store(kHashes, lines, "");
}

std::string ResultCache::key_for(const std::string& about) const {
    return sha256_of_text(method_ + about);
}

Path ResultCache::entry(const std::string& key) const {
    return key == kHashes ? folder_ / key : folder_ / key.substr(0, 2) / key.substr(2);
}

std::optional<std::string> ResultCache::result(const std::string& key) const {
    return part(key, false);
}

std::optional<std::string> ResultCache::attachment(const std::string& key) const {
    return part(key, true);
}

std::optional<std::string> ResultCache::part(const std::string& key, bool is_attachment) const {
    constexpr int kLongestWord = 65;
    std::error_code absent;
    const std::uintmax_t size = std::filesystem::file_size(entry(key), absent);
    if (absent) return std::nullopt;
    std::ifstream stream(entry(key), std::ios::binary);
    std::array<size_t, 2> sizes{};
    std::array<std::string, 2> sums;
    stream >> sizes[0] >> std::setw(kLongestWord) >> sums[0] >> sizes[1] >> std::setw(kLongestWord) >> sums[1];
    if (stream.get() != '\n' || sizes[0] > size || sizes[1] > size ||
        static_cast<size_t>(stream.tellg()) + sizes[0] + sizes[1] != size)
        return std::nullopt;
    if (is_attachment) stream.seekg(static_cast<std::streamoff>(sizes[0]), std::ios::cur);
    std::string bytes(sizes.at(size_t{is_attachment}), '\0');
    stream.read(bytes.data(), std::ssize(bytes));
    if (!stream || checksum(key, bytes) != sums.at(size_t{is_attachment})) return std::nullopt;
    return bytes;
}

void ResultCache::store(const std::string& key, const std::string& result, const std::string& attachment) {
    if (!is_writable_) return;
    try {
        write_atomically(entry(key),
                         fmt::format("{} {} {} {}\n{}{}", result.size(), checksum(key, result), attachment.size(),
                                     checksum(key, attachment), result, attachment),
                         Durability::Cached);
    } catch (const Error& error) {
        trouble = {folder_.generic_string(), error.problem().cause + ", so the next run will measure again"};
    }
}

}  // namespace framewise
