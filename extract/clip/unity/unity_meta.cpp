#include "extract/clip/unity/unity_meta.h"

#include <yaml-cpp/exceptions.h>

#include "core/error.h"
#include "core/text.h"
#include "extract/clip/unity/unity_events.h"

namespace framewise {
namespace {

constexpr std::uintmax_t kMostMetaBytes = 64 * kMebibyte;

// Values of animationType.
constexpr double kLegacy = 1;
constexpr double kHumanoid = 3;

UnityCut read_cut(const UnityBlock& clip, double animation_type) {
    const auto is_set = [&](const char* key) { return animation_type != kLegacy && clip.number_or(key, 0) != 0; };
    const std::optional<UnityBlock> take = clip.find("takeName");
    if (clip.ends_file_with("lastFrame")) throw FileFault{"cut short: it ends at lastFrame"};
    return {clip.at("name").text(),
            take ? take->text() : "",
            clip.at("firstFrame").number(),
            clip.at("lastFrame").number(),
            {animation_type == kHumanoid && is_set("mirror"), is_set("loopBlendPositionXZ"),
             is_set("loopBlendPositionY"), is_set("loopBlendOrientation")},
            read_unity_events(clip, "events")};
}

UnityMeta read_importer(const UnityBlock& importer) {
    UnityMeta meta;
    if (const auto animations = importer.find("animations")) {
        for (const UnityBlock& clip : animations->items("clipAnimations"))
            meta.cuts.push_back(read_cut(clip, importer.number_or("animationType", kHumanoid)));
    }
    if (const auto meshes = importer.find("meshes")) {
        meta.scale = meshes->number_or("globalScale", 1);
        // Before Unity 5 there was no such setting, and the scale alone turned the file's unit into metres.
        meta.converts_units = meshes->number_or("useFileScale", meta.scale == 1 ? 1 : 0) != 0;
        if (meta.scale <= 0) throw FileFault{"damaged: globalScale is not positive"};
    }
    return meta;
}

}  // namespace

UnityMeta read_unity_meta(const Path& model) {
    const Path file = meta_file_of(model).value_or("");
    if (file.empty()) return {};
    const std::string text = decode_text(read_bytes(file, kMostMetaBytes));
    try {
        if (text.find("\n<<<<<<<") != std::string::npos) throw FileFault{"it holds a merge conflict"};
        for (const UnityObject& object : split_unity_objects(text)) {
            if (object.type == "ModelImporter") return read_importer(object.block);
        }
        if (text.find("guid:") == std::string::npos) throw FileFault{"not a Unity .meta in text, or cut short"};
        return {};
    } catch (const FileFault& fault) {
        throw Error(file.generic_string(), fault.why);
    } catch (const YAML::Exception& error) {
        throw Error(file.generic_string(), "damaged: " + error.msg);
    }
}

}  // namespace framewise
