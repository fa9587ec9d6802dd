#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace framewise {

/// The cells of a row that are not blank, packed into one string: a string for each would take ten times the file.
class TextCells {
public:
    static constexpr size_t kMostColumns = 65'536;

    /// The text must hold no NUL.
    void add(size_t column, std::string_view text) {
        if (text.empty()) return;
        bytes_ += static_cast<char>(column / 256);
        bytes_ += static_cast<char>(column % 256);
        bytes_ += text;
        bytes_ += '\0';
    }

    /// Each with its column, in the order in which they were added.
    [[nodiscard]] std::vector<std::pair<size_t, std::string_view>> entries() const {
        std::vector<std::pair<size_t, std::string_view>> all;
        for (size_t at = 0; at < bytes_.size(); at += kOverhead + all.back().second.size()) all.push_back(entry(at));
        return all;
    }

    [[nodiscard]] std::string_view operator[](size_t column) const {
        for (size_t at = 0; at < bytes_.size();) {
            const auto [place, text] = entry(at);
            if (place == column) return text;
            at += kOverhead + text.size();
        }
        return {};
    }

    [[nodiscard]] bool empty() const { return bytes_.empty(); }
    [[nodiscard]] size_t bytes() const { return bytes_.size(); }
    void clear() { bytes_.clear(); }

private:
    static constexpr size_t kOverhead = 3;  ///< Two bytes of column before the text, and a NUL after it.

    [[nodiscard]] std::pair<size_t, std::string_view> entry(size_t at) const {
        const size_t high = static_cast<unsigned char>(bytes_[at]);
        return {high * 256 + static_cast<unsigned char>(bytes_[at + 1]), &bytes_[at + 2]};
    }

    std::string bytes_;
};

}  // namespace framewise
