#include "extract/clip/fbx/fbx_records.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include <fmt/core.h>
#include <zlib.h>

#include "core/json.h"
#include "core/text.h"
#include "extract/clip/clip_file.h"

namespace framewise {
namespace {

constexpr std::string_view kBinaryMagic = "Kaydara FBX Binary";
constexpr size_t kVersionOffset = 23;
constexpr int kOldestVersion = 7100;
constexpr int kFirstWithLongOffsets = 7500;

[[noreturn]] void cut_short(std::string_view where) {
    throw FileFault{fmt::format("the FBX is cut short or damaged: {}", where)};
}

void require_depth(int depth) {
    if (depth > kMostJsonDepth) throw FileFault{fmt::format("nested deeper than the limit of {}", kMostJsonDepth)};
}

template <typename Number>
Number stored(const char* bytes) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

/// Of one number of a binary type; 0 for any other type.
size_t size_of_type(char type) {
    constexpr std::string_view kTypes = "BCYIFLDbcifld";
    constexpr std::string_view kSizes = "1124488114488";
    const size_t known = kTypes.find(type);
    return known == std::string_view::npos ? 0 : static_cast<size_t>(kSizes[known] - '0');
}

double binary_number(char type, const char* bytes) {
    if (type == 'F' || type == 'f') return stored<float>(bytes);
    if (type == 'D' || type == 'd') return stored<double>(bytes);
    if (type == 'I' || type == 'i') return stored<std::int32_t>(bytes);
    if (type == 'L' || type == 'l') return static_cast<double>(stored<std::int64_t>(bytes));
    return type == 'Y' ? stored<std::int16_t>(bytes) : stored<std::uint8_t>(bytes);
}

class BinaryParser {
public:
    BinaryParser(std::string_view bytes, int version)
        : bytes_(bytes), has_long_offsets_(version >= kFirstWithLongOffsets) {}

    /// Up to `end`, or to the empty record that closes a list.
    std::vector<FbxRecord> records(size_t end, int depth) {
        require_depth(depth);
        std::vector<FbxRecord> list;
        while (at_ < end) {
            const size_t record_end = offset();
            const size_t count = offset();
            offset();  // The values' length in bytes.
            FbxRecord record{take(read<std::uint8_t>())};
            if (record_end == 0) break;
            if (record_end > end || record_end < at_) cut_short("a record runs past its end");
            for (size_t i = 0; i < count && at_ <= record_end; ++i) record.values.push_back(value());
            if (at_ > record_end) cut_short("a record runs past its end");
            record.children = records(record_end, depth + 1);
            at_ = record_end;
            list.push_back(std::move(record));
        }
        return list;
    }

private:
    std::string_view take(size_t count) {
        if (count > bytes_.size() - at_) cut_short("it ends within a record");
        at_ += count;
        return bytes_.substr(at_ - count, count);
    }
    template <typename Number>
    Number read() {
        return stored<Number>(take(sizeof(Number)).data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
    }
    size_t offset() { return has_long_offsets_ ? read<std::uint64_t>() : read<std::uint32_t>(); }

    FbxValue value() {
        FbxValue result{.type = read<char>()};
        const size_t size = size_of_type(result.type);
        if (result.type == 'S' || result.type == 'R') {
            result.bytes = take(read<std::uint32_t>());
        } else if (size == 0) {
            cut_short("a value is of no known type");
        } else if (result.type >= 'a') {
            result.count = read<std::uint32_t>();
            result.is_deflated = read<std::uint32_t>() != 0;
            result.bytes = take(read<std::uint32_t>());
        } else {
            const char* bytes = &take(size).front();
            result.number = binary_number(result.type, bytes);
            if (result.type == 'L') result.id = stored<std::int64_t>(bytes);
            if (result.type == 'I') result.id = stored<std::int32_t>(bytes);
        }
        return result;
    }

    std::string_view bytes_;
    bool has_long_offsets_;
    size_t at_ = kVersionOffset + sizeof(std::uint32_t);
};

class AsciiParser {
public:
    explicit AsciiParser(std::string_view text) : rest_(text) {}

    /// Up to the brace that closes the list, or at the top to the end of the text.
    std::vector<FbxRecord> records(int depth) {
        require_depth(depth);
        std::vector<FbxRecord> list;
        for (skip_blanks(); !rest_.empty(); skip_blanks()) {
            const char next = rest_.front();
            if (next == '}' && depth > 0) {
                rest_.remove_prefix(1);
                return list;
            }
            const size_t word = rest_.find_first_of(" \t\r\n,:{}\";");
            if (word != 0 && word != std::string_view::npos && rest_[word] == ':') {
                list.push_back({rest_.substr(0, word)});
                rest_.remove_prefix(word + 1);
            } else if (list.empty() || next == '}' || next == ':') {
                cut_short(fmt::format("\"{}\" belongs to no record",
                                      rest_.substr(0, std::min<size_t>(rest_.find('\n'), 40))));
            } else if (next == '{') {
                rest_.remove_prefix(1);
                list.back().children = records(depth + 1);
            } else {
                list.back().values.push_back(value(std::min(word, rest_.size())));
            }
        }
        if (depth > 0) cut_short("it ends within a record");
        return list;
    }

private:
    void skip_blanks() {
        for (;;) {
            rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n,"), rest_.size()));
            if (!rest_.starts_with(';')) return;
            rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        }
    }

    /// What comes before the mark, which is passed.
    std::string_view until(char mark) {
        const size_t end = rest_.find(mark);
        if (end == std::string_view::npos) cut_short("it ends within a record");
        const std::string_view before = rest_.substr(0, end);
        rest_.remove_prefix(end + 1);
        return before;
    }

    FbxValue value(size_t length) {
        if (rest_.starts_with('"')) {
            rest_.remove_prefix(1);
            return {.type = 'S', .bytes = until('"')};
        }
        FbxValue result{.bytes = rest_.substr(0, length)};
        rest_.remove_prefix(length);
        if (result.bytes.starts_with('*')) {
            std::from_chars(result.bytes.begin() + 1, result.bytes.end(), result.count);
            const std::string_view block = until('}');
            const size_t label = block.find(':');
            return {.type = '*',
                    .bytes = label == std::string_view::npos ? "" : block.substr(label + 1),
                    .count = result.count};
        }
        std::from_chars(result.bytes.begin(), result.bytes.end(), result.id);
        result.number = parse_number(result.bytes).value_or(NAN);
        return result;
    }

    std::string_view rest_;
};

std::vector<double> ascii_numbers(std::string_view text) {
    std::vector<double> numbers;
    while (!trim(text).empty()) {
        const size_t comma = std::min(text.find(','), text.size());
        numbers.push_back(parse_number(text.substr(0, comma)).value_or(NAN));
        text.remove_prefix(std::min(comma + 1, text.size()));
    }
    return numbers;
}

std::vector<double> binary_numbers(const FbxValue& array) {
    constexpr size_t kMostDeflation = 1032;  // The format's own limit.
    const size_t size = size_of_type(array.type);
    std::string_view bytes = array.bytes;
    std::string inflated;
    if (array.is_deflated && array.count * size <= kMostDeflation * bytes.size()) {
        inflated.resize(array.count * size);
        auto length = static_cast<uLongf>(inflated.size());
        const int status = uncompress(reinterpret_cast<Bytef*>(inflated.data()), &length,
                                      reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()));
        bytes = std::string_view(inflated).substr(0, status == Z_OK ? length : 0);
    }
    std::vector<double> numbers;
    for (size_t at = 0; at + size <= bytes.size(); at += size) numbers.push_back(binary_number(array.type, &bytes[at]));
    return numbers;
}

int version_of(std::string_view bytes, bool is_binary) {
    if (is_binary) {
        if (bytes.size() < kVersionOffset + sizeof(std::int32_t)) cut_short("it ends within its header");
        return stored<std::int32_t>(&bytes[kVersionOffset]);
    }
    constexpr size_t kHeadBytes = 4096;
    constexpr std::string_view kLabel = "FBXVersion:";
    const size_t label = bytes.substr(0, kHeadBytes).find(kLabel);
    if (label == std::string_view::npos) throw FileFault{"not an FBX file, or cut short: it has no FBX header"};
    const std::string_view rest = trim(bytes.substr(label + kLabel.size(), 16));
    int version = 0;
    std::from_chars(rest.begin(), rest.end(), version);
    if (version < 1000) cut_short("its header has no version");
    return version;
}

}  // namespace

const FbxRecord& FbxRecord::operator[](std::string_view child) const {
    static const FbxRecord none;
    const auto found = std::ranges::find(children, child, &FbxRecord::name);
    return found == children.end() ? none : *found;
}

std::vector<double> FbxRecord::numbers() const {
    std::vector<double> numbers;
    if (values.empty() || (values[0].type != '*' && values[0].type < 'a')) {
        std::ranges::transform(values, std::back_inserter(numbers), &FbxValue::number);
        return numbers;
    }
    numbers = values[0].type == '*' ? ascii_numbers(values[0].bytes) : binary_numbers(values[0]);
    if (numbers.size() != values[0].count)
        cut_short(fmt::format("{} says {} numbers and holds {}", name, values[0].count, numbers.size()));
    return numbers;
}

FbxFile::FbxFile(const Path& file) : bytes_(read_bytes(file, kMostClipBytes)) {
    const bool is_binary = bytes_.starts_with(kBinaryMagic);
    if (!is_binary) bytes_ = decode_text(std::move(bytes_));
    version_ = version_of(bytes_, is_binary);
    if (version_ < kOldestVersion) {
        throw FileFault{
            fmt::format("FBX {}.{} (version {}) is too old to read. Export it again as FBX 2011 (7.1) or later, or as "
                        "glTF; Autodesk's FBX Converter upgrades a file whose source is lost",
                        version_ / 1000, version_ % 1000 / 100, version_)};
    }
    top_.children =
        is_binary ? BinaryParser(bytes_, version_).records(bytes_.size(), 0) : AsciiParser(bytes_).records(0);
    if (top_["Connections"].children.empty() && (!top_["Connections"] || !top_["Objects"].children.empty()))
        cut_short("it ends before its connections do");
}

}  // namespace framewise
