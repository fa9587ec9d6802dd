// One declaration gives the reading, the errors, the usual spelling and the JSON Schema.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/json_schema.h"
#include "core/keyed_json.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const schema::Type& garden_type() {
    using namespace schema;
    static const Type type = document({
        {"width", number(1, 100), "In metres.", by_default("10")},
        {"isWalled", boolean(), "Whether it has a wall.", by_default("false")},
        {"soil", choice("soil", {"clay", "sandyLoam"}), "What it is made of.", required()},
        {"gate", tuple("[x, y]", 2, integer_from(0)).with_role("place"), "Where one enters."},
        {"trees",
         one_or_more(either({object({{"kind", text(), "Its species.", required()}}), text()})).at_most(2, "trees"),
         "What grows there."},
    });
    return type;
}

KeyedJson garden(const std::string& text) {
    return {JsonView::parse(text, "a.json"), garden_type()};
}

TEST(Keys, GiveTheirDefaultsAndTakeLooseSpelling) {
    EXPECT_EQ(garden("{}").at("width").number(), 10);
    EXPECT_FALSE(garden("{}").at("isWalled").boolean());
    EXPECT_FALSE(garden("{}").find("width"));
    EXPECT_EQ(garden(R"({"width": null})").at("width").number(), 10);
    const KeyedJson loose = garden(R"({"WIDTH": "2,5", "Soil": " sandyloam", "note": [1], "trees": {"Kind": "oak"}})");
    EXPECT_EQ(loose.at("width").number(), 2.5);
    EXPECT_EQ(loose.at("soil").choice(), 1);
    EXPECT_EQ(loose.items("trees").at(0).at("kind").text(), "oak");
}

TEST(Keys, RefuseWhatIsNotAsDeclaredByFileAndPlace) {
    const auto fault_in = [](const std::string& text) {
        return error_of([&] {
            const KeyedJson json = garden(text);
            (void)json.at("width").number();
            (void)json.items("gate");
            (void)json.items("trees");
            (void)json.at("soil").choice();
        });
    };
    EXPECT_EQ(fault_in(R"({"widht": 1})"), R"(a.json: unknown key "widht"; did you mean "width"?)");
    EXPECT_EQ(fault_in(R"({"width": 101})"), "a.json: /width: expected a number from 1 to 100, found 101");
    EXPECT_EQ(fault_in(R"({"gate": [1]})"), "a.json: /gate: expected [x, y]");
    EXPECT_EQ(fault_in(R"({"trees": ["a", "b", "c"]})"), "a.json: /trees: more than the limit of 2 trees");
    EXPECT_THAT(fault_in(R"({"trees": ["a", {"kinds": "b"}]})"),
                HasSubstr(R"(/trees/1: unknown key "kinds"; did you)"));
    EXPECT_EQ(fault_in("{}"), R"(a.json: "soil" is missing)");
    EXPECT_THAT(fault_in(R"({"soil": "cley"})"), HasSubstr(R"(unknown soil "cley"; did you mean "clay"?)"));
}

TEST(Keys, CannotBeReadUnlessDeclared) {
    EXPECT_THROW((void)garden("{}").find("depth"), std::logic_error);
    EXPECT_THROW((void)garden("{}").at("width").integer(), std::logic_error);
}

TEST(Keys, AreRespelledAsDeclaredWithTheRestKept) {
    const JsonView json = JsonView::parse(R"({"ISWALLED": "yes", "Note": {"A": "1"}, "width": null, "soil": "SANDYLOAM",
        "Gate": ["1", 2], "trees": ["7", {"KIND": "Oak"}], "Odd": "3"})",
                                          "a.json");
    const auto mirror = [](Json& place, std::string_view) { std::swap(place[0], place[1]); };
    EXPECT_EQ(
        schema::respelled(json, garden_type(), mirror).dump(),
        R"({"isWalled":true,"note":{"A":"1"},"soil":"sandyLoam","gate":[2,1],"trees":["7",{"kind":"Oak"}],"Odd":"3"})");
}

TEST(Keys, BecomeASchema) {
    const Json json = json_schema("A garden", garden_type());
    EXPECT_EQ(json["properties"]["width"].dump(),
              R"({"description":"In metres.","type":"number","minimum":1,"maximum":100,"default":10})");
    EXPECT_THAT(json["required"].get<std::vector<std::string>>(), ElementsAre("soil"));
    EXPECT_EQ(json["additionalProperties"], false);
}

}  // namespace
}  // namespace framewise
