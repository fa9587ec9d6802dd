#include "extract/table/workbook/package.h"

#include <algorithm>
#include <charconv>
#include <exception>
#include <utility>

#include <expat.h>
#include <fmt/core.h>
#include <zip.h>

#include "core/error.h"
#include "extract/table/text_tables.h"

namespace framewise {
namespace {

std::string_view without_prefix(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

[[noreturn]] void refuse_unpacked_size(const Path& file) {
    throw Error(file.generic_string(),
                fmt::format("it unpacks to more than the limit of {} MiB", kMostUnpackedBytes / kMebibyte));
}

class PartParser {
public:
    PartParser(const Path& file, const std::string& part, const XmlHandler& handler)
        : file_(file), part_(part), handler_(handler), parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
        XML_SetUserData(parser_.get(), this);
        XML_SetStartElementHandler(parser_.get(), [](void* self, const char* name, const char** attributes) {
            guarded(self, [&](PartParser& parser) {
                if (++parser.depth_ > kMostXmlDepth)
                    parser.fail(fmt::format("nested past the limit of {}", kMostXmlDepth));
                parser.handler_.open({without_prefix(name), attributes});
            });
        });
        XML_SetEndElementHandler(parser_.get(), [](void* self, const char* name) {
            guarded(self, [&](PartParser& parser) {
                --parser.depth_;
                if (parser.handler_.close) parser.handler_.close(without_prefix(name));
            });
        });
        XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
            guarded(self, [&](PartParser& parser) {
                if (parser.handler_.text) parser.handler_.text({text, static_cast<size_t>(size)});
            });
        });
        // No spreadsheet writes one, and its entities could expand without end.
        XML_SetStartDoctypeDeclHandler(parser_.get(), [](void* self, const char*, const char*, const char*, int) {
            guarded(self, [](PartParser& parser) { parser.fail("it has a DOCTYPE"); });
        });
    }

    /// An empty block ends the part.
    void parse(std::string_view block) {
        // Expat reads an unfinished tag again with each block.
        constexpr long kLongestTag = 4 * kMebibyte;
        const XML_Status status =
            XML_Parse(parser_.get(), block.data(), static_cast<int>(block.size()), int{block.empty()});
        if (thrown_) std::rethrow_exception(thrown_);
        if (status != XML_STATUS_OK) fail(XML_ErrorString(XML_GetErrorCode(parser_.get())));
        unread_ = std::exchange(has_moved_on_, false) ? 0 : unread_ + static_cast<long>(block.size());
        if (unread_ > kLongestTag) fail("a tag does not end");
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw Error(file_.generic_string(), fmt::format("damaged: in {}, {}", part_, cause));
    }

private:
    /// An exception must not pass through expat's C frames.
    template <typename Work>
    static void guarded(void* self, const Work& work) {
        PartParser& parser = *static_cast<PartParser*>(self);
        parser.has_moved_on_ = true;
        try {
            if (!parser.thrown_) work(parser);
        } catch (...) {
            parser.thrown_ = std::current_exception();
            XML_StopParser(parser.parser_.get(), XML_FALSE);
        }
    }

    const Path& file_;
    const std::string& part_;
    const XmlHandler& handler_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
    int depth_ = 0;
    bool has_moved_on_ = false;
    long unread_ = 0;
    std::exception_ptr thrown_;
};

}  // namespace

std::string_view XmlTag::operator[](std::string_view attribute) const {
    for (const char** pair = attributes; *pair != nullptr; pair += 2) {
        if (without_prefix(pair[0]) == attribute) return pair[1];
    }
    return {};
}

size_t XmlTag::count(std::string_view attribute, size_t otherwise) const {
    const std::string_view text = (*this)[attribute];
    std::uint32_t value = 0;
    return std::from_chars(text.begin(), text.end(), value).ec == std::errc() ? value : otherwise;
}

WorkbookPackage::WorkbookPackage(const Path& file) : file_(file), archive_(nullptr, zip_discard) {
    require_file(file, kMostTableBytes);
    archive_.reset(zip_open(file.generic_string().c_str(), ZIP_RDONLY, nullptr));
    if (!archive_)
        throw Error(file.generic_string(), "cut short or damaged: it begins as a workbook, and cannot be unzipped");
    std::uintmax_t stated = 0;
    zip_stat_t entry{};
    for (zip_uint64_t i = 0; zip_stat_index(archive_.get(), i, 0, &entry) == 0; ++i) {
        stated += std::min<std::uintmax_t>(entry.size, kMostUnpackedBytes + 1);
        if (stated > kMostUnpackedBytes) refuse_unpacked_size(file);
    }
}

bool WorkbookPackage::has(const std::string& part) const {
    return zip_name_locate(archive_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

void WorkbookPackage::read(const std::string& part, const XmlHandler& handler) {
    PartParser parser(file_, part, handler);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(
        zip_fopen(archive_.get(), part.c_str(), ZIP_FL_NOCASE), zip_fclose);
    zip_stat_t stated{};
    if (!entry || zip_stat(archive_.get(), part.c_str(), ZIP_FL_NOCASE, &stated) != 0)
        parser.fail(zip_strerror(archive_.get()));
    std::string block(kMebibyte / 4, '\0');
    for (zip_uint64_t total = 0;;) {
        const zip_int64_t count = zip_fread(entry.get(), block.data(), block.size());
        if (count < 0) parser.fail(zip_file_strerror(entry.get()));
        const auto size = static_cast<size_t>(count);
        total += size;
        unpacked_ += size;
        if (total > stated.size) parser.fail("it unpacks to more than it says");
        // Many worksheets may name one part.
        if (unpacked_ > kMostUnpackedBytes) refuse_unpacked_size(file_);
        parser.parse({block.data(), size});
        if (size == 0) return;
    }
}

}  // namespace framewise
