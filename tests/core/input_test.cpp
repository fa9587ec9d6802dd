#include <gmock/gmock.h>

#include "core/json.h"
#include "core/text.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string fault_in(const std::string& text) {
    return error_of([&] { JsonView::parse(text, "a.json").require_format({"clips"}); });
}

TEST(Text, ReadsEachEncodingAndLineEnd) {
    using namespace std::string_literals;
    EXPECT_EQ(decode_text("\xEF\xBB\xBFé\r\nx"), "é\nx");
    EXPECT_EQ(decode_text("\xFF\xFE\x94\x27x\0"s), "➔x");
    EXPECT_EQ(decode_text("\xFE\xFF\xD8\x3D\xDE\x00"s), "😀");
    EXPECT_EQ(decode_text("\xE9\x80\rx"), "é€\nx");
}

TEST(Text, SplitsNamesIntoWords) {
    EXPECT_THAT(words_of("mixamorig:LeftToe_01"), ElementsAre("mixamorig", "left", "toe", "01"));
    EXPECT_THAT(words_of("IKFootL"), ElementsAre("ik", "foot", "l"));
}

TEST(Text, SuggestsOnlyANameThatIsAlike) {
    const std::vector<std::string> known{"clips", "recordings", "rig:Hips"};
    EXPECT_EQ(unknown_name("key", "CLISP", known), R"(unknown key "CLISP"; did you mean "clips"?)");
    EXPECT_THAT(unknown_name("key", "record", known), HasSubstr("did you mean \"recordings\""));
    EXPECT_THAT(unknown_name("node", "hips", {"rig:Spine", "rig:Hips"}), HasSubstr("did you mean \"rig:Hips\""));
    EXPECT_EQ(unknown_name("key", "banana", known),
              R"(unknown key "banana"; the choices are: clips, recordings, rig:Hips.)");
    EXPECT_EQ(unknown_name("key", "x", split("a b c d e f g h i j k l m", " ")), R"(unknown key "x".)");
}

TEST(Text, RoundsAsWritten) {
    EXPECT_EQ(number_text(1.005, 2), "1.01");
    EXPECT_EQ(number_text(-0.001, 2), "0");
    EXPECT_EQ(number_text(100, 0), "100");
}

TEST(Text, RefusesACommaThatCouldMarkThousands) {
    EXPECT_EQ(parse_written_number("5,25").value, 5.25);
    EXPECT_EQ(parse_written_number("0,125").value, 0.125);
    EXPECT_THAT(parse_written_number("1,234").fault, HasSubstr("decimals or thousands"));
    EXPECT_FALSE(parse_written_number("nan").value);
}

TEST(Json, ReadsKeysInAnyCaseWithCommentsAndNotes) {
    const JsonView json = JsonView::parse("// mine\n{\"Clips\": \"2,5\", \"note\": [1]}", "a.json");
    json.require_format({"clips"});
    EXPECT_EQ(json.at("clips").number(), 2.5);
}

TEST(Json, NamesTheFileAndTheCause) {
    EXPECT_EQ(fault_in(R"({"clip": []})"), "a.json: unknown key \"clip\"; did you mean \"clips\"?");
    EXPECT_THAT(fault_in(R"({"clips": [)"), HasSubstr("cut short"));
    EXPECT_THAT(fault_in("  \n"), HasSubstr("empty"));
    EXPECT_THAT(fault_in("[]"), HasSubstr("expected an object"));
    EXPECT_THAT(fault_in(R"({"format": 2, "later": 1})"), HasSubstr("needs a later framewise"));
    EXPECT_THAT(fault_in(R"({"clips": 1, "clips": 2})"), HasSubstr("appears twice"));
    EXPECT_THAT(fault_in(std::string(100'000, '[')), HasSubstr("limit of 100"));
}

TEST(Files, AFailedWriteLeavesTheOldContentAndNoDraft) {
    const Scratch scratch;
    const Path file = scratch.write("kept.json", "old");
    const auto fail_midway = [](const Path& draft) {
        write_atomically(draft, "half");
        throw std::runtime_error("disk full");
    };
    EXPECT_THROW(write_atomically_with(file, fail_midway), std::runtime_error);
    EXPECT_EQ(scratch.read("kept.json"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.folder()), {}), 1);
}

TEST(Files, SearchSkipsHiddenFilesAndSurvivesALinkLoop) {
    const Scratch scratch;
    for (const char* name : {"b/Walk.FBX", "a.fbx", "._a.fbx", ".git/c.fbx", "d.txt"}) scratch.write(name, "x");
    ASSERT_EQ(run_program({"ln", "-s", "..", "b/loop"}, scratch.folder()).status, 0);
    EXPECT_THAT(find_files(scratch.folder(), {".fbx"}), ElementsAre(scratch / "a.fbx", scratch / "b/Walk.FBX"));
}

TEST(Files, HashesAreSha256) {
    const Scratch scratch;
    EXPECT_EQ(sha256_of_file(scratch.write("a", "abc")),
              "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace
}  // namespace framewise
