#include "pipeline/recording/recording_work.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "pipeline/recording/results.h"
#include "pipeline/spec/layers.h"

namespace framewise {
namespace {

Spec spec_of(const RecordingRequest& request) {
    if (request.bare) return bare_spec(request.video, *request.bare);
    SpecLayers layers;
    for (const SpecText& layer : request.layers) layers.views.push_back(JsonView::parse(layer.json, layer.file));
    if (request.profile) layers.given_profile = std::make_shared<const Profile>(*request.profile);
    return spec_for(layers, request.video, request.name);
}

Recording measure(const RecordingRequest& request, const Progress& progress) {
    try {
        return measure_recording(spec_of(request), progress);
    } catch (const Error& error) {
        // Some mistakes in a spec show only once the video is open, so they are told by the file that they name.
        const auto is_named = [&](const SpecText& layer) {
            return layer.file.generic_string() == error.problem().file;
        };
        if (std::ranges::any_of(request.layers, is_named)) throw TypedError(ErrorKind::BadSpec, error.problem());
        throw;
    }
}

void write_pictures(const Recording& recording, const RecordingExtras& extras) {
    const auto write = [&](const std::string& name, const std::string&, const std::string& bytes) {
        write_atomically(Path(extras.evidence_prefix).concat("-" + name), bytes);
    };
    if (!extras.evidence_prefix.empty()) draw_evidence(recording, {write});
    if (!extras.annotated_video.empty()) write_annotated(recording, extras.annotated_video);
}

Bundle make_extras(const Recording& recording, const RecordingRequest& request, Diagnostics& diagnostics) {
    const RecordingExtras& extras = request.extras;
    Bundle bundle;
    const auto keep = [&](const std::string&, const std::string& exhibit, const std::string& bytes) {
        bundle[exhibit] = bytes;
    };
    if (extras.has_report_pictures) diagnostics.attempt([&] { draw_evidence(recording, {keep, true}); });
    diagnostics.attempt([&] { write_pictures(recording, extras); });
    if (extras.shown == ShownAs::Nothing) return bundle;
    bundle[kShownPart] =
        extras.shown == ShownAs::Text ? recording_text(recording) : json_text(recording_json(recording));
    const Take take{request.video, relative_text(request.name, ".")};
    bundle[kCellsPart] = json_text(Json(result_cells(take, result_rows(recording))));
    return bundle;
}

}  // namespace

Product recording_product(const RecordingRequest& request, const Progress& progress) {
    const Recording recording = measure(request, progress);
    Diagnostics diagnostics;
    const Bundle extras = make_extras(recording, request, diagnostics);
    return {packed(summary_of(recording)), packed(extras), diagnostics.errors};
}

}  // namespace framewise
