#include "extract/table/attack_table.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/csv.h"
#include "core/error.h"
#include "core/text.h"

namespace framewise {
namespace {

/// Each attribute by the game's name for it, then by its other spellings.
const std::map<std::string, std::vector<std::string_view>>& attributes() {
    static const std::map<std::string, std::vector<std::string_view>> names{
        {"character", {"char"}},
        {"ability", {"talent"}},
        {"name", {"attack", "move", "hit"}},
        {"hitHaltTime", {"time", "halt", "halttime", "haltseconds", "hitlagtime"}},
        {"hitHaltTimeScale", {"scale", "timescale", "hitlagscale"}},
        {"canBeDefenseHalt", {"defensehalt", "defencehalt", "canbedefencehalt"}},
        {"deployable", {"isdeployable"}},
        {"framerate", {"fps"}},
        {"poiseBroken", {}},
        {"at", {"landsat"}},
    };
    return names;
}

/// Empty for a heading that is no attribute.
std::string attribute_named(std::string_view heading) {
    std::vector<std::string> words = words_of(heading);
    if (words.size() > 1 && (words.back() == "s" || words.back() == "seconds")) words.pop_back();  // "Halt time (s)".
    const std::string bare = join(words, "");
    for (const auto& [name, others] : attributes()) {
        if (lower(name) == bare || std::ranges::count(others, bare) > 0) return name;
    }
    return "";
}

/// One attack's cells, by attribute.
class Record {
public:
    Record(Path file, std::string place) : file_(std::move(file)), place_(std::move(place)) {}

    void add(std::string_view heading, const std::string& text) {
        const std::string attribute = attribute_named(heading);
        if (!attribute.empty() && !cells_.emplace(attribute, text).second) fail(attribute + " is given twice");
    }

    [[nodiscard]] bool has(const std::string& attribute) const { return cells_.contains(attribute); }

    [[nodiscard]] Attack attack() const {
        const std::optional<double> halt = number("hitHaltTime", 0, kMostHaltSeconds);
        if (!halt) fail("hitHaltTime is missing");
        constexpr double kLongestStatus = 86'400;
        return {text("character"),
                text("ability"),
                text("name"),
                *halt,
                flag("canBeDefenseHalt").value_or(false),
                flag("deployable").value_or(false),
                number("framerate", 1, kMostGameFps),
                flag("poiseBroken"),
                number("at", -kLongestStatus, kLongestStatus)};
    }

    [[noreturn]] void fail(const std::string& cause) const { throw Error(file_.string(), place_ + ": " + cause); }

private:
    [[nodiscard]] std::string text(const std::string& attribute) const {
        return has(attribute) ? cells_.at(attribute) : "";
    }

    [[nodiscard]] std::optional<double> number(const std::string& attribute, double least, double most) const {
        if (text(attribute).empty()) return std::nullopt;
        const auto [value, fault] = parse_written_number(text(attribute));
        if (!value) fail(attribute + ": " + fault);
        if (*value < least || *value > most)
            fail(fmt::format("{} is {}, outside {} to {}", attribute, *value, least, most));
        return value;
    }

    [[nodiscard]] std::optional<bool> flag(const std::string& attribute) const {
        if (text(attribute).empty()) return std::nullopt;
        const std::optional<bool> value = parse_yes_or_no(text(attribute));
        if (!value)
            fail(fmt::format("{}: expected true or false, found \"{}\"", attribute, text(attribute).substr(0, 60)));
        return value;
    }

    Path file_;
    std::string place_;
    std::map<std::string, std::string> cells_;
};

Record record_of(const JsonView& object) {
    Record record(object.file(), object.pointer());
    for (const JsonView& member : object.members()) {
        if (!member.raw().is_null())
            record.add(member.key(), member.is_text() ? std::string(trim(member.text())) : member.raw().dump());
    }
    return record;
}

std::vector<Record> json_records(const JsonView& json) {
    std::vector<Record> records;
    for (const JsonView& list : json.is_array() ? std::vector{json} : json.members()) {
        for (const JsonView& entry : list.items()) {
            records.push_back(record_of(entry));
            if (!records.back().has("character") && list.key() != "attacks")
                records.back().add("character", list.key());
        }
    }
    return records;
}

std::vector<Record> csv_records(const std::string& text, const Path& file) {
    const CsvTable table = parse_csv(text, file, [](const std::vector<std::string>& cells) {
        return cells.size() > 1 && std::ranges::count(cells, "hitHaltTime", attribute_named) > 0;
    });
    if (table.heading.empty())
        throw Error(file.string(), "not a table of attacks: no heading row has a hitHaltTime (or time) column");
    std::vector<Record> records;
    for (const CsvRow& row : table.rows) {
        Record& record = records.emplace_back(file, fmt::format("row {}", row.number));
        for (size_t i = 0; i < row.cells.size(); ++i) record.add(table.heading[i], row.cells[i]);
    }
    return records;
}

}  // namespace

std::vector<Attack> read_attack_table(const Path& file) {
    const std::string text = decode_text(read_bytes(file, kMostCsvBytes));
    const bool is_json = extension_of(file) == ".json" || trim(text).starts_with('{');
    const std::vector<Record> records = is_json ? json_records(JsonView::parse(text, file)) : csv_records(text, file);
    if (records.empty()) throw Error(file.string(), "it lists no attacks");
    std::vector<Attack> attacks;
    std::ranges::transform(records, std::back_inserter(attacks), &Record::attack);
    // It adds four ticks, so a column under a name that we do not know must not pass for "false".
    if (std::ranges::none_of(records, [](const Record& record) { return record.has("canBeDefenseHalt"); })) {
        throw Error(file.string(),
                    "no attack has canBeDefenseHalt (or defense_halt); add it, as false where it does not apply");
    }
    return attacks;
}

Attack read_attack(const JsonView& object) {
    std::vector<std::string> known;
    for (const auto& [name, others] : attributes()) known.push_back(name);
    for (const JsonView& member : object.members()) {
        if (attribute_named(member.key()).empty()) object.fail(unknown_name("key", member.key(), known));
    }
    return record_of(object).attack();
}

}  // namespace framewise
