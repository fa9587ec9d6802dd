#include "pipeline/recording/count_reads.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/text.h"
#include "measure/count/cue_spans.h"
#include "measure/count/cuts.h"
#include "measure/count/onsets.h"
#include "pipeline/recording/corrections.h"

namespace framewise {
namespace {

void warn_about_cues(Recording& recording) {
    for (const Cue& cue : recording.footage.cues) {
        const auto doubted =
            std::ranges::count_if(cue.spans, [&](const CueSpan& span) { return !cue.is_believed(span); });
        if (doubted > 0) {
            recording.warnings.push_back(fmt::format("the cue \"{}\" has {}, left out; a correction can set one",
                                                     cue.name(),
                                                     counted(static_cast<size_t>(doubted), "doubtful span")));
        }
        if (!cue.series.changes && recording.spec.reads_all_cues)
            recording.warnings.push_back(fmt::format("the cue \"{}\" has one look throughout", cue.name()));
    }
}

std::vector<Count> take(Counted counted, const std::string& read, Recording& recording) {
    for (const std::string& why : counted.failures) recording.failures.push_back({read, why});
    recording.warnings.insert(recording.warnings.end(), counted.warnings.begin(), counted.warnings.end());
    return std::move(counted.counts);
}

}  // namespace

PassRequest request_for_counts(const Spec& spec) {
    PassRequest request;
    std::set<std::string> named;
    std::vector<Event> events;
    for (const CountRead& read : spec.count_reads) events.insert(events.end(), {read.from, read.to});
    while (!events.empty()) {
        const Event event = events.back();
        events.pop_back();
        events.insert(events.end(), event.after.begin(), event.after.end());
        named.insert(event.cue);
        request.onsets = request.onsets || event.kind == EventKind::Onset;
        request.cuts = request.cuts || event.kind == EventKind::Cut;
    }
    for (const MoveRead& read : spec.move_reads) named.insert({read.busy, read.stun});
    std::ranges::copy_if(spec.cues, std::back_inserter(request.cues),
                         [&](const CueMark& cue) { return spec.reads_all_cues || named.contains(cue.name); });
    return request;
}

void make_count_reads(Recording& recording, const PassRequest& request, RecordingSignals& signals) {
    Footage& footage = recording.footage;
    for (CueSeries& series : signals.cues) {
        Cue& cue = footage.cues.emplace_back(Cue{std::move(series)});
        cue.spans = find_spans(cue.series);
        // Where a span that runs out of the decoded frames ends is not known.
        std::erase_if(cue.spans, [&](const CueSpan& span) {
            return span.on.frame < footage.decoded.start || span.off.frame > footage.decoded.end;
        });
    }
    apply_corrections(Corrected::Cue, recording);
    warn_about_cues(recording);
    if (!footage.actors.empty()) footage.rests = find_rests(footage.actors.front(), footage.timeline);
    if (request.onsets) {
        if (!footage.actors.empty()) footage.onsets = find_onsets(footage.actors.front(), footage.timeline);
        apply_corrections(Corrected::Onset, recording);
    }
    if (request.cuts) {
        footage.cuts = find_cuts(signals.world, footage.timeline);
        apply_corrections(Corrected::Cut, recording);
    }
    for (const CountRead& read : recording.spec.count_reads) {
        recording.require_frame(std::max({read.frames.first, read.from.frame, read.to.frame}),
                                fmt::format("\"{}\"", read.name));
        std::ranges::copy(take(count_trials(footage, read), "count", recording), std::back_inserter(recording.counts));
    }
    for (const MoveRead& read : recording.spec.move_reads) {
        recording.require_frame(read.frames.first, fmt::format("\"{}\"", read.name));
        recording.moves.push_back(take(count_move(footage, read), "move", recording));
    }
}

}  // namespace framewise
