// Sheets in workbooks and wikis, with other headings and units, and under other games' rules.
#include "tests/support/sheet_fixture.h"

namespace framewise {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class SheetKinds : public Sheets {
protected:
    std::string python(const std::string& job, const std::string& name) {
        const Finished made =
            run_program({"/usr/bin/python3", source_file("tests/makers/workbooks.py"), job, scratch / name});
        EXPECT_EQ(made.status, 0) << made.err;
        return made.out;
    }

    std::string workbook(const std::string& job, const std::string& name) {
        python(job, name);
        return scratch.read(name);
    }
};

TEST_F(SheetKinds, AWorkbookHasWorksheetsTitlesAndMergedCells) {
    for (const std::string kind : {"xlsx", "ods"}) {
        const std::string name = "moves." + kind;
        const std::string bytes = workbook(kind, name);
        EXPECT_EQ(read(bytes, {"character", "name", "startup", "active", "recovery", "onHit", "onBlock"}, name),
                  "Ryu Jab 4 3 7 4 -1\nRyu Sweep 9 null 23 null -12\nKen Jab 5 2 8 3 -2\nKen Throw 5 3 23 0 0");
        EXPECT_THAT(last.err, AllOf(HasSubstr("worksheet \"Ryu\": D7: a date"),
                                    HasSubstr("moves: worksheet \"Read me\""), HasSubstr("by name: Old"),
                                    HasSubstr("merged across columns is taken for each of them: row 7")));
        EXPECT_EQ(sheet(bytes, {"--worksheet", "old"}, name).at("moves").size(), 2);
        EXPECT_THAT(framewise({"sheet", name, "--worksheet", "Kne"}).err, HasSubstr("did you mean \"Ken\""));
        EXPECT_THAT(framewise({"sheet", name, "--worksheet", "Read me"}).err, HasSubstr("in worksheet \"Read me\""));
    }
    EXPECT_EQ(framewise({"diff", "moves.xlsx", "moves.ods"}).status, 0) << last.out;
    EXPECT_THAT(last.err, HasSubstr("H6: a formula with no stored result"));
}

TEST_F(SheetKinds, AWorkbookAtFaultIsRefusedByItsWorksheetOrItsLimit) {
    EXPECT_THAT(refusal(workbook("cut_short", "a.xlsx")), HasSubstr("worksheet \"Ken\": damaged"));
    EXPECT_THAT(refusal(workbook("huge", "b.xlsx")), HasSubstr("more than the limit of 512 MiB"));
    EXPECT_THAT(refusal(workbook("endless_rows", "c.ods")), HasSubstr("worksheet \"Read me\": more than the limit"));
    EXPECT_THAT(refusal(scratch.read("a.xlsx").substr(0, 900)), HasSubstr("cut short"));
}

TEST_F(SheetKinds, AWikisTablesAreReadAsTheyAreShown) {
    EXPECT_EQ(read(R"(Some text. {{Note|about
|the game}}
== Ryu ==
{| class="wikitable"
|+ Normals
! rowspan="2" | Move !! colspan=3 | Frames !! rowspan=2 | On block
|-
! Startup !! Active !! Recovery
|- style="color: red"
! scope="row" | [[File:lp.png|20px]] [[Ryu#LP|Jab]]
| rowspan="2" | '''4'''<ref>Was
5.</ref>
| 2<br/>3 || style="x" | 8 <!-- | 9 -->
| <span class="bad">&minus;1</span>
|-
| [4]6<nowiki>||</nowiki>P || 3 || {{tt|21|on hit}} || -9
|}
== Ken ==
:{|
! Move !! Startup !! Recovery
|-
| colspan="3" | Specials
|-
| Jab || 5 || 9
|})",
                   {"character", "name", "startup", "active", "recovery", "onBlock"}, "moves.txt"),
              "Ryu Jab 4 null 8 -1\nRyu [4]6||P 4 3 null -9\nKen Jab 5 null 9 null");
    EXPECT_THAT(last.err, HasSubstr("a template is not expanded, and its cell gives no figure: line 16"));
    const std::string top = "{|\n! Move !! Startup !! On block\n|-\n";
    EXPECT_THAT(refusal(top + "| Jab || 4 || -1\n"), HasSubstr("line 1: cut short"));
    EXPECT_THAT(refusal(top + "|Jab\n|4\n|-1\n|}"), HasSubstr("line 6: a wiki takes \"|-\" for a new row"));
    EXPECT_THAT(refusal(top + "| Jab | 4 || -1\n|}"), HasSubstr("line 4: a single |"));
    EXPECT_THAT(refusal(top + "| Jab || 4 || -1\n| Kick || 5 || -2\n|}"), HasSubstr("line 4 (\"Jab\") has more cells"));
}

TEST_F(SheetKinds, WhatIsWrittenKeepsTextAsTextAndReadsBack) {
    const std::string csv =
        "Move,Startup,Active,On block,Remark\n=1+2,4,3-5,+2,{{x}} [[y]] ''z'' <b> a||b !! http://c\n"
        "007,9,3,-9,<r>_x000D_</r>\n*a,5,1,0,~~~~ &amp;\n";
    sheet(csv, {"--xlsx", "out.xlsx", "--mediawiki", "out.wiki"});
    for (const char* name : {"out.xlsx", "out.wiki"})
        EXPECT_EQ(framewise({"diff", "moves.csv", name}).status, 0) << last.out << last.err;
    EXPECT_THAT(python("show", "out.xlsx"),
                AllOf(HasSubstr("s:=1+2 n:4 s:3-5 n:2"), HasSubstr("s:007 n:9"), Not(HasSubstr("f:"))));
    EXPECT_THAT(scratch.read("out.wiki"), Not(testing::ContainsRegex(R"(\{\{|\[\[|''|<b|\|\||!!|://|~~~)")));
    const std::string first = scratch.read("out.xlsx");
    sheet(csv, {"--xlsx", "again.xlsx"});
    EXPECT_TRUE(scratch.read("again.xlsx") == first);
    EXPECT_EQ(framewise({"sheet", "out.xlsx", "--xlsx", "out.xlsx"}).status, 2);
}

TEST_F(SheetKinds, AWikisTableOfOneRowIsNamedByItsTitle) {
    const std::string table =
        "\n{|\n! Damage !! Startup !! On block\n|-\n| 30 || 4 || <span style=\"display: none\">03</span>+3\n|}\n";
    EXPECT_EQ(read("== Jab ==" + table + "== Poke ==" + table, {"name", "onBlock"}), "Jab 3\nPoke 3");
    EXPECT_THAT(refusal("{{Move|startup=4}}"), HasSubstr("Special:ExpandTemplates"));
}

TEST_F(SheetKinds, TimesBecomeTicks) {
    const std::vector<std::string> parts{"startup", "active", "recovery"};
    EXPECT_EQ(read("Move;Startup (s);Active （ms）;Recovery (ms)\nJab;4,5E-01;1 200;1.200\n", parts), "27 72 72");
    EXPECT_EQ(read("Move;Startup time (ms);activeMs;Recovery [s]\nJab;66,7;33;0,133\nKick;1,200;2f;.25\n", parts),
              "4 2 8\n72 2 15");
    EXPECT_THAT(last.err, Not(HasSubstr("between two ticks")));
    EXPECT_EQ(read("Move,Startup (ms),Startup,Active frame(s),Recovery,FPS\n,ms,,,ms,\nJab,999,4,2,270,30\n", parts),
              "4 2 8");
    EXPECT_THAT(last.err, HasSubstr("Jab's recovery of 270"));
    EXPECT_EQ(
        sheet("Move,Startup (s),Active (s)\nJab,0.1,0.1*0.2\n", {"--fps", "30"})["moves"][0]["cells"]["active"]["text"],
        "3*6");
}

TEST_F(SheetKinds, AnyHeadingCanBeNamed) {
    const std::string csv = "Name,Coup,Début (ms),Speed,Garde\nA,Jab,67,9,2\nB,Jab,150,9,3\n";
    const std::vector<std::string> flags{"--column",      "name=coup", "--column",
                                         "startup=Début", "--column",  "onBlock=Garde"};
    const Json document = sheet(csv, flags);
    EXPECT_EQ(timing(document["moves"][1]), R"(["Jab",9,null,null,3])");
    EXPECT_EQ(document["ignoredColumns"].dump(), R"(["Name","Speed"])");
    EXPECT_EQ(sheet(R"([{"id": "Jab", "wind": 4}])", {"--column", "startup=wind"}, "a.json")["moves"][0]["startup"], 4);
    EXPECT_TRUE(
        sheet("Move,Speed,Total\nJab,9,20\n", {"--column", "ignore=Speed"}, "b.csv")["moves"][0]["startup"].is_null());
    EXPECT_THAT(framewise({"sheet", "moves.csv", "--column", "onBlock=Gadre"}).err,
                HasSubstr("did you mean \"Garde\""));
    EXPECT_THAT(framewise({"sheet", "moves.csv", "--column", "stratup=Garde"}).err,
                HasSubstr("did you mean \"startup\""));
    EXPECT_THAT(framewise({"sheet", "moves.csv", "--column", "Garde"}).err, HasSubstr("NAME=HEADING"));
}

TEST_F(SheetKinds, SafetyGoesByTheFastestMoveWhereTheUsualRuleIsWrong) {
    const std::string top = "Move,Startup,On block\n";
    EXPECT_EQ(read(top + "1,i10,+1\nBT.1,i8,-1\nd/f+2,i15,-9\nb+3,i20,-10\n", {"safety"}),
              "safe\nsafe\nsafe\npunishable");
    EXPECT_THAT(framewise({"sheet", "moves.csv"}).out,
                HasSubstr("-9 or better is safe and -10 or worse punishable, since the fastest move, 1,"));
    EXPECT_EQ(framewise({"sheet", "moves.csv", "--json", "--safe", "-2"}).json()["moves"][2]["safety"], "marginal");
    EXPECT_EQ(framewise({"sheet", "moves.csv", "--safe=-9", "--punishable=-9"}).status, 2);
    EXPECT_EQ(read(top + "LP,3,+2\nMK,6,-3\nHK,9,-8\n", {"safety"}), "safe\nmarginal\npunishable");
    EXPECT_EQ(read(top + "Slash,14,-9\nSmash,20,-15\n", {"safety"}), "punishable\npunishable");
    EXPECT_THAT(diff(top + "1,10,+1\n2,15,-9\n", top + "1,10,+1\n2,15,-10\n"), HasSubstr("2: newly punishable"));
}

TEST_F(SheetKinds, TheDefenderIsChosenFromASheetOfMany) {
    const std::string csv =
        "Character,Move,Startup,On block\nRyu,Sweep,9,-5\nRyu,Jab,6,0\nKen,Poke,4,0\nZan,Chop,10,0\nZan,Grab,12,0\n";
    EXPECT_EQ(sheet(csv)["moves"][0]["punishedBy"].dump(), "[]");
    EXPECT_EQ(sheet(csv, {"--defender", "ken"})["moves"][0]["punishedBy"].dump(), R"([{"name":"Poke","width":2}])");
    EXPECT_EQ(sheet("Move,Startup,On block\nLow,9,-9\n", {"--against", "moves.csv", "--defender", "Zan"},
                    "a.csv")["moves"][0]["safety"],
              "safe");
    EXPECT_THAT(framewise({"sheet", "a.csv", "--against", "moves.csv"}).err, HasSubstr("choose one with --defender"));
    EXPECT_THAT(framewise({"sheet", "moves.csv", "--defender", "Kne"}).err, HasSubstr("did you mean \"Ken\""));
}

/// One game's two moves in each manner. The jab hits on tick 3, lasts 12, and links to itself but not to the kick.
TEST_F(SheetKinds, EachConventionGivesTheSameTotalsReachAndLinks) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> manners{
        {"Startup,Active,Recovery,On hit\nJab,3,2,8,+4\nKick,5,3,10,0", {}},
        {"Startup,Active,Recovery,Hitstun,On hit\nJab,3,2,8,13,+4\nKick,5,3,10,12,0", {}},
        {"Startup,Active,Recovery,Hitstun,On hit\nJab,3,2,8,14,+4\nKick,5,3,10,13,0", {}},
        {"Startup,Active,Recovery,Hitstun\nJab,3,2,8,13\nKick,5,3,10,12", {"--convention", "later-active"}},
        {"Startup,Total,Hitstun,On hit\nJab,3,12,13,+4\nKick,5,17,12,0", {}},
        {"Startup,Active,Recovery,Total,On hit\nJab,3,2,8,12,+4\nKick,5,3,10,17,0", {}},
        {"Startup,Active,Recovery,Total,On hit\nJab,2,2,8,12,+4\nKick,4,3,10,17,0", {}},
        {"Startup,Active,Recovery,Hitstun\nJab,2,2,8,12\nKick,4,3,10,10", {"--convention", "startup-before-active"}},
        {"Startup,Active,Recovery,Hitstun\nJab,2,2,8,14\nKick,4,3,10,13",
         {"--convention", "startup-before-active,all-active"}}};
    for (const auto& [csv, flags] : manners) {
        const Json jab = sheet("Move," + csv, flags)["moves"][0];
        EXPECT_EQ((Json{jab["total"], jab["effective"]["startup"], jab["links"]}.dump()),
                  R"([12,3,[{"name":"Jab","width":2}]])")
            << csv;
    }
    const Json counted =
        sheet(R"({"recordings": [{"moves": [{"name": "Jab", "hitmark": 12, "total": 30}]}]})", {}, "a.json");
    EXPECT_EQ(counted["moves"][0]["effective"]["startup"], 12);
}

}  // namespace
}  // namespace framewise
