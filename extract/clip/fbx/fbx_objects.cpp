#include "extract/clip/fbx/fbx_objects.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "extract/clip/clip_file.h"
#include "extract/clip/transforms.h"

namespace framewise {
namespace {

/// A property's name, two type names and flags come before its value.
constexpr size_t kFirstValue = 4;

/// Since FBX 7.7 the header may choose a coarser unit of time. 127 there is the old one.
bool has_new_time_unit(const FbxFile& file) {
    constexpr int kFirstWithChoice = 7700;
    constexpr int kFirstWithNewDefault = 8000;
    constexpr double kOldUnit = 127;
    const FbxRecord& choice = file.top()["FBXHeaderExtension"]["OtherFlags"]["TCDefinition"];
    return file.version() >= kFirstWithChoice &&
           choice.number(0, file.version() < kFirstWithNewDefault ? kOldUnit : 0) != kOldUnit;
}

}  // namespace

FbxObjects::FbxObjects(const Path& file) : file_(file) {
    if (has_new_time_unit(file_)) time_per_second_ = 141'120'000;
    std::map<std::int64_t, const FbxRecord*> objects;
    for (const FbxRecord& object : top()["Objects"].children) objects.emplace(object.id(0), &object);
    for (const FbxRecord& connection : top()["Connections"].children) {
        const auto object = objects.find(connection.id(1));
        if (object != objects.end() && connection.text(0).starts_with('O'))
            connections_[connection.id(2)].push_back({object->second, connection.text(3)});
    }
    for (const FbxRecord& kind : top()["Definitions"].children)
        defaults_.emplace(kind.text(0), &kind["PropertyTemplate"]);
}

std::vector<FbxConnection> FbxObjects::connected(std::int64_t owner, std::string_view kind) const {
    std::vector<FbxConnection> found;
    if (const auto all = connections_.find(owner); all != connections_.end()) {
        std::ranges::copy_if(all->second, std::back_inserter(found),
                             [&](const FbxConnection& connection) { return connection.object->name == kind; });
    }
    return found;
}

const FbxRecord* FbxObjects::find_property(const FbxRecord& object, std::string_view property) const {
    const auto defaults = defaults_.find(object.name);
    for (const FbxRecord* holder : {&object, defaults == defaults_.end() ? &object : defaults->second}) {
        for (const FbxRecord& entry : (*holder)["Properties70"].children) {
            if (entry.text(0) == property && entry.values.size() > kFirstValue) return &entry;
        }
    }
    return nullptr;
}

std::optional<double> FbxObjects::number(const FbxRecord& object, std::string_view property) const {
    const FbxRecord* entry = find_property(object, property);
    return entry == nullptr ? std::nullopt : std::optional(entry->number(kFirstValue, 0));
}

Eigen::Vector3d FbxObjects::vector(const FbxRecord& object, std::string_view property, double otherwise) const {
    const FbxRecord* entry = find_property(object, property);
    if (entry == nullptr) return Eigen::Vector3d::Constant(otherwise);
    return {entry->number(kFirstValue, otherwise), entry->number(kFirstValue + 1, otherwise),
            entry->number(kFirstValue + 2, otherwise)};
}

double FbxObjects::setting(std::string_view property, double otherwise) const {
    return number(top()["GlobalSettings"], property).value_or(otherwise);
}

double FbxObjects::frames_per_second() const {
    constexpr double kNtsc = 1000.0 / 1001;
    // By TimeMode. 0 stands for the custom rate.
    constexpr std::array<double, 19> kRates{30, 120, 100,  60,         50, 48, 30, 30,         30 * kNtsc, 30 * kNtsc,
                                            25, 24,  1000, 24 * kNtsc, 0,  96, 72, 60 * kNtsc, 120 * kNtsc};
    const double mode = setting("TimeMode", 0);
    const double rate = mode >= 0 && mode < kRates.size() ? kRates.at(static_cast<size_t>(mode)) : 0;
    return rate > 0 ? rate : setting("CustomFrameRate", 0);
}

double FbxObjects::metres_per_unit() const {
    const double centimetres = setting("UnitScaleFactor", 1);
    if (const bool is_positive = centimetres > 0; !is_positive)
        throw FileFault{"damaged: its UnitScaleFactor is not positive"};
    return centimetres / 100;
}

Eigen::Affine3d FbxObjects::world_from_file() const {
    const auto axis = [&](const std::string& name, double otherwise) {
        const double index = setting(name, otherwise);
        if (index != 0 && index != 1 && index != 2) return Eigen::Vector3d::Zero().eval();
        return (Eigen::Vector3d::Unit(static_cast<int>(index)) * (setting(name + "Sign", 1) < 0 ? -1 : 1)).eval();
    };
    const Eigen::Vector3d up = axis("UpAxis", 1);
    if (up.isZero()) throw FileFault{"damaged: its UpAxis is no axis"};
    int up_index = 0;
    up.cwiseAbs().maxCoeff(&up_index);
    const bool is_left_handed = axis("CoordAxis", -1).cross(up).dot(axis("FrontAxis", -1)) < 0;
    return Eigen::Scaling(is_left_handed ? -1.0 : 1.0, 1.0, 1.0) * upright(up_index, up.sum() < 0) *
           Eigen::Scaling(metres_per_unit());
}

std::string name_of(const FbxRecord& object) {
    const std::string_view full = object.text(1);
    // "Hips\0\1Model" in a binary file, and "Model::Hips" in ASCII.
    if (const size_t end = full.find('\0'); end != std::string_view::npos) return std::string(full.substr(0, end));
    const size_t start = full.find("::");
    return with_replaced(std::string(start == std::string_view::npos ? full : full.substr(start + 2)), "&quot;", "\"");
}

}  // namespace framewise
