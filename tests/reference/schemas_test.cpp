// The published schemas against the keys' declarations, the manual's examples and the files that we ship.
#include "pipeline/schemas.h"

#include <algorithm>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

Path schema_file(const std::string& name) {
    return source_file("docs/schemas/" + name + ".schema.json");
}

Finished validate(const std::string& schema, const std::vector<Json>& documents) {
    const Scratch scratch;
    std::vector<std::string> words{"/usr/bin/python3", "-m", "jsonschema"};
    for (const Json& document : documents)
        words.insert(words.end(), {"-i", scratch.write(std::to_string(words.size()), document.dump()).string()});
    words.push_back(schema_file(schema).string());
    return run_program(words);
}

/// The first schema that has all its keys. Empty if there is none.
std::string schema_for(const Json& example) {
    for (const char* name : {"table", "project", "spec", "profile", "investigations", "combat"}) {
        const Json known = JsonView::read(schema_file(name)).raw().at("properties");
        const auto members = example.items();
        if (std::all_of(members.begin(), members.end(),
                        [&](const auto& member) { return known.contains(member.key()); }))
            return name;
    }
    return "";
}

using Examples = std::map<std::string, std::vector<Json>>;

/// A JSON block must be of a format that has a schema, or of the engine's protocol. Code in a line counts if it is.
void add_examples(const Path& page, Examples& examples) {
    for (std::string code : split(read_bytes(page, kMebibyte), "`")) {
        const bool is_block = code.starts_with("json\n");
        if (is_block) code.erase(0, code.find('\n') + 1);
        if (is_block && code.starts_with('"')) code = "{" + code + "}";
        const Json example = Json::parse(code, nullptr, false, true);
        const std::string schema = example.is_object() && !example.empty() ? schema_for(example) : "";
        if (!schema.empty()) examples[schema].push_back(example);
        EXPECT_TRUE(!is_block || !schema.empty() || example.contains("trials") || example.contains("traces"))
            << page << code;
    }
}

TEST(Schemas, AreThoseOfTheDeclaredKeys) {
    const std::map<std::string, std::string> made = schema_files();
    EXPECT_EQ(find_files(source_file("docs/schemas"), {".json"}).size(), made.size());
    for (const auto& [name, text] : made) {
        EXPECT_TRUE(read_bytes(source_file("docs/schemas/" + name), kMebibyte) == text)
            << name << " is out of date. Run: cmake --build build --target schemas";
    }
}

TEST(Schemas, AcceptTheProfilesThatWeShip) {
    std::vector<Json> profiles{JsonView::read(source_file("samples/platformer/hopper.json")).raw()};
    for (const Path& file : find_files(source_file("profiles"), {".json"}, source_file("profiles/presets")))
        profiles.push_back(JsonView::read(file).raw());
    ASSERT_GE(profiles.size(), 3);
    profiles.push_back(
        Json::parse(R"({"extends": "basic", "fields": {"gravity": null}, "actions": {"run": {"needs": "run"}}})"));
    const Finished finished = validate("profile", profiles);
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_EQ(validate("profile", {Json::parse(R"({"fields": {"a": {"figure": "sped"}}})")}).status, 1);
}

TEST(Schemas, AcceptATableThatWasRecordedFromAnEngine) {
    Json table = Json::parse(R"({"rate": 60, "bodies": {"Hero": {"rollDistance": {"value": 3, "source": "engine"}}}})");
    table["profile"] = JsonView::read(source_file("samples/platformer/hopper.json")).raw();
    const Finished finished = validate("table", {table, Json::parse(R"({"profile": "basic"})")});
    EXPECT_EQ(finished.status, 0) << finished.err;
    table["profile"]["feilds"] = Json::object();
    EXPECT_EQ(validate("table", {table}).status, 1);
}

TEST(Schemas, AcceptEveryExampleInTheManual) {
    Examples examples;
    add_examples(source_file("README.md"), examples);
    for (const Path& page : find_files(source_file("docs"), {".md"})) add_examples(page, examples);
    for (const char* schema : {"table", "project", "spec"}) EXPECT_GE(examples[schema].size(), 2) << schema;
    for (const auto& [schema, documents] : examples) {
        const Finished finished = validate(schema, documents);
        EXPECT_EQ(finished.status, 0) << schema << ": " << finished.err;
    }
}

TEST(Schemas, AcceptTheShortFormsThatAreReadAndNoNonsense) {
    const Json project = Json::parse(R"({"clips": {"path": "a", "scale": 2}, "recordings": "takes", "sheets": "a.csv",
        "readings": {"field": "dashStamina", "value": 1}, "typescript": {"referenceImports": "import a from 'a';"}})");
    EXPECT_EQ(validate("project", {project}).status, 0);
    EXPECT_EQ(validate("project", {Json::parse(R"({"clips": [{"scale": 2}]})")}).status, 1);
    EXPECT_EQ(validate("table", {Json::parse(R"({"stamina": {"dashStamina": 18}})")}).status, 0);
    EXPECT_EQ(validate("table", {Json::parse(R"({"stamina": {"dashStamina": -1}})")}).status, 1);
}

}  // namespace
}  // namespace framewise
