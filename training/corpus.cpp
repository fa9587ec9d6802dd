#include "training/corpus.h"

#include <algorithm>
#include <map>

#include "core/json.h"
#include "extract/recording_pass.h"

namespace framewise::training {
namespace {

CorpusCase read_case(const Path& folder) {
    const JsonView spec = JsonView::read(folder / "spec.json");
    const JsonView truth = JsonView::read(folder / "truth.json");
    const std::vector<JsonView> box = spec.at("subject").items("box");
    const std::string name = folder.filename().string();
    CorpusCase known{name,
                     name.substr(0, name.find('-')),
                     spec.at("video").path(),
                     spec.at("gameFps").number(),
                     {spec.at("subject").at("frame").integer_from(0),
                      {box.at(0).number(), box.at(1).number(), box.at(2).number(), box.at(3).number()}},
                     truth.at("slack").integer_from(0),
                     {},
                     {}};
    for (const JsonView& event : truth.items("events"))
        known.events.push_back(
            {{event.at("start").integer_from(1), event.at("end").integer_from(1)}, event.at("frames").integer_from(1)});
    return known;
}

std::vector<Stretch> frames_of(const std::vector<TrueEvent>& events) {
    std::vector<Stretch> frames;
    std::ranges::transform(events, std::back_inserter(frames), &TrueEvent::frames);
    return frames;
}

}  // namespace

std::vector<CorpusCase> list_cases(const std::vector<Path>& corpora) {
    std::vector<CorpusCase> cases;
    for (const Path& corpus : corpora) {
        for (const Path& file : find_files(corpus / "hitlag", {".json"})) {
            if (file.filename() == "truth.json") cases.push_back(read_case(file.parent_path()));
        }
    }
    std::ranges::sort(cases, {}, &CorpusCase::name);
    std::map<std::string, std::vector<CorpusCase*>> by_video;
    for (CorpusCase& known : cases) by_video[sha256_of_file(known.video)].push_back(&known);
    for (const auto& [hash, twins] : by_video) {
        const CorpusCase* fullest =
            std::ranges::max(twins, {}, [](const CorpusCase* known) { return known->events.size(); });
        for (CorpusCase* known : twins) known->fights_events = fullest->events;
    }
    return cases;
}

TrainingTake plain_take(const CorpusCase& known) {
    RecordingSignals signals = read_recording(
        known.video,
        {.actors = {known.subject}, .stops = StopRequest{.game_fps = known.game_fps, .keeps_grids = true}});
    signals.grids.set_stops(0, frames_of(known.fights_events));
    signals.grids.set_stops(1, frames_of(known.events));
    return {std::move(signals.grids.example), std::move(signals.grids.frames), std::move(signals.world)};
}

}  // namespace framewise::training
