#include "extract/table/attack_table.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/text.h"
#include "extract/table/json_tree.h"
#include "extract/table/text_tables.h"
#include "extract/table/workbook/workbook.h"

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
    if (heading.find('%') != std::string_view::npos) return "";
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

    void add(const std::string& attribute, std::string_view text) {
        if (!cells_.emplace(attribute, text).second) fail(attribute + " is given twice");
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

    [[noreturn]] void fail(const std::string& cause) const {
        throw Error(file_.generic_string(), place_ + ": " + cause);
    }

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

/// Gathers the attacks, and what there is to say of how they were read.
class AttackReader {
public:
    AttackReader(const Path& file, std::vector<std::string>& warnings) : file_(file), warnings_(warnings) {}

    void read_json(const std::string& text) {
        const JsonTree tree(
            text, file_, [](const std::string& key) { return attribute_named(key) == "hitHaltTime"; }, "attack");
        if (tree.kind(JsonTree::kRoot) != JsonTree::Kind::Object) read_list(tree, JsonTree::kRoot);
        if (tree.kind(JsonTree::kRoot) == JsonTree::Kind::Object) {
            for (const JsonTree::Node list : tree.children(JsonTree::kRoot)) {
                if (!same_ignoring_case(trim(tree.key(list)), "note")) read_list(tree, list);
            }
        }
        if (!attacks_.empty() && !has_defense_halt_) refuse_without_defense_halt("no attack has");
    }

    /// `tables_of` finds the tables of a kind in the file.
    void read_tables(const std::function<TextTables(const TableKind&)>& tables_of) {
        const auto is_heading = [](const std::vector<std::string>& cells) {
            return cells.size() > 1 && std::ranges::count(cells, "hitHaltTime", attribute_named) > 0;
        };
        const auto is_column = [](const std::string& cell) { return !attribute_named(cell).empty(); };
        const TextTables tables = tables_of({"attack", is_heading, is_column});
        if (tables.tables.empty())
            throw Error(file_.generic_string(),
                        "not a table of attacks: no heading row has a hitHaltTime (or time) column");
        warnings_.insert(warnings_.end(), tables.warnings.begin(), tables.warnings.end());
        for (const TextTable& table : tables.tables) within(table.place, [&] { read_table(table); });
    }

    std::vector<Attack> finish() {
        if (attacks_.empty()) throw Error(file_.generic_string(), "it lists no attacks");
        if (inherited_ > 0) {
            warnings_.push_back(
                fmt::format("a blank character or ability is taken for the one above, as merged cells are saved ({})",
                            counted(inherited_, "attack")));
        }
        if (!ignored_.empty())
            warnings_.push_back("these columns are not used: " + some_of({ignored_.begin(), ignored_.end()}));
        return std::move(attacks_);
    }

private:
    /// It adds four ticks, so a column under a name that we do not know must not pass for "false".
    [[noreturn]] void refuse_without_defense_halt(const std::string& subject) const {
        throw Error(file_.generic_string(),
                    subject + " canBeDefenseHalt (or defense_halt); add it, as false where it does not apply");
    }

    const std::string& attribute_of(const std::string& heading) {
        const auto [known, is_new] = attributes_.try_emplace(heading);
        if (is_new) known->second = attribute_named(heading);
        return known->second;
    }

    /// "Hit" names an attack only where nothing else does: beside a name, it counts the attack's hits.
    std::vector<std::string> attributes_of(const std::vector<std::string>& headings) {
        std::vector<std::string> all;
        for (const std::string& heading : headings) all.push_back(attribute_of(heading));
        for (size_t i = 0; i < all.size(); ++i) {
            if (all[i] == "name" && has_word(headings[i], {"hit"}) && std::ranges::count(all, "name") > 1) all[i] = "";
            if (all[i].empty() && !headings[i].empty()) ignored_.insert(headings[i]);
        }
        return all;
    }

    void read_list(const JsonTree& tree, JsonTree::Node list) {
        const std::string key(trim(tree.key(list)));
        const std::string pointer = list == JsonTree::kRoot ? "" : "/" + key;
        const bool is_empty = tree.kind(list) == JsonTree::Kind::Cells && tree.text(list).empty();
        if (tree.kind(list) != JsonTree::Kind::List && !is_empty)
            throw Error(file_.generic_string(), pointer + (pointer.empty() ? "" : ": ") + "expected a list of attacks");
        size_t index = 0;
        for (const JsonTree::Node entry : tree.children(list)) {
            Record record(file_, fmt::format("{}/{}", pointer, index++));
            if (tree.kind(entry) != JsonTree::Kind::Object) record.fail("expected an object");
            std::vector<JsonTree::Node> members = tree.children(entry);
            std::erase_if(members, [&](JsonTree::Node member) {
                return tree.kind(member) == JsonTree::Kind::Null || same_ignoring_case(tree.key(member), "note");
            });
            std::vector<std::string> keys;
            for (const JsonTree::Node member : members) keys.push_back(tree.key(member));
            const std::vector<std::string> attributes = attributes_of(keys);
            for (size_t i = 0; i < members.size(); ++i) {
                if (attributes[i].empty()) continue;
                // The list [1, 5] must not be read as one and a half.
                if (tree.kind(members[i]) >= JsonTree::Kind::Cells && attributes[i] != "hitHaltTimeScale")
                    record.fail(attributes[i] + ": expected one value");
                record.add(attributes[i], tree.text(members[i]));
            }
            if (!record.has("character") && key != "attacks") record.add("character", key);
            has_defense_halt_ = has_defense_halt_ || record.has("canBeDefenseHalt");
            attacks_.push_back(record.attack());
        }
    }

    void read_table(const TextTable& table) {
        const std::vector<std::string> attributes = attributes_of(table.heading);
        for (const TableRow& row : table.rows) {
            Record record(file_, fmt::format("row {}", row.number));
            for (size_t i = 0; i < attributes.size(); ++i) {
                if (!attributes[i].empty()) record.add(attributes[i], row.cells[i]);
            }
            Attack attack = record.attack();
            if (!record.has("canBeDefenseHalt"))
                refuse_without_defense_halt(fmt::format("the heading over row {} has no", row.number));
            if (&row != table.rows.data() && (&row - 1)->section == row.section) inherit(attacks_.back(), attack);
            attacks_.push_back(std::move(attack));
        }
    }

    void inherit(const Attack& above, Attack& attack) {
        const bool takes_character = attack.character.empty() && !above.character.empty();
        if (takes_character) attack.character = above.character;
        const bool takes_ability =
            attack.ability.empty() && !above.ability.empty() && attack.character == above.character;
        if (takes_ability) attack.ability = above.ability;
        inherited_ += size_t{takes_character || takes_ability};
    }

    const Path& file_;
    std::vector<std::string>& warnings_;
    std::vector<Attack> attacks_;
    std::map<std::string, std::string> attributes_;  ///< By heading.
    std::set<std::string> ignored_;
    size_t inherited_ = 0;
    bool has_defense_halt_ = false;
};

}  // namespace

std::vector<Attack> read_attack_table(const Path& file, const std::string& encoding,
                                      std::vector<std::string>& warnings) {
    AttackReader reader(file, warnings);
    if (is_a_workbook(file)) {
        reader.read_tables([&](const TableKind& kind) { return read_workbook_tables(file, kind); });
    } else if (const std::string text = read_table_text(file, encoding, warnings); is_json_table(text, file)) {
        reader.read_json(text);
    } else {
        reader.read_tables([&](const TableKind& kind) { return read_text_tables(text, file, kind); });
    }
    return reader.finish();
}

std::vector<Attack> read_attack_table(const Path& file) {
    std::vector<std::string> warnings;
    return read_attack_table(file, "", warnings);
}

Attack read_attack(const JsonView& object) {
    std::vector<std::string> known;
    for (const auto& [name, others] : attributes()) known.push_back(name);
    Record record(object.file(), object.pointer());
    for (const JsonView& member : object.members()) {
        const std::string attribute = attribute_named(member.key());
        if (attribute.empty()) object.fail(unknown_name("key", member.key(), known));
        if (!member.raw().is_null())
            record.add(attribute, member.is_text() ? std::string(trim(member.text())) : member.raw().dump());
    }
    return record.attack();
}

}  // namespace framewise
