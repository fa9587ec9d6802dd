#include "core/files.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>
#include <random>

#include <fmt/core.h>
#include <openssl/evp.h>

#include "core/folder_walk.h"
#include "core/platform.h"
#include "core/text.h"
#include "core/typed_error.h"

namespace framewise {
namespace {

namespace fs = std::filesystem;

std::string last_system_error() {
    return std::generic_category().message(errno);
}

std::ifstream open_for_reading(const Path& file) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream)
        throw TypedError(ErrorKind::Unreadable, file.generic_string(), "cannot be opened: " + last_system_error());
    return stream;
}

std::string read_up_to(std::ifstream& stream, size_t count, const Path& file) {
    std::string bytes(count, '\0');
    stream.read(bytes.data(), static_cast<std::streamsize>(count));
    if (stream.bad())
        throw TypedError(ErrorKind::Unreadable, file.generic_string(), "cannot be read: " + last_system_error());
    bytes.resize(static_cast<size_t>(stream.gcount()));
    return bytes;
}

/// Removed on the way out, unless it has been renamed into place by then.
struct Draft {
    Path path;

    ~Draft() {
        std::error_code ignored;
        fs::remove(path, ignored);
    }
};

class Sha256 {
public:
    Sha256() { EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr); }

    void add(std::string_view bytes) { EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()); }

    std::string finish() {
        std::array<unsigned char, 32> digest{};
        EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr);
        std::string hex;
        for (const unsigned char byte : digest) hex += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
        return hex;
    }

private:
    std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

}  // namespace

std::uintmax_t require_file(const Path& file, std::uintmax_t most_bytes) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (const auto link = error ? broken_link_at(file) : std::nullopt)
        throw TypedError(ErrorKind::NotFound, link->file, link->cause);
    if (status.type() == fs::file_type::not_found)
        throw TypedError(ErrorKind::NotFound, file.generic_string(), "no such file");
    if (error) throw TypedError(ErrorKind::Unreadable, file.generic_string(), "cannot be opened: " + error.message());
    if (fs::is_directory(status))
        throw TypedError(ErrorKind::Unreadable, file.generic_string(), "this is a folder, not a file");
    if (!fs::is_regular_file(status))
        throw TypedError(ErrorKind::Unreadable, file.generic_string(), "not a regular file");
    const std::uintmax_t size = fs::file_size(file);
    if (size == 0) throw Error(file.generic_string(), "the file is empty");
    if (size > most_bytes) {
        throw TypedError(ErrorKind::OverLimit, file.generic_string(),
                         fmt::format("larger than the limit of {} MiB", most_bytes / kMebibyte));
    }
    return size;
}

std::string read_bytes(const Path& file, std::uintmax_t most_bytes) {
    return read_head(file, require_file(file, most_bytes));
}

std::string read_head(const Path& file, size_t count) {
    std::ifstream stream = open_for_reading(file);
    return read_up_to(stream, count, file);
}

void write_atomically(const Path& file, std::string_view content, Durability durability) {
    std::error_code absent;
    if (fs::file_size(file, absent) == content.size() && std::ifstream(file) &&
        read_head(file, content.size()) == content)
        return;
    write_atomically_with(
        file,
        [&](const Path& draft) {
            std::ofstream stream(draft, std::ios::binary);
            stream << content;
            stream.close();
            if (!stream)
                throw TypedError(ErrorKind::Unwritable, file.generic_string(),
                                 "cannot be written: " + last_system_error());
        },
        durability);
}

void write_atomically_with(const Path& file, const std::function<void(const Path&)>& write, Durability durability) {
    Draft draft;
    try {
        // Resolved first, so that a link keeps pointing at the file instead of being replaced by one.
        const Path target = fs::weakly_canonical(fs::absolute(file));
        if (fs::exists(target) && !fs::is_regular_file(target))
            throw TypedError(ErrorKind::Unwritable, file.generic_string(), "cannot be written: not a regular file");
        fs::create_directories(target.parent_path());
        draft.path = target.parent_path() / fmt::format(".framewise-{:08x}.tmp", std::random_device{}());
        write(draft.path);
        if (durability == Durability::OnDisk && !flush_to_disk(draft.path))
            throw TypedError(ErrorKind::Unwritable, file.generic_string(), "cannot be written: " + last_system_error());
        if (fs::exists(target)) fs::permissions(draft.path, fs::status(target).permissions());
        replace_file(draft.path, target);
    } catch (const fs::filesystem_error& error) {
        throw TypedError(ErrorKind::Unwritable, file.generic_string(), "cannot be written: " + error.code().message());
    }
}

std::string sha256_of_text(std::string_view text) {
    Sha256 hash;
    hash.add(text);
    return hash.finish();
}

std::string sha256_of_file(const Path& file) {
    std::ifstream stream = open_for_reading(file);
    Sha256 hash;
    while (stream) hash.add(read_up_to(stream, kMebibyte / 4, file));
    return hash.finish();
}

std::string base64_of(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '\0');
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), reinterpret_cast<const unsigned char*>(bytes.data()),
                    static_cast<int>(bytes.size()));
    return text;
}

bool is_a_folder(const Path& path) {
    std::error_code unknown;
    return fs::is_directory(path, unknown);
}

bool is_same_file(const Path& a, const Path& b) {
    std::error_code unknown;
    return fs::equivalent(a, b, unknown);
}

std::string extension_of(const Path& file) {
    return lower(file.extension().string());
}

std::vector<Path> find_files(const Path& folder, const std::vector<std::string_view>& extensions, const Path& except) {
    const FolderContents contents = walk_folder(folder, except);
    const auto is_wanted = [&](const Path& file) { return std::ranges::count(extensions, extension_of(file)) > 0; };
    std::vector<Path> found;
    // A broken link that is named as such a file is listed too, so that opening it gives the error.
    for (const std::vector<Path>* paths : {&contents.files, &contents.broken_links})
        std::ranges::copy_if(*paths, std::back_inserter(found), is_wanted);
    std::ranges::sort(found);
    return found;
}

Path path_from(const Path& document, std::string written) {
    std::ranges::replace(written, '\\', '/');
    const Path path = document.parent_path() / written;
    // Tidying "link/../x" would change where it points.
    std::error_code error;
    const Path tidy = path.lexically_normal();
    return !fs::exists(path, error) || is_same_file(path, tidy) ? tidy : path;
}

std::string relative_text(const Path& file, const Path& folder) {
    const auto absolute = [](const Path& path) { return (fs::current_path() / path).lexically_normal(); };
    return absolute(file).lexically_proximate(absolute(folder)).generic_string();
}

}  // namespace framewise
