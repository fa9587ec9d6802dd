#include "extract/sheet/sheet_rows.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "extract/sheet/headings.h"

namespace framewise {
namespace {

std::string cell_text(const Json& value) {
    if (value.is_string()) return std::string(trim(value.get_ref<const std::string&>()));
    if (value.is_primitive()) return value.is_null() ? "" : value.dump();
    std::vector<std::string> parts;
    for (const Json& part : value) parts.push_back(cell_text(part));
    // A list of figures is one for each hit; a list of sentences is notes.
    return join(parts, std::ranges::all_of(value, [](const Json& part) { return part.is_number(); }) ? ", " : "\n");
}

bool is_triple(const Json& value) {
    return value.is_string() && std::ranges::count(value.get_ref<const std::string&>(), '/') == 2 &&
           parse_number(split(value.get<std::string>() + "/x", "/").front());
}

class RowFinder {
public:
    /// Returns whether the value is itself a move.
    bool search(const Json& value, const std::string& key, const std::string& character) {
        if (value.is_primitive()) return false;
        if (has(value,
                [](const Heading& heading, const Json& cell) {
                    return heading.role == Role::Triple ? is_triple(cell) : heading.is_timing() && is_cell(cell);
                }) ||
            timing_group(value) != nullptr) {
            add(value, key, character);
            return true;
        }
        // A move with no timing at all, such as a taunt, is known by the company that it keeps.
        const bool holds_moves = std::ranges::any_of(value, is_move);
        std::string own = character;
        if (value.is_object() && value.contains("moves"))
            own = cell_text(value.value("character", value.value("name", Json(key))));
        for (const auto& [name, child] : value.items()) {
            const std::string own_key = value.is_object() ? name : "";
            if (is_triple(child) && !own_key.empty()) add({{"frames", child}}, own_key, own);
            if (!search(child, own_key, own) && holds_moves &&
                has(child, [](const Heading& heading, const Json&) { return heading.role == Role::Name; }))
                add(child, own_key, own);
        }
        return false;
    }

    CsvTable finish() {
        for (const auto& [heading, cells] : {std::pair{"id", &keys_}, {"fighter", &characters_}}) {
            if (std::ranges::count(table_.heading, heading) > 0) continue;
            for (size_t i = 0; i < cells->size(); ++i) set(table_.rows[i], heading, (*cells)[i]);
        }
        for (CsvRow& row : table_.rows) row.cells.resize(table_.heading.size());
        return table_;
    }

private:
    static bool is_cell(const Json& value) {
        return value.is_primitive() ||
               (value.is_array() && std::ranges::all_of(value, [](const Json& part) { return part.is_primitive(); }));
    }

    template <typename Test>
    static bool has(const Json& value, const Test& test) {
        if (!value.is_object()) return false;
        for (const auto& [key, cell] : value.items()) {
            if (const std::optional<Heading> heading = heading_named(key); heading && test(*heading, cell)) return true;
        }
        return false;
    }

    /// `"frames": {"startup": 5}`.
    static const Json* timing_group(const Json& value) {
        const Json* group = nullptr;
        has(value, [&](const Heading& heading, const Json& cell) {
            if (heading.role == Role::Triple && is_move(cell)) group = &cell;
            return group != nullptr;
        });
        return group;
    }

    static bool is_move(const Json& value) {
        return has(value, [](const Heading& heading, const Json& cell) {
            return heading.role == Role::Figure && heading.is_timing() && is_cell(cell);
        });
    }

    void set(CsvRow& row, const std::string& heading, std::string text) {
        const auto same = [&](const std::string& known) { return same_ignoring_case(known, heading); };
        const auto place = static_cast<size_t>(std::ranges::find_if(table_.heading, same) - table_.heading.begin());
        if (place == table_.heading.size()) table_.heading.push_back(heading);
        row.cells.resize(table_.heading.size());
        row.cells[place] = std::move(text);
    }

    void add(const Json& move, const std::string& key, const std::string& character) {
        CsvRow& row = table_.rows.emplace_back(CsvRow{table_.rows.size() + 1, {}});
        for (const Json* part : {&move, timing_group(move)}) {
            if (part == nullptr) continue;
            for (const auto& [heading, cell] : part->items()) {
                if (heading_named(heading) && is_cell(cell)) set(row, heading, cell_text(cell));
            }
        }
        // Our own JSON keeps a cell that is not one number beside its null.
        if (const auto cells = move.find("cells"); cells != move.end() && cells->is_object()) {
            for (const auto& [heading, cell] : cells->items()) {
                if (heading_named(heading) && cell.contains("text")) set(row, heading, cell_text(cell["text"]));
            }
        }
        keys_.push_back(key);
        characters_.push_back(character);
    }

    CsvTable table_;
    std::vector<std::string> keys_;
    std::vector<std::string> characters_;
};

}  // namespace

CsvTable rows_of_json(const JsonView& document) {
    // Our own JSON has more after its moves, with a startup in it.
    const bool is_ours = document.find("convention") && document.find("moves");
    RowFinder finder;
    finder.search((is_ours ? document.at("moves") : document).raw(), "", "");
    return finder.finish();
}

}  // namespace framewise
