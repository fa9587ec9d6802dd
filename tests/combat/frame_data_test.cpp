#include <gmock/gmock.h>

#include "combat/lint.h"
#include "combat/questions.h"
#include "combat/sheet_diff.h"
#include "extract/sheet/notation.h"

namespace framewise {
namespace {

using enum Column;
using testing::ElementsAre;
using testing::IsEmpty;

/// Each row is a move's name, and then a cell for each column.
FrameSheet sheet_of(const std::vector<Column>& columns, const std::vector<std::vector<std::string>>& rows) {
    FrameSheet sheet{.file = "moves.csv", .columns = {columns.begin(), columns.end()}};
    for (const std::vector<std::string>& row : rows) {
        SheetMove& move = sheet.moves.emplace_back(SheetMove{row[0]});
        for (size_t i = 1; i < row.size(); ++i) {
            if (!row[i].empty()) move.set(columns[i - 1], read_notation(row[i]));
        }
    }
    return sheet;
}

FrameSheet roster() {
    return sheet_of({Startup, OnHit, OnBlock}, {{"sweep", "9", "KD", "-8"},
                                                {"jab", "4", "+4", "-1"},
                                                {"strong", "6", "+6", "+3"},
                                                {"fierce", "8", "+1", "-4"},
                                                {"charge", "20?", "+2", "-15/-16"}});
}

/// Each as its name, and the ticks on which it can be pressed.
std::vector<std::string> listed(const FrameData& data, const Answers& answers) {
    std::vector<std::string> names;
    for (const auto& [move, width] : answers.fastest)
        names.push_back(data.sheet.moves[move].name + " " + std::to_string(width));
    return names;
}

TEST(Conventions, AreThoseThatTheSheetsOwnFiguresFit) {
    const FrameSheet sheet = sheet_of({Startup, Active, Recovery, Total, Blockstun, OnBlock},
                                      {{"a", "4", "3", "7", "13", "9", "0"},
                                       {"b", "6", "4", "11", "20", "12", "-2"},
                                       {"misprinted", "8", "2", "20", "30", "15", "-6"}});
    const FrameData data = work_out(sheet, {});
    EXPECT_EQ(data.convention.startup.rule, StartupCounts::Contact);
    EXPECT_EQ(data.convention.startup.basis, Basis::Detected);
    EXPECT_EQ(data.convention.left.rule, LeftToPlay::LaterActive);
    EXPECT_THAT(disagreements_in(data), ElementsAre(testing::FieldsAre(2, Total, 30, 29)));

    const Convention given = detect_convention({&sheet}, StartupCounts::Before);
    EXPECT_EQ(given.startup.basis, Basis::Given);
    EXPECT_EQ(given.startup.fits, 1);
}

TEST(Conventions, AreOnlyAssumedWhereTooFewRowsFit) {
    const FrameSheet sheet = sheet_of({Startup, Active, Recovery, Total}, {{"fits", "4", "3", "7", "13"},
                                                                           {"b", "4", "3", "7", "40"},
                                                                           {"c", "4", "3", "7", "41"},
                                                                           {"d", "4", "3", "7", "42"}});
    const Convention convention = detect_convention({&sheet});
    EXPECT_EQ(convention.startup.basis, Basis::Assumed);
    EXPECT_EQ(convention.startup.rule, StartupCounts::Before);
}

TEST(Advantage, FollowsEachRuleAndNeedsPlainNumbers) {
    const FrameSheet sheet =
        sheet_of({Active, Recovery, Blockstun}, {{"a", "3", "10", "12"}, {"b", "2*3", "10", "12"}});
    const auto on_block = [&](LeftToPlay rule, size_t move) {
        return work_out(sheet, {.left = rule}).moves[move].on_block.advantage;
    };
    EXPECT_EQ(on_block(LeftToPlay::Recovery, 0), 2);
    EXPECT_EQ(on_block(LeftToPlay::LaterActive, 0), 0);
    EXPECT_EQ(on_block(LeftToPlay::AllActive, 0), -1);
    EXPECT_EQ(on_block(LeftToPlay::AllActive, 1), std::nullopt);
}

TEST(Advantage, MovesWithHitstopAMeatyHitACancelAndASlowerClock) {
    const FrameSheet sheet = sheet_of({Startup, Active, Recovery, Blockstun, AttackerHitstop, DefenderHitstop, Cancel},
                                      {{"a", "5", "3", "12", "10", "6", "8", "9-14"}, {"b", "5", "3", "11", "10"}});
    const Outlook blocked = work_out(sheet, {}).moves[0].on_block;
    EXPECT_EQ(blocked.advantage, -2);
    EXPECT_EQ(blocked.effective, 0);
    EXPECT_EQ(blocked.meaty, 2);
    EXPECT_EQ(blocked.cancelled, 12);
    EXPECT_EQ(work_out(sheet, {}).moves[1].on_block.effective, -1);
    EXPECT_EQ(work_out(sheet, {.clock = 30}).moves[1].on_block.effective, -2);
}

TEST(Safety, IsJudgedAtSixtyTicksASecond) {
    const FrameSheet sheet = sheet_of(
        {OnBlock, Fps}, {{"a", "-3"}, {"b", "-4"}, {"c", "-8"}, {"d", "-4", "30"}, {"e", "-15/-16"}, {"f", "-2/-9"}});
    std::vector<std::string> verdicts;
    for (const MoveData& move : work_out(sheet, {}).moves) verdicts.push_back(name_of(move.safety));
    EXPECT_THAT(verdicts, ElementsAre("safe", "marginal", "punishable", "punishable", "punishable", ""));
}

TEST(Punishes, AreTheMovesThatReachInTimeFastestFirst) {
    const auto of_the_sweep = [](const SheetOptions& options) {
        const FrameData data = work_out(roster(), options);
        return listed(data, punishes_of(data, 0, data));
    };
    EXPECT_THAT(of_the_sweep({}), ElementsAre("jab 5", "strong 3", "fierce 1"));
    EXPECT_THAT(of_the_sweep({.buffer = 2, .delay = 2}), ElementsAre("jab 5", "strong 3"));
    EXPECT_THAT(of_the_sweep({.startup = StartupCounts::Before}), ElementsAre("jab 4", "strong 2"));

    const FrameData data = work_out(roster(), {});
    EXPECT_TRUE(punishes_of(data, 1, data).is_known);
    EXPECT_EQ(punishes_of(data, 1, data).count, 0);
    EXPECT_FALSE(punishes_of(data, 4, data).is_known);
    EXPECT_TRUE(data.moves[4].has_unclear_reach);
}

TEST(Links, StayWithinACharacterAndLeaveOutWhatCannotBeDoneAtWill) {
    FrameSheet sheet = roster();
    const auto from_the_strong = [&] {
        const FrameData data = work_out(sheet, {});
        return listed(data, links_from(data, 2));
    };
    EXPECT_THAT(from_the_strong(), ElementsAre("jab 3", "strong 1"));
    sheet.moves[2].character = "Ken";
    EXPECT_THAT(from_the_strong(), ElementsAre("strong 1"));
    sheet.moves[2].is_situational = true;
    EXPECT_THAT(from_the_strong(), IsEmpty());
}

TEST(Strings, AreJudgedByTheGapAgainstTheFastestAnswer) {
    const FrameData data = work_out(roster(), {});
    const auto judged = [&](size_t from, size_t to) {
        const StringStep step = judge_string(data, {from, to}, data).at(0);
        return step.verdict + " " + std::to_string(step.gap.value()) + (step.combos.value() ? ", combos" : "");
    };
    EXPECT_EQ(judged(2, 1), "true blockstring 0, combos");
    EXPECT_EQ(judged(2, 2), "frame trap 2, combos");
    EXPECT_EQ(judged(2, 3), "interruptible 4");
    const FrameData slower = work_out(sheet_of({Startup, OnBlock}, {{"jab", "5", "0"}}), {});
    EXPECT_EQ(judge_string(data, {2, 3}, slower).at(0).verdict, "trade");
}

TEST(Lint, NamesEachPitfallAndNoSoundMove) {
    const FrameSheet sheet =
        sheet_of({Startup, Total, OnBlock, Cancel, AttackerHitstop, Fps}, {{"sound", "5", "20", "-2"},
                                                                           {"cancels", "5", "20", "-2", "10"},
                                                                           {"stops", "5", "20", "-2", "", "8"},
                                                                           {"slow", "5", "20", "-2", "", "", "30"},
                                                                           {"bracketed", "5", "20", "(4)"},
                                                                           {"long", "5", "20", "-2"}});
    std::vector<std::string> found;
    MoveClips clips;
    clips.add({"a.anim", ""}, {.motionless = {{"sound", 19.0 / 60}, {"long", 0.5}}});
    for (const Pitfall& pitfall : pitfalls_in(work_out(sheet, {}), clips))
        found.push_back(sheet.moves[pitfall.move].name + ": " + pitfall.kind);
    EXPECT_THAT(found,
                ElementsAre("cancels: cancel", "stops: hitstop", "slow: clock", "bracketed: sign", "long: clip"));
}

TEST(Diffs, GiveEachChangeAndWhatFollowsFromIt) {
    const std::vector columns{Startup, Recovery, Blockstun};
    const SheetDiff diff(
        sheet_of(columns, {{"Slash", "9", "20", "14"}, {"Jab", "4", "r7", "9"}, {"Old", "5", "9", "9"}}),
        sheet_of(columns, {{"jab", "i4", "7", "9"}, {"Slash", "9", "23", "14"}, {"New", "5", "9", "9"}}), {});
    using Kind = SheetChange::Kind;
    std::vector<std::pair<Kind, std::string>> changes;
    diff.for_each_change([&](const SheetChange& change) {
        const std::string what = " " + change.field + " " + change.before.text + " to " + change.after.text;
        changes.emplace_back(change.kind, change.name + (change.field.empty() ? "" : what));
    });
    using testing::Pair;
    EXPECT_THAT(changes, ElementsAre(Pair(Kind::Changed, "Slash recovery 20 to 23"),
                                     Pair(Kind::Followed, "Slash onBlock -6 to -9"),
                                     Pair(Kind::Crossed, "Slash safety marginal to punishable"),
                                     Pair(Kind::Added, "New"), Pair(Kind::Removed, "Old")));
}

}  // namespace
}  // namespace framewise
