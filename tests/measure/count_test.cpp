#include <gmock/gmock.h>

#include "extract/cue/cue_levels.h"
#include "measure/count/cue_spans.h"
#include "measure/count/trials.h"
#include "tests/makers/fight.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// 300 frames of a 60 Hz game. A frame is missing before each of `drops`.
Footage footage_at(double fps, const std::vector<int>& drops = {}) {
    Footage footage{.actors = {{"subject", {}}}};
    std::vector<WorldChange> world;
    for (int frame = 0, lost = 0; frame < 300; ++frame) {
        lost += static_cast<int>(std::ranges::count(drops, frame));
        world.push_back({.seconds = (frame + lost) / fps, .changed_spots = 100});
        footage.frame_seconds.push_back(world.back().seconds);
    }
    footage.timeline = build_timeline(world, 60);
    return footage;
}

Hitlag halt(int start, int ticks, double confidence = 1) {
    return {start, start + ticks, {ticks, ticks, ticks}, confidence};
}

std::vector<int> ticks_of(const Count& count) {
    std::vector<int> ticks;
    for (const CountTrial& trial : count.trials) ticks.push_back(trial.count.ticks);
    return ticks;
}

std::optional<int> pooled(const std::vector<TickCount>& counts) {
    Count count;
    for (const TickCount& ticks : counts) count.trials.push_back({.count = ticks});
    pool_trials(count);
    return count.pooled ? std::optional{count.pooled->ticks} : std::nullopt;
}

TEST(Ticks, ASlowCaptureOrADropLeavesARange) {
    const auto between = [](const Footage& footage, int from, int to) {
        const auto [ticks, low, high, touches_fault] = ticks_between(footage, from, to);
        return std::vector{ticks, low, high, int{touches_fault}};
    };
    EXPECT_THAT(between(footage_at(59.94), 10, 290), ElementsAre(280, 280, 280, 0));
    EXPECT_THAT(between(footage_at(30), 10, 20), ElementsAre(20, 19, 21, 0));
    EXPECT_THAT(between(footage_at(30), 20, 10), ElementsAre(-20, -21, -19, 0));
    EXPECT_THAT(between(footage_at(60, {15}), 10, 20), ElementsAre(11, 11, 11, 1));
    EXPECT_THAT(between(footage_at(60, {20}), 10, 20), ElementsAre(11, 10, 11, 1));
    EXPECT_THAT(between(footage_at(60, {21}), 10, 20), ElementsAre(10, 10, 10, 0));
}

TEST(Ticks, TimestampsThatJitterByHalfATickLeaveARange) {
    Footage footage = footage_at(60);
    footage.timeline.moments[10].tick -= 0.3;
    footage.timeline.moments[50].tick += 0.3;
    const TickCount count = ticks_between(footage, 10, 50);
    EXPECT_THAT((std::vector{count.low, count.high}), ElementsAre(40, 41));
}

TEST(Pooling, TakesTheCountWithMostTrialsAndNoneFromATie) {
    EXPECT_EQ(pooled({{15, 15, 15}, {17, 17, 17}, {15, 15, 15}}), 15);
    EXPECT_EQ(pooled({{15, 15, 15}, {16, 16, 16}}), std::nullopt);
    EXPECT_EQ(pooled({{14, 13, 15}, {16, 15, 17}}), 15);
    EXPECT_EQ(pooled({{15, 15, 15}, {16, 16, 16, true}, {16, 16, 16, true}}), 15);
    EXPECT_EQ(pooled({}), std::nullopt);
}

TEST(CountTrials, WaitForRestAndPassOverAMiss) {
    Footage footage = footage_at(60);
    footage.onsets = {{10}, {40}, {100}, {200}, {230}};
    footage.actors[0].events = {halt(20, 5), halt(52, 3), halt(210, 5), halt(242, 3)};
    footage.rests = {{0, 10}, {70, 100}, {130, 200}, {270, 300}};
    const Counted first = count_trials(footage, {"N1", {EventKind::Onset}, {EventKind::Hitlag}});
    EXPECT_THAT(ticks_of(first.counts[0]), ElementsAre(10, 10));
    EXPECT_THAT(first.warnings, ElementsAre(HasSubstr("frame 100")));

    const Counted each = count_trials(footage, {"hit", {EventKind::Onset}, {.kind = EventKind::Hitlag, .nth = kEach}});
    EXPECT_THAT(ticks_of(each.counts.at(1)), ElementsAre(37, 37));
    EXPECT_EQ(each.counts[1].name, "hit 2");

    const Event later{.kind = EventKind::Onset, .after = {{EventKind::Hitlag}}};
    const Count cancel = count_trials(footage, {"N1-N2", {EventKind::Onset}, later}).counts[0];
    EXPECT_EQ(cancel.pooled.value().ticks, 25);
    EXPECT_THAT(cancel.trials.at(1).doubts, ElementsAre(HasSubstr("two attempts")));
}

TEST(CountTrials, ADoubtfulHitlagWidensACountAndFlagsIt) {
    Footage footage = footage_at(60);
    footage.actors[0].events = {halt(20, 5, 0.4)};
    const CountTrial trial = trial_between(footage, {10}, {40}, &footage.actors.front());
    EXPECT_THAT((std::vector{trial.count.low, trial.count.ticks, trial.count.high}), ElementsAre(25, 30, 30));
    EXPECT_THAT(trial.flags(), ElementsAre(HasSubstr("doubtful hitlag")));
}

TEST(MoveTrials, GiveEachHitOfAMultiHit) {
    Footage footage = footage_at(60);
    footage.actors[0].events = {halt(20, 5), halt(35, 3)};
    footage.cues = {{{{"busy", {}}, std::vector<CueFrame>(300)}, {{{10}, {60}}, {{280}, {300}}}}};
    const Counted move = count_move(footage, {"N5", "hit", "busy"});
    std::vector<std::string> figures;
    for (const Count& count : move.counts)
        figures.push_back(count.figure + " " + std::to_string(count.pooled.value().ticks));
    EXPECT_THAT(figures, ElementsAre("hitmark 10", "hit 2 20", "hitlag 8", "total 42"));
    EXPECT_THAT(move.warnings, ElementsAre(HasSubstr("cut off")));
}

TEST(CueSpans, ADriftHasNoFirstFrame) {
    CueSeries series{.changes = true};
    for (int frame = 0; frame < 200; ++frame)
        series.frames.push_back({static_cast<float>(frame) / 200, static_cast<float>(frame) / 200});
    EXPECT_THAT(find_spans(series).at(0).on.doubt, HasSubstr("drifts"));
}

TEST(CueSpans, SurviveALongVideosBoundedMemory) {
    const Scratch scratch;
    VideoReader reader(record({.swings = {}, .ticks = 600, .hud = Hud{{{40, 90}, {200, 260}}}, .pan = 2, .contrast = 3},
                              scratch / "a.mp4"));
    CueProbe probe({"busy", {380, 60, 84, 40}, CueActive::Dim}, reader.size(), 1, "a.mp4");
    while (reader.next()) probe.watch(reader);
    EXPECT_LT(probe.kept.size(), 256);
    std::vector<int> turns;
    for (const CueSpan& span : find_spans(read_levels(probe)))
        turns.insert(turns.end(), {span.on.frame, span.off.frame});
    EXPECT_THAT(turns, ElementsAre(40, 90, 200, 260));
}

}  // namespace
}  // namespace framewise
