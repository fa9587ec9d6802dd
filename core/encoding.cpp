#include "core/encoding.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <numeric>

#include <fmt/core.h>
#include <iconv.h>
#include <uchardet.h>

#include "core/error.h"
#include "core/text.h"

namespace framewise {
namespace {

constexpr const char* kUtf8 = "UTF-8";
constexpr const char* kWestern = "WINDOWS-1252";

bool is_ascii(std::string_view bytes) {
    return (std::accumulate(bytes.begin(), bytes.end(), char{0}, std::bit_or<char>{}) & 0x80) == 0;
}

/// Files that go by these names are in Windows' wider forms. iconv's own Shift_JIS would turn a range's ~ into ‾.
std::string iconv_name(const std::string& label) {
    static const std::map<std::string, std::string> wider{{"shiftjis", "CP932"}, {"sjis", "CP932"},
                                                          {"euckr", "CP949"},    {"gb2312", "GBK"},
                                                          {"latin1", kWestern},  {"iso88591", kWestern}};
    const auto found = wider.find(join(words_of(label), ""));
    return found == wider.end() ? label : found->second;
}

struct Converted {
    bool is_known = true;  ///< The encoding is.
    bool is_whole = true;
    std::string text{};
};

enum class BadBytes { Stop, Replace };

Converted convert(std::string_view bytes, const std::string& encoding, BadBytes bad_bytes) {
    iconv_t opened = iconv_open(kUtf8, iconv_name(encoding).c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return {false, false};
    const std::unique_ptr<void, decltype(&iconv_close)> closer(opened, iconv_close);
    Converted result;
    result.text.reserve(bytes.size());
    std::array<char, 16384> block{};
    size_t left = bytes.size();
    char* from = const_cast<char*>(bytes.begin());  // iconv only reads it.
    while (left > 0) {
        char* to = block.data();
        size_t room = block.size();
        const bool is_bad = iconv(opened, &from, &left, &to, &room) == SIZE_MAX && errno != E2BIG;
        result.text.append(block.data(), to);
        if (!is_bad) continue;
        result.is_whole = false;
        if (bad_bytes == BadBytes::Stop) break;
        const size_t unit = std::min<size_t>(encoding.starts_with("UTF-16") ? 2 : 1, left);
        result.text += "\uFFFD";
        from += unit;
        left -= unit;
    }
    return result;
}

bool is_utf8(std::string_view bytes) {
    return is_ascii(bytes) || convert(bytes, kUtf8, BadBytes::Stop).is_whole;
}

/// Empty if there is no byte order mark.
std::string marked_encoding(std::string_view bytes) {
    using namespace std::string_view_literals;
    for (const auto& [mark, name] : {std::pair{"\xEF\xBB\xBF"sv, kUtf8},
                                     {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                     {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                     {"\xFF\xFE"sv, "UTF-16LE"},
                                     {"\xFE\xFF"sv, "UTF-16BE"}}) {
        if (bytes.starts_with(mark)) return name;
    }
    return "";
}

/// Empty unless it is Unicode. uchardet takes UTF-16 with no mark for ASCII, but its every other byte is zero.
std::string unmarked_encoding(std::string_view bytes) {
    if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0) &&
        (bytes[1] == 0) == (bytes[3] == 0))
        return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
    return is_utf8(bytes) ? kUtf8 : "";
}

/// The first lines that are not ASCII, which are all that tells one encoding from another.
std::string sample_of(std::string_view bytes) {
    constexpr size_t kSampleBytes = 65'536;  // Far more than uchardet needs, and read in milliseconds.
    std::string sample;
    while (!bytes.empty() && sample.size() < kSampleBytes) {
        const std::string_view line = bytes.substr(0, std::min(bytes.find('\n'), kSampleBytes - 1) + 1);
        if (!is_ascii(line)) sample += line;
        bytes.remove_prefix(line.size());
    }
    return sample;
}

/// Read as Windows-1252, is this a word with an accent or a typographer's mark? Other scripts come out as runs of
/// accented letters, and as signs that no word holds.
bool is_a_western_word(const std::string& word) {
    constexpr std::string_view kMarks =  // € „ … ‘ ’ “ ” • – — ™, a hard space, ¡ £ © ª « ® ° ± ² ´ · º » ½ ¿ × ÷
        "\x80\x84\x85\x91\x92\x93\x94\x95\x96\x97\x99\xA0\xA1\xA3\xA9\xAA\xAB\xAE\xB0\xB1\xB2\xB4\xB7\xBA\xBB\xBD\xBF"
        "\xD7\xF7";
    constexpr std::string_view kLowLetters = "\x8A\x8C\x9A\x9C";  // Š Œ š œ
    size_t run = 0;
    size_t longest_run = 0;
    for (const char c : word) {
        const auto byte = static_cast<unsigned char>(c);
        run = byte < 0x80 ? 0 : run + 1;
        longest_run = std::max(longest_run, run);
        if (run > 0 && byte < 0xC0 && kMarks.find(c) == std::string_view::npos &&
            kLowLetters.find(c) == std::string_view::npos)
            return false;
    }
    // Two come together in "Ação" and "Größe", and also in "中HP".
    const bool has_small_letters = std::ranges::any_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
    return longest_run == 1 || (longest_run == 2 && has_small_letters && word.size() > 3);
}

bool looks_western(const std::string& sample) {
    std::vector<std::string> words = split(sample, " \t\r\n,;\"");
    std::erase_if(words, is_ascii);
    return 3 * static_cast<size_t>(std::ranges::count_if(words, is_a_western_word)) >= 2 * words.size();
}

/// Empty if it cannot be told. On a few names uchardet is right when it says one of the encodings below, but it takes
/// Chinese for Greek, Arabic or Windows-1252, and French for Windows-1250. So no other answer of its is believed.
std::string legacy_encoding(std::string_view bytes) {
    const std::string sample = sample_of(bytes);
    if (looks_western(sample)) return kWestern;
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
    uchardet_data_end(detector.get());
    const std::string name = uchardet_get_charset(detector.get());
    constexpr std::array kBelieved{"GB18030", "BIG5", "SHIFT_JIS", "EUC-JP", "UHC", "EUC-KR", "WINDOWS-1251"};
    return std::ranges::count(kBelieved, name) > 0 ? name : "";
}

/// With no byte order mark, and LF for CR LF, for CR, and for the CR CR LF of a file that was converted twice.
std::string with_plain_lines(std::string text) {
    while (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    size_t kept = std::min(text.find('\r'), text.size());
    for (size_t at = kept; at < text.size(); ++at) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
        } else if (text[at + 1] != '\n' && (text[at + 1] != '\r' || text[at + 2] != '\n')) {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
    return text;
}

std::string best_reading(std::string_view bytes) {
    const std::string encoding = legacy_encoding(bytes);
    return convert(bytes, encoding.empty() ? kWestern : encoding, BadBytes::Replace).text;
}

}  // namespace

std::string as_utf8(std::string bytes) {
    return is_utf8(bytes) ? std::move(bytes) : best_reading(bytes);
}

std::string decode_text(std::string bytes) {
    std::string encoding = marked_encoding(bytes);
    if (encoding == kUtf8) return with_plain_lines(as_utf8(std::move(bytes.erase(0, 3))));
    if (encoding.empty()) encoding = unmarked_encoding(bytes);
    if (encoding == kUtf8) return with_plain_lines(std::move(bytes));
    return with_plain_lines(encoding.empty() ? best_reading(bytes) : convert(bytes, encoding, BadBytes::Replace).text);
}

std::string decode_table(std::string bytes, const std::string& encoding, const Path& file,
                         std::vector<std::string>& warnings) {
    constexpr const char* kAdvice =
        "save it as UTF-8, or give --encoding, such as gbk, shift_jis, big5, euc-kr or windows-1252";
    // After a slash, iconv would take orders to drop what it cannot read.
    if (!encoding.empty() && (encoding.find('/') != std::string::npos || !convert("", encoding, {}).is_known))
        throw Error("--encoding", fmt::format("unknown encoding \"{}\"; iconv --list names them", encoding));
    std::string used = marked_encoding(bytes);
    if (used.empty() && !encoding.empty()) {
        used = encoding;
        if (join(words_of(used), "") != "utf8" && !is_ascii(bytes) && is_utf8(bytes))
            warnings.push_back(fmt::format("it looks like UTF-8, and was read as {}, as --encoding says", used));
    }
    if (used.empty()) {
        used = unmarked_encoding(bytes);
        if (used == kUtf8) return with_plain_lines(std::move(bytes));
    }
    if (used.empty()) {
        used = legacy_encoding(bytes);
        if (used.empty())
            throw Error(file.generic_string(),
                        fmt::format("it is not UTF-8, and its encoding cannot be told; {}", kAdvice));
        warnings.push_back(fmt::format("it is not UTF-8, and was read as {}; if names look wrong, {}", used, kAdvice));
    }
    if (used == kUtf8 && is_ascii(std::string_view(bytes).substr(bytes.starts_with('\xEF') ? 3 : 0)))
        return with_plain_lines(std::move(bytes));
    Converted converted = convert(bytes, used, BadBytes::Stop);
    if (!converted.is_whole) {
        throw Error(file.generic_string(), fmt::format("line {} is cut short, or is not {}; {}",
                                                       std::ranges::count(converted.text, '\n') + 1, used, kAdvice));
    }
    return with_plain_lines(std::move(converted.text));
}

}  // namespace framewise
