// A workbook is a zip file of XML parts. They are streamed, since one part may be ten times the text in its cells.
#pragma once

#include <functional>
#include <memory>

#include "core/files.h"

struct zip;

namespace framewise {

constexpr std::uintmax_t kMostUnpackedBytes = 512 * kMebibyte;
constexpr int kMostXmlDepth = 100;

/// Names are without their prefixes, which a file is free to choose.
struct XmlTag {
    std::string_view name;
    const char** attributes = nullptr;  ///< Names and values by turns, and then null.

    /// Empty if it is absent.
    [[nodiscard]] std::string_view operator[](std::string_view attribute) const;
    /// A whole number that is not negative.
    [[nodiscard]] size_t count(std::string_view attribute, size_t otherwise) const;
};

struct XmlHandler {
    std::function<void(const XmlTag&)> open;
    std::function<void(std::string_view name)> close{};
    std::function<void(std::string_view)> text{};
};

/// Each function throws an `Error`.
class WorkbookPackage {
public:
    /// Refuses one that would unpack past the limit, before any of it is unpacked.
    explicit WorkbookPackage(const Path& file);

    [[nodiscard]] const Path& file() const { return file_; }
    [[nodiscard]] bool has(const std::string& part) const;
    void read(const std::string& part, const XmlHandler& handler);

private:
    Path file_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::uintmax_t unpacked_ = 0;
};

}  // namespace framewise
