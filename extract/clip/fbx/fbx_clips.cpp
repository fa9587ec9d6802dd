#include "extract/clip/fbx/fbx_clips.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/clip/fbx/fbx_models.h"
#include "extract/clip/root_finder.h"
#include "extract/clip/unity/unity_events.h"
#include "extract/clip/unity/unity_meta.h"

namespace framewise {
namespace {

std::vector<ColliderMesh> collider_meshes(const FbxObjects& objects, const FbxModels& models) {
    std::vector<ColliderMesh> meshes;
    for (int node = 0; node < models.at_rest().size(); ++node) {
        for (const FbxConnection& geometry : objects.connected(models.record(node).id(0), "Geometry")) {
            if (is_named_collider(models.at_rest().node(node).name) || is_named_collider(name_of(*geometry.object)))
                meshes.push_back({node, (*geometry.object)["Vertices"].numbers(), models.node_from_mesh(node)});
        }
    }
    return meshes;
}

/// A take has its own start and stop, wherever its keys lie. Exporters state them in one of three places.
std::optional<TimeSpan> stated_span(const FbxObjects& objects, const FbxRecord& stack) {
    std::vector<TimeSpan> stated;
    for (const std::string kind : {"Local", "Reference"})
        stated.push_back(
            {objects.number(stack, kind + "Start").value_or(0), objects.number(stack, kind + "Stop").value_or(0)});
    for (const FbxRecord& take : objects.top()["Takes"].children) {
        if (take.name == "Take" && take.text(0) == name_of(stack))
            stated.push_back({take["LocalTime"].number(0, 0), take["LocalTime"].number(1, 0)});
    }
    const auto found = std::ranges::find_if(stated, [](TimeSpan span) { return span.start != 0 || span.stop != 0; });
    if (found == stated.end()) return std::nullopt;
    return TimeSpan{objects.seconds(found->start), objects.seconds(found->stop)};
}

class FbxReader {
public:
    FbxReader(const Path& file, ClipOptions options)
        : file_(file), options_(std::move(options)), objects_(file), models_(objects_), meta_(read_unity_meta(file)) {}

    ClipFile read() {
        Rig at_rest = models_.at_rest();
        at_rest.world_from_file.prescale(import_scale());
        contents_.capsules = capsules_of(at_rest, collider_meshes(objects_, models_));
        std::vector<const FbxRecord*> stacks;
        for (const FbxRecord& stack : objects_.top()["Objects"].children) {
            if (stack.name == "AnimationStack") stacks.push_back(&stack);
        }
        for (const UnityCut& cut : meta_.cuts) add_cut(cut, stacks);
        const bool is_cut = !contents_.clips.empty();
        for (const FbxRecord* stack : stacks) {
            if (std::ranges::count(meta_.cuts, name_of(*stack), &UnityCut::take) == 0 && (!is_cut || stacks.size() > 1))
                add_whole_take(*stack, is_cut);
        }
        return std::move(contents_);
    }

private:
    /// What Unity's import settings multiply the file's own metres by. A scale that the user gives stands instead.
    [[nodiscard]] double import_scale() const {
        if (options_.scale) return 1;
        return meta_.scale / (meta_.converts_units ? 1 : objects_.metres_per_unit());
    }

    [[nodiscard]] Rig rig_of(const FbxTakeLayers& layers) const {
        Rig rig = models_.animated(layers);
        constexpr double kSameScale = 1e-4;
        if (std::abs(import_scale() - 1) > kSameScale) {
            rig.world_from_file.prescale(import_scale());
            rig.notes.push_back(
                fmt::format("its .meta has Unity scale it by {:.4g} (globalScale and useFileScale), and so it is here",
                            import_scale()));
        }
        return rig;
    }

    void add_whole_take(const FbxRecord& stack, bool has_cuts) {
        const FbxTakeLayers layers = read_fbx_layers(objects_, stack, models_.targets());
        if (!layers.has_curves) return;  // Exporters leave an empty "Take 001" beside the real one.
        const std::string name = name_of(stack).empty() ? file_.stem().string() : name_of(stack);
        if (has_cuts) {
            return contents_.clips.front().notes.push_back(
                fmt::format("the take \"{}\" is left out, since the .meta cuts no clip from it", name));
        }
        add_clip(contents_, name, [&] {
            Rig rig = rig_of(layers);
            rig.span_the_keys();
            const TimeSpan span = stated_span(objects_, stack).value_or(TimeSpan{rig.start, rig.stop});
            rig.start = span.start;
            rig.stop = span.stop;
            try {
                return track_root(std::move(rig), options_);
            } catch (const UnusableClip& unusable) {
                throw UnusableClip{layers.notes.empty() ? unusable.why
                                                        : unusable.why + "; " + join(layers.notes, "; ")};
            }
        });
    }

    void add_cut(const UnityCut& cut, const std::vector<const FbxRecord*>& stacks) {
        const auto stack = std::ranges::find_if(stacks, [&](const FbxRecord* each) {
            return name_of(*each) == cut.take || (cut.take.empty() && stacks.size() == 1);
        });
        const double rate = objects_.frames_per_second();
        ClipTiming timing{cut.name};
        if (stack != stacks.end() && rate > 0 && cut.last_frame > cut.first_frame) {
            timing = {cut.name, (cut.last_frame - cut.first_frame) / rate, cut.events};
            for (ClipEvent& event : timing.events) event.seconds *= timing.seconds;
        }
        add_clip_with_events(contents_, std::move(timing), [&] {
            if (stack == stacks.end())
                throw UnusableClip{
                    fmt::format("the .meta cuts it from the take \"{}\", which the file lacks", cut.take)};
            if (rate <= 0) throw UnusableClip{"the .meta cuts it by frames, and the file states no frame rate"};
            if (!layers_.contains(*stack)) layers_[*stack] = read_fbx_layers(objects_, **stack, models_.targets());
            Rig rig = rig_of(layers_.at(*stack));
            rig.start = cut.first_frame / rate;
            rig.stop = cut.last_frame / rate;
            rig.notes.push_back(fmt::format("the .meta cuts it from frames {:g} to {:g} of \"{}\", at {:.4g} a second",
                                            cut.first_frame, cut.last_frame, name_of(**stack), rate));
            RootTrack track = track_root(std::move(rig), options_);
            apply_root_settings(cut.settings, options_, track);
            return track;
        });
    }

    Path file_;
    ClipOptions options_;
    FbxObjects objects_;
    FbxModels models_;
    UnityMeta meta_;
    std::map<const FbxRecord*, FbxTakeLayers> layers_;  ///< Many cuts can share one long take.
    ClipFile contents_;
};

}  // namespace

ClipFile read_fbx_clips(const Path& file, const ClipOptions& options) {
    return FbxReader(file, options).read();
}

}  // namespace framewise
