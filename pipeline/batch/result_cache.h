#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/reading.h"

namespace framewise {

/// A hash of the sources that measure, made at build time.
[[nodiscard]] std::string_view method_version();

/// Results by a key that covers all that they depend on. Entries are written whole and checked when read, so any number
/// of processes may share a folder, and a damaged entry is only a missing one.
class ResultCache {
public:
    ResultCache(Path folder, bool is_writable);

    /// Of the file's content. It is not read again while its size and times are as they were. Throws an `Error`.
    [[nodiscard]] std::string hash_of(const Path& file);
    /// The same with the buffers that a glTF may keep beside it.
    [[nodiscard]] std::string hash_of_scene(const Path& file);
    [[nodiscard]] Input input_at(const Path& file, const Path& project_folder) {
        return {relative_text(file, project_folder), hash_of(file)};
    }
    /// For the next run.
    void remember_hashes();

    /// `about` is what the result depends on besides the method.
    [[nodiscard]] std::string key_for(const std::string& about) const;
    [[nodiscard]] std::optional<std::string> result(const std::string& key) const;
    /// What is large and seldom wanted: a recording's pictures.
    [[nodiscard]] std::optional<std::string> attachment(const std::string& key) const;
    /// A failure costs only the next run's time, and is kept in `trouble`.
    void store(const std::string& key, const std::string& result, const std::string& attachment);

    std::optional<Problem> trouble;

private:
    [[nodiscard]] Path entry(const std::string& key) const;
    [[nodiscard]] std::optional<std::string> part(const std::string& key, bool is_attachment) const;

    Path folder_;
    bool is_writable_;
    std::string method_;
    std::optional<std::map<std::string, std::string>> remembered_;  ///< Hashes by their files' stamps.
    std::map<std::string, std::string> used_;
    std::map<Path, std::string> buffers_;  ///< By their folder.
};

}  // namespace framewise
