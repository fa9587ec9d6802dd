#include "pipeline/dump.h"

#include <nlohmann/json.hpp>

#include "extract/dump/dump_file.h"

namespace framewise {
namespace {

DumpPin read_pin(const KeyedJson& json, const DumpInput& dump, const Profile& profile) {
    DumpPin pin{profile.field_named(json.at("field").text(), json.file().generic_string()), json.at("pointer").text(),
                json.text_or("file", ""), json.text_or("row", "")};
    if (!pin.pointer.starts_with('/')) json.at("pointer").fail("a JSON pointer begins with \"/\"");
    const bool is_shared = pin.field.topic == Topic::Stamina;
    if (const auto body = json.find("body"); body && !is_shared) pin.body = profile.body_named(*body).name;
    if (pin.file.empty() && (is_shared || dump.bodies.empty())) json.fail("\"file\" is missing");
    return pin;
}

}  // namespace

DumpInput read_dump_input(const KeyedJson& json, const Profile& profile) {
    DumpInput dump{json.at("path").path()};
    for (const KeyedJson& entry : json.members("bodies")) dump.bodies[entry.key()] = profile.body_named(entry).name;
    for (const KeyedJson& pin : json.items("pins")) dump.pins.push_back(read_pin(pin, dump, profile));
    return dump;
}

DumpMatch match_dump(const Path& folder, const Path& readings, double tolerance) {
    const JsonView json = JsonView::read(readings);
    json.require_no_repeated_key();
    const DumpFolder dump(folder);
    DumpMatch match;
    std::vector<Path> files;
    for (const JsonView& entry : json.members()) {
        if (entry.raw().is_null() || entry.key() == "format") continue;
        files.push_back(dump.file_named(entry.key(), readings));
        match.readings.push_back({entry.key(), entry.number(), tolerance});
    }
    if (files.empty()) json.fail("it has no readings; write {\"file name\": value} for several characters");
    match.search = search_dump(match.readings, [&](size_t i) { return read_dump_leaves(files[i]); });
    return match;
}

}  // namespace framewise
