#include "tests/support/sheet_fixture.h"

namespace framewise {
namespace {

using testing::HasSubstr;

TEST_F(Sheets, ADiffComparesColumnsThatGiveNoFigure) {
    EXPECT_EQ(diff("Move,Startup,Chip,Notes,伤害,Clip,\nHook,6,+2,Trips,10,a,x\n",
                   "Move,Startup,NOTES,chip,伤害,Clip,\nHook,6,Launches,2.0,12,b,y\n"),
              "Hook: clip a to b\nHook: NOTES Trips to Launches\nHook: (unnamed) x to y\nHook: 伤害 10 to 12\n");
    EXPECT_EQ(last.status, 1);
    EXPECT_EQ(diff("Move,Startup,On hit,Cancel,Invuln\nHook,6,KD,sp,1-4 throw\n",
                   "Move,Startup,On hit,Cancel,Invuln\nHook,6,Launch,su,1-4 full\n"),
              "Hook: onHit KD to Launch\nHook: cancel sp to su\nHook: invincible 1-4 throw to 1-4 full\n");
}

TEST_F(Sheets, ADiffCountsAMissingColumnAsBlank) {
    EXPECT_EQ(diff("Move,Startup,Active\nHook,6,2\n", "Move,Startup,Armor\nHook,6,1\n"),
              "Hook: active 2 to blank\nHook: Armor blank to 1\n");
    EXPECT_THAT(last.err, HasSubstr("it has no Armor"));
}

TEST_F(Sheets, ADiffReachesIntoJsonAndBesideTheMoves) {
    const std::string before = R"({"version": 1, "stats": {"health": 900}, "moves": [
        {"name": "Hook", "startup": 6, "block": {"advantage": -2}, "hits": [{"push": 3}, {"push": 4}], "tags": [1, 2]}]})";
    std::string after = before;
    for (const auto& [from, to] : {std::pair{"-2", "-9"}, {"4}", "5}"}, {"900", "950"}, {"2]", "3]"}, {": 1,", ": 2,"}})
        after = with_replaced(after, from, to);
    EXPECT_EQ(diff(before, after),
              "Hook: onBlock -2 to -9\nHook: newly punishable\nHook: hits.2.push 4 to 5\nHook: tags 1, 2 to 1, 3\n"
              "stats: health 900 to 950\n");
    EXPECT_EQ(diff("Move,Startup\nHook,6\n\nMove,Damage\nHook,30\n", "Move,Startup\nHook,6\n\nMove,Damage\nHook,35\n"),
              "Hook: Damage 30 to 35\n");
}

TEST_F(Sheets, ADiffTellsMovesOfOneNameApart) {
    EXPECT_EQ(diff("Move,Stance,Startup\nHook,low,6\nHook,high,9\n", "Move,Stance,Startup\nHook,high,9\nHook,low,7\n"),
              "Hook: startup 6 to 7\n");
    EXPECT_EQ(diff("Move,Startup\nHook,6\nHook,9\n", "Move,Startup\nHook,4\nHook,6\nHook,9\n"), "Hook: added\n");
    EXPECT_EQ(diff("Move,Startup\nf+2,6\nF+2,9\n", "Move,Startup\nF+2,9\nf+2,6\n"), "No figure has changed.\n");
    EXPECT_EQ(diff("Character,Move,Startup\nIo,Hook,6\n", "Character,Move,Startup\nIo,Hook,7\nUma,Hook,6\n"),
              "Io: Hook: startup 6 to 7\nUma: Hook: added\n");
}

}  // namespace
}  // namespace framewise
