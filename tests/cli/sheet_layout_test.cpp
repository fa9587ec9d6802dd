// Sheets as people lay them out, and headings that have two meanings.
#include "tests/support/sheet_fixture.h"

namespace framewise {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST_F(Sheets, ANameMayBeginWithAHashAndWhatIsPassedOverIsNamed) {
    EXPECT_EQ(
        read("Move,Startup,Recovery\n# as of May 3, 2024\n#2 Hook,6,9\n#Low,7,9\nTotal,13,18\n", {"name", "startup"}),
        "#2 Hook 6\n#Low 7");
    EXPECT_THAT(last.err, AllOf(HasSubstr("row 2 (\"# as of May 3\")"), HasSubstr("row 5 (\"Total\")")));
}

TEST_F(Sheets, AColumnNeedsNoNameButAStraySeparatorIsRefused) {
    EXPECT_EQ(read("Move,Startup,\nHook,6,\nLow,7,trips\n", {"startup"}), "6\n7");
    EXPECT_EQ(last.json()["ignoredColumns"], Json({"(unnamed)"}));
    EXPECT_EQ(read("Move\tStartup\nLow\t7\ttrips\n", {"startup"}), "7");
    EXPECT_THAT(refusal("Move,Startup,\nLow, fast,7,\n"), HasSubstr("row 2 has more cells"));
    EXPECT_THAT(refusal("|Move|Startup|\n|-|-|\n|a|b|7|\n", "a.md"), HasSubstr("write \\|"));
}

TEST_F(Sheets, AQuoteBetweenTabsMayBeText) {
    EXPECT_EQ(read("Move\tStartup\n\"Big\" hook\t6\nLow\t7\n", {"name", "startup"}), "\"Big\" hook 6\nLow 7");
    EXPECT_EQ(read("Move\tStartup\n\"Big\t6\nLow 2\"\t7\n", {"name", "startup"}), "\"Big 6\nLow 2\" 7");
    EXPECT_EQ(read("Move\tStartup\tNotes\n\"A \"\"B\"\"\"\t6\t\"one\ntwo\"\n", {"name", "startup"}), "A \"B\" 6");
    EXPECT_THAT(refusal("Move,Startup\n\"Big\" hook,6\n\"Low\",7\n"), HasSubstr("a quote in row 2"));
}

TEST_F(Sheets, EachTableIsReadUnderItsOwnHeading) {
    EXPECT_EQ(read("Move,Startup,Recovery\nHook,6,9\n\nSpecials\nRecovery,Input,Startup\n30,Wave,12\n"
                   "\nStat,Walk,Dash\nSpeed,4,19\n",
                   {"name", "startup", "recovery"}),
              "Hook 6 9\nWave 12 30");
    EXPECT_THAT(last.err, HasSubstr("another kind of heading is not read, from: row 8"));
    EXPECT_EQ(read("Move,Startup,Stun,\n,,Hit,Block\nHook,6,14,9\n", {"name", "startup", "hitstun", "onBlock"}),
              "Hook 6 14 null");
    EXPECT_EQ(read("Move,Startup,Recovery\n,ms,ms\nHook,100,150\n", {"startup", "recovery"}), "6 9");
}

TEST_F(Sheets, MarkdownIsReadAsItIsShown) {
    EXPECT_EQ(read("Fast ones:\n| **Move** | Startup | On block |\n|:-|:-:|-:|\n| [A\\|B](x) | **6** | &minus;2 |\n"
                   "| `#C` | 2*3*4 | 4<sup>1</sup> |\n\n| Move | Damage |\n|---|---|\n| D | 30 |\n\n"
                   "On block | Move | Startup\n---|---|---\n-9 | E | 8<br>\n",
                   {"name", "startup", "onBlock"}, "a.md"),
              "A|B 6 -2\n#C null null\nE 8 -9");
    EXPECT_EQ(last.json()["moves"][1]["cells"]["startup"]["text"], "2*3*4");
    EXPECT_THAT(last.err, HasSubstr("another kind of heading"));
    EXPECT_EQ(read("|Move|Startup|Active|Recovery|\n|-|-|-|-|\n|A|||9|\n", {"startup", "recovery"}, "a.md"), "null 9");
}

TEST_F(Sheets, CharactersAreKeptApartHoweverTheyAreMarked) {
    for (const auto& [name, content] :
         {std::pair{"a.csv", "Character,Move,Startup,On block\nIo,Jab,5,0\n,Low,9,-6\nUma,Jab,3,0\n"},
          {"a.csv", "Character,Move,Startup,On block\nIo,,,\n,Jab,5,0\nio,Low,9,-6\nUma,,,\n,Jab,3,0\n"},
          {"a.csv", "Io\nMove,Startup,On block\nJab,5,0\nLow,9,-6\n\nUma\nMove,Startup,On block\nJab,3,0\n"},
          {"a.md",
           "# Io\n|Move|Startup|On block|\n|-|-|-|\n|Jab|5|0|\n|Low|9|-6|\n# Uma\n|Move|Startup|On "
           "block|\n|-|-|-|\n|Jab|3|0|\n"},
          {"a.json", R"({"Io": {"Jab": {"startup": 5, "ob": 0}, "Low": {"startup": 9, "ob": -6}},
                         "Uma": {"Jab": {"startup": 3, "ob": 0}}})"},
          {"a.json",
           R"([{"name": "Io", "speed": 4, "moves": {"Jab": {"startup": 5, "ob": 0}, "Low": {"startup": 9, "ob": -6}}},
                         {"name": "Uma", "speed": 5, "moves": {"Jab": {"startup": 3, "ob": 0}}}])"}}) {
        EXPECT_EQ(read(content, {"character", "name", "punishedBy"}, name),
                  "Io Jab []\nIo Low [{\"name\":\"Jab\",\"width\":2}]\nUma Jab []")
            << content;
    }
}

TEST_F(Sheets, AHeadingWithTwoMeaningsIsJudgedByItsCells) {
    EXPECT_THAT(refusal("Move,Hit,Damage\nHook,3-4,5\nLow,8,9\n"), HasSubstr("\"Hit\" is unclear"));
    EXPECT_EQ(read("Move,Startup,Hit,On shield\nHook,3,3-4,-9\nLow,8,8,-12\n", {"onHit", "onBlock"}),
              "null -9\nnull -12");
    EXPECT_THAT(last.err, HasSubstr("\"Hit\" is unclear"));
    EXPECT_EQ(read("Move,Startup,Hit,Block\nHook,3,14,9\n", {"onHit", "onBlock"}), "null null");
    EXPECT_EQ(read("Move,Startup,Hit,Block\nHook,3,5,-2\n", {"onHit", "onBlock"}), "5 -2");
    EXPECT_EQ(read("Move,Startup,Hit %,Rate,On block\nHook,3,-5,80,-9\n", {"onHit", "safety"}), "null punishable");
    EXPECT_EQ(read("技名,発生(F),硬直F\nHook,3,9\n", {"startup", "recovery"}), "3 9");
}

TEST_F(Sheets, AMoveOfSeveralHitsPunishesWithItsFirst) {
    const Json moves = sheet(
        "Move,Startup,On block\nLow,20,-12\nA,\"i8~9, i14\",0\nB,9*30,0\nC,10/14,0\nD,11(15),0\nE,5+9,0\nF,\",i3\",0\n")
        ["moves"];
    EXPECT_EQ(moves[0]["punishedBy"].dump(),
              R"([{"name":"A","width":5},{"name":"B","width":4},{"name":"C","width":3},{"name":"D","width":2}])");
    EXPECT_THAT(last.err, HasSubstr("when it first hits: E, F"));
}

TEST_F(Sheets, AnEncodingCanBeGivenToEachCommand) {
    scratch.write("a.csv", "name,startup,time,defense_halt\n\xC8\xAD,4,0.03,true\n");
    scratch.write("b.csv", "name,startup,time,defense_halt\n\xC8\xAD,5,0.03,true\n");
    EXPECT_THAT(framewise({"sheet", "a.csv", "--encoding", "gbk"}).out, HasSubstr("拳"));
    EXPECT_THAT(framewise({"predict", "--table", "a.csv", "--encoding", "gbk"}).out, HasSubstr("拳"));
    EXPECT_EQ(framewise({"diff", "a.csv", "b.csv", "--encoding", "gbk"}).out, "拳: startup 4 to 5\n");
}

TEST_F(Sheets, JsonInShiftJisMayHoldTheByteOfABackslash) {
    const char* const content = "{\"\x95\x5C\": {\"name\": \"A\", \"startup\": 4}}";
    EXPECT_EQ(sheet(content, {"--encoding", "shift_jis"}, "a.json").at("moves").at(0).at("startup"), 4);
}

TEST_F(Sheets, CountedMovesKeepTheirGamesRate) {
    EXPECT_EQ(read(R"({"recordings": [{"capture": {"gameFps": 30}, "moves": [
        {"name": "N1", "outcome": "block", "hitmark": 5, "total": 16, "advantage": -4}]}]})",
                   {"fps", "safety"}),
              "30 punishable");
}

TEST_F(Sheets, AllThatIsWrittenReadsBackWhole) {
    const std::string content =
        "Character,Move,Startup,Active,Recovery,Blockstun,Damage,Notes,Air move\n"
        "Io,\"#1 *a*|_b_ <c> &amp; \\ [d](e) `f`\",4,2*3*4,8,9,=1+1,\"Two\nlines. Invincible 1~3, 5~6\",\n"
        "Io,-dash,\"i7, i9\",3,20,11,+5,,true\n";
    const std::string original = read(content, {"name", "startup", "active", "onBlock", "cells", "punishedBy"});
    scratch.write("out.json", sheet(content, {"--csv", "out.csv", "--markdown", "out.md"}).dump());
    for (const char* written : {"out.csv", "out.md", "out.json"}) {
        EXPECT_EQ(framewise({"diff", "moves.csv", written}).out, "No figure has changed.\n") << written;
        EXPECT_EQ(read(scratch.read(written), {"name", "startup", "active", "onBlock", "cells", "punishedBy"}, written),
                  original);
    }
    framewise({"sheet", "out.md", "--csv", "again.csv"});
    EXPECT_EQ(scratch.read("again.csv"), scratch.read("out.csv"));
}

}  // namespace
}  // namespace framewise
