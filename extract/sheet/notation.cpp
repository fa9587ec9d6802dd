#include "extract/sheet/notation.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.h"

namespace framewise {
namespace {

constexpr size_t kMostDigits = 6;
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kMarks = " ~-+*,;/|([{)]}?";

bool is_digit_at(std::string_view text, size_t at) {
    return at < text.size() && kDigits.find(text[at]) != std::string_view::npos;
}

/// Typographers' and East Asian marks as the plain ones that they stand for.
std::string with_plain_marks(std::string_view written) {
    std::string text = with_plain_digits(one_line(written));
    for (const auto& [mark, plain] : std::initializer_list<std::pair<const char*, const char*>>{{"−", "-"},
                                                                                                {"–", "-"},
                                                                                                {"—", "-"},
                                                                                                {"～", "~"},
                                                                                                {"〜", "~"},
                                                                                                {"…", "~"},
                                                                                                {"...", "~"},
                                                                                                {"×", "x"},
                                                                                                {"（", "("},
                                                                                                {"）", ")"},
                                                                                                {"±0", "+0"},
                                                                                                {"\u00A0", " "},
                                                                                                {"\u202F", " "}})
        text = with_replaced(std::move(text), mark, plain);
    return text;
}

class NotationReader {
public:
    explicit NotationReader(std::string text) : text_(std::move(text)) {}

    /// Empty if a figure is too long to be one of ticks.
    std::vector<Term> read() {
        while (at_ < text_.size()) {
            const bool is_signed =
                (text_[at_] == '-' || text_[at_] == '+') && is_digit_at(text_, at_ + 1) && !joins_two();
            if (is_signed || is_digit_at(text_, at_)) {
                if (!read_figure()) return {};
            } else if (kMarks.find(text_[at_]) != std::string_view::npos) {
                read_mark(text_[at_++]);
            } else {
                read_word();
            }
        }
        if (!terms_.empty() && (is_in_a_range_ || (next_ && !has_closed_))) terms_.back().is_open = true;
        return terms_;
    }

private:
    [[nodiscard]] bool has_figure() const {
        return !terms_.empty() && terms_.back().value && !next_ && !is_in_a_range_;
    }
    /// The sign in `3-6` and `21+12`, and not that in `KD +40` or `-2 -3`.
    [[nodiscard]] bool joins_two() const { return has_figure() && text_[at_ - 1] != ' '; }

    Term& open_term() {
        if (terms_.empty() || next_)
            terms_.push_back({terms_.empty() && next_ != Joint::Aside ? Joint::First : next_.value_or(Joint::First)});
        next_.reset();
        has_closed_ = is_in_a_range_ = false;
        return terms_.back();
    }

    bool read_figure() {
        const size_t digits = at_ + (is_digit_at(text_, at_) ? 0 : 1);
        size_t end = std::min(text_.find_first_not_of(kDigits, digits), text_.size());
        if (end - digits > kMostDigits) return false;
        if (is_digit_at(text_, end + 1) && text_[end] == '.')
            end = std::min(text_.find_first_not_of(kDigits, end + 1), text_.size());
        const double value = parse_number(std::string_view(text_).substr(at_, end - at_)).value_or(0) + 0.0;
        at_ = end;
        if (std::exchange(is_in_a_range_, false) && !terms_.back().to) {
            terms_.back().to = value;
            next_.reset();
            return true;
        }
        if (!next_ && !terms_.empty() && terms_.back().value) next_ = Joint::Then;
        open_term().value = value;
        return true;
    }

    void read_mark(char mark) {
        if (mark == ' ') return;
        if (mark == '~' || mark == '-') {
            if (!terms_.empty() && terms_.back().value && !next_) {
                is_in_a_range_ = true;
            } else if (mark == '~' || text_.find_first_not_of("- ") != std::string::npos) {
                open_term().is_unsure = true;  // "About 20", or a sign that has come away from its figure.
            }
        } else if (mark == '?') {
            (terms_.empty() ? open_term() : terms_.back()).is_unsure = true;
        } else if (std::string_view("([{").find(mark) != std::string_view::npos) {
            next_ = Joint::Aside;
        } else {
            if (std::exchange(is_in_a_range_, false)) terms_.back().is_open = true;
            has_closed_ = std::string_view(")]}").find(mark) != std::string_view::npos;
            // What a cell begins with a comma follows a hit that it leaves out.
            if (terms_.empty() && mark != '+') open_term();
            if (next_ == Joint::Aside) return;
            next_ = Joint::Then;
            if (mark == '+') next_ = Joint::Plus;
            if (mark == '/' || mark == '|') next_ = Joint::Or;
        }
    }

    void read_word() {
        const size_t end =
            std::min({text_.find_first_of(kMarks, at_), text_.find_first_of(kDigits, at_), text_.size()});
        const std::string word = text_.substr(at_, end - at_);
        const std::string plain = lower(word);
        at_ = end;
        if (plain == "x" && has_figure()) {
            next_ = Joint::Times;
            return;
        }
        // Tekken's "impact" and "recovery", and the unit, add nothing.
        if ((plain == "i" || plain == "r") && is_digit_at(text_, end)) return;
        const bool is_unit = plain == "f" || plain == "fr" || plain == "frame" || plain == "frames" ||
                             plain == "tick" || plain == "ticks";
        if (is_unit && has_figure()) return;
        if (plain == "to" && has_figure()) return read_mark('~');
        // In `33(1)notes` and `i3~ air`, the word is still about the term before.
        Term& term = has_closed_ || is_in_a_range_ ? terms_.back() : open_term();
        term.words += (term.words.empty() ? "" : " ") + word;
    }

    std::string text_;
    size_t at_ = 0;
    std::vector<Term> terms_;
    std::optional<Joint> next_;  ///< Set once a mark has ended the last term.
    bool is_in_a_range_ = false;
    bool has_closed_ = false;  ///< The last mark was a closing bracket, which promises nothing more.
};

}  // namespace

SheetCell read_notation(std::string_view text) {
    SheetCell cell{std::string(trim(text))};
    // A spreadsheet's guard before a sign, which is not part of what it shows.
    if (cell.text.starts_with("'+") || cell.text.starts_with("'-")) cell.text.erase(0, 1);
    if (cell.text.size() > kLongestNotation) return cell;
    std::string plain(trim(with_plain_marks(cell.text)));
    if (same_ignoring_case(plain, "n/a")) return cell;
    if (same_ignoring_case(plain, "even")) plain = "0";
    if (const auto scientific = parse_number(plain);
        scientific && lower(plain).find('e') != std::string::npos && std::abs(*scientific) < 1e6)
        plain = number_text(*scientific, 6);
    // "4,00" is a whole number with a decimal comma: no hit lasts no time.
    if (const size_t comma = plain.find_last_not_of('0');
        comma > 0 && comma != std::string::npos && plain[comma] == ',' && plain.size() - comma > 1 &&
        plain.size() - comma < 4 && parse_number(plain.substr(0, comma)))
        plain.erase(comma);
    cell.terms = NotationReader(plain).read();
    if (cell.terms.size() == 1 && cell.terms[0].value &&
        cell.terms[0] == Term{Joint::First, std::round(*cell.terms[0].value)})
        cell.number = static_cast<int>(*cell.terms[0].value);
    return cell;
}

}  // namespace framewise
