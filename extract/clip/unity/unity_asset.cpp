#include "extract/clip/unity/unity_asset.h"

#include <yaml-cpp/exceptions.h>

#include "core/error.h"
#include "core/text.h"
#include "extract/clip/unity/unity_clip.h"
#include "extract/clip/unity/unity_collider.h"
#include "extract/clip/unity/unity_events.h"

namespace framewise {
namespace {

std::string object_name(const UnityBlock& object, const Path& file) {
    const std::optional<UnityBlock> name = object.find("m_Name");
    return name && !name->text().empty() ? name->text() : file.stem().string();
}

/// Empty for a generic rig's Avatar, which has no human.
std::optional<double> human_scale(const UnityBlock& avatar) {
    const UnityBlock pointer = avatar.at("m_Avatar").at("m_Human");
    const UnityBlock human = pointer.find("data").value_or(pointer);
    if (const auto bones = human.find("m_HumanBoneIndex")) {
        const std::string indices = bones->text();  // In hexadecimal; -1 for a bone that is not mapped.
        if (indices.find_first_not_of('f') == std::string::npos) return std::nullopt;
    }
    const double scale = human.at("m_Scale").number();
    if (human.ends_file_with("m_Scale")) throw FileFault{"cut short: it ends at m_Scale"};
    if (scale <= 0) throw FileFault{"damaged: the human scale is not positive"};
    return scale;
}

ClipTiming timing_of(const UnityBlock& clip, const Path& file) {
    ClipTiming timing{object_name(clip, file), 0, read_unity_events(clip, "m_Events")};
    if (timing.events.empty()) return timing;
    const UnityBlock settings = clip.at("m_AnimationClipSettings");
    const double start = settings.at("m_StartTime").number();
    timing.seconds = settings.at("m_StopTime").number() - start;
    for (ClipEvent& event : timing.events) event.seconds -= start;
    return timing;
}

ClipFile read_objects(const std::vector<UnityObject>& objects, const Path& file, const ClipOptions& options) {
    ClipFile contents{.capsules = find_unity_colliders(objects)};
    for (const UnityObject& object : objects) {
        if (object.type == "AnimationClip") {
            add_clip_with_events(contents, timing_of(object.block, file),
                                 [&] { return read_unity_clip(object.block, options); });
        } else if (object.type == "Avatar") {
            if (const auto scale = human_scale(object.block))
                contents.avatars.push_back({object_name(object.block, file), *scale});
        }
    }
    return contents;
}

}  // namespace

ClipFile read_unity_asset(const Path& file, const ClipOptions& options) {
    const std::string text = decode_text(read_bytes(file, kMostClipBytes));
    const bool must_be_clip = extension_of(file) == ".anim";
    // Projects keep lighting and terrain in binary .asset files, whatever their serialisation mode.
    const bool binary = text.find('\0') != std::string::npos;
    if (binary && !must_be_clip) return {};
    const std::vector<UnityObject> objects = binary ? std::vector<UnityObject>{} : split_unity_objects(text);
    if (objects.empty()) {
        throw Error(file.generic_string(),
                    "not a Unity text asset, or cut short. If it is binary, set Unity's Asset Serialization to "
                    "Force Text and save it again");
    }
    try {
        if (text.find("\n<<<<<<<") != std::string::npos) throw FileFault{"it holds a merge conflict"};
        ClipFile contents = read_objects(objects, file, options);
        if (must_be_clip && contents.empty()) throw FileFault{"not a Unity clip: it holds no AnimationClip"};
        return contents;
    } catch (const YAML::Exception& error) {
        throw Error(file.generic_string(), "damaged: " + error.msg);
    }
}

}  // namespace framewise
