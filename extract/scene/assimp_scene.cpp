#include "extract/scene/assimp_scene.h"

#include <algorithm>
#include <span>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <fmt/core.h>

#include "core/error.h"
#include "core/json.h"
#include "core/text.h"
#include "core/uri.h"
#include "extract/clip/fbx/fbx_models.h"
#include "extract/clip/gltf/gltf_file.h"
#include "extract/clip/transforms.h"

/// Debian builds Assimp with assertions on, and a failed one would end the whole run. It exports no way to set a
/// handler, so this takes the place of the function that they call. Thrown, the failure costs only the one file.
namespace Assimp {
// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage)
void aiAssertViolation(const char* expression, const char* /*file*/, int /*line*/) {
    throw std::runtime_error(fmt::format("it breaks Assimp's assumption that {}", expression));
}
}  // namespace Assimp

namespace framewise {
namespace {

constexpr std::string_view kBinaryFbxMagic = "Kaydara FBX Binary";
constexpr size_t kHeadBytes = 4096;

SceneFormat format_of(const Path& file) {
    const std::string extension = extension_of(file);
    if (extension == ".fbx") return SceneFormat::Fbx;
    if (extension != ".dae" && extension != ".gltf" && extension != ".glb") return SceneFormat::Other;
    return extension == ".dae" ? SceneFormat::Collada : SceneFormat::Gltf;
}

std::string format_name(SceneFormat format) {
    constexpr std::array kNames{"FBX", "glTF", "Collada", "a mesh that Assimp reads"};
    return kNames.at(static_cast<size_t>(format));
}

/// Assimp reads an ASCII FBX that stops between two blocks as a shorter, sound file, and it does not invert a model's
/// PostRotation. So our own reader checks the file, and poses those models.
std::map<std::string, Eigen::Affine3d> post_rotated_models(const Path& file) {
    try {
        const FbxObjects objects(file);
        const FbxModels models(objects);
        const std::vector<RigNode>& nodes = models.at_rest().nodes;
        std::map<std::string, Eigen::Affine3d> poses;
        for (int index = 0; const RigNode& node : nodes) {
            if (objects.vector(models.record(index++), "PostRotation").isZero()) continue;
            if (std::ranges::count(nodes, node.name, &RigNode::name) > 1)
                throw FileFault{fmt::format(
                    "two models have the same name, \"{}\", and one has a PostRotation; rename it", node.name)};
            poses.emplace(node.name, node.pose(0));
        }
        return poses;
    } catch (const FileFault& fault) {
        throw Error(file.generic_string(), fault.why);
    }
}

/// Assimp reads packed integers as floats.
void require_plain_meshes(const Path& file) {
    try {
        for (const JsonView& extension : GltfFile(file).json().items("extensionsRequired")) {
            if (extension.text() == "KHR_mesh_quantization" || extension.text().ends_with("meshopt_compression"))
                throw FileFault{fmt::format(
                    "its meshes need {}, which is not read in a scene. Export it without gltfpack, or with its -noq",
                    extension.text())};
        }
    } catch (const FileFault& fault) {
        throw Error(file.generic_string(), fault.why);
    }
}

/// The file's text made safe for Assimp, or nothing where Assimp should open the file itself.
std::optional<std::string> cleaned_text(const Path& file, SceneFormat format) {
    if (format == SceneFormat::Other) {
        // From memory, so that it cannot open the other files that it names.
        std::string bytes = read_bytes(file, kMostClipBytes);
        return extension_of(file) == ".obj" ? decode_text(std::move(bytes)) : bytes;
    }
    // Assimp would read any other format under a name, and its units would then be taken wrongly.
    if (format == SceneFormat::Gltf) require_plain_meshes(file);
    const std::string head = read_head(file, kHeadBytes);
    if (format == SceneFormat::Collada && decode_text(head).find("<COLLADA") == std::string::npos)
        throw Error(file.generic_string(), "cut short or not Collada: it has no Collada header");
    if (format != SceneFormat::Fbx || head.starts_with(kBinaryFbxMagic)) return std::nullopt;
    return decode_text(read_bytes(file, kMostClipBytes));
}

/// A file may name any other. All that it gets is itself, and a glTF's `.bin` buffers in or under its folder.
class OwnFilesOnly : public Assimp::IOSystem {
public:
    explicit OwnFilesOnly(Path file) : file_(std::move(file)) {}

    bool Exists(const char* name) const override { return is_allowed(unescaped(name)); }
    Assimp::IOStream* Open(const char* name, const char* mode) override {
        const Path file = unescaped(name);
        return is_allowed(file) ? disk_.Open(file.generic_string().c_str(), mode) : nullptr;
    }
    void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }
    [[nodiscard]] char getOsSeparator() const override { return disk_.getOsSeparator(); }

private:
    /// Assimp joins a buffer's address to the folder as it is written, "%20" and all.
    [[nodiscard]] Path unescaped(const std::string& name) const {
        const size_t folder = file_.parent_path().generic_string().size();
        std::error_code unknown;
        if (std::filesystem::exists(name, unknown) || name.size() < folder) return name;
        return name.substr(0, folder) + percent_decoded(name.substr(folder));
    }

    [[nodiscard]] bool is_allowed(const Path& name) const {
        std::error_code unknown;
        if (!std::filesystem::is_regular_file(name, unknown)) return false;
        return is_same_file(name, file_) || may_open_as_buffer(file_, name);
    }

    Path file_;
    Assimp::DefaultIOSystem disk_;
};

std::vector<const aiNode*> list_nodes(const aiScene& scene, const Path& file) {
    std::vector<const aiNode*> nodes;
    std::vector<std::pair<const aiNode*, int>> waiting{{scene.mRootNode, 1}};
    while (!waiting.empty()) {
        const auto [node, depth] = waiting.back();
        waiting.pop_back();
        nodes.push_back(node);
        if (nodes.size() > kMostSceneNodes || depth > kMostSceneDepth) {
            throw Error(file.generic_string(), fmt::format("the scene is past the limit of {} nodes, or of {} levels",
                                                           kMostSceneNodes, kMostSceneDepth));
        }
        for (unsigned i = node->mNumChildren; i-- > 0;) waiting.emplace_back(node->mChildren[i], depth + 1);
    }
    return nodes;
}

/// Assimp stores the same setting as a float in one release and a double in the next.
double setting(const aiScene& scene, const char* key, double otherwise) {
    if (scene.mMetaData == nullptr) return otherwise;
    if (int32_t whole = 0; scene.mMetaData->Get(key, whole)) return whole;
    if (float single = 0; scene.mMetaData->Get(key, single)) return single;
    if (double precise = 0; scene.mMetaData->Get(key, precise)) return precise;
    return otherwise;
}

}  // namespace

AssimpScene::AssimpScene(const Path& file) : importer_(std::make_unique<Assimp::Importer>()), format_(format_of(file)) {
    if (format_ == SceneFormat::Fbx) corrected_poses_ = post_rotated_models(file);
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_MATERIALS, false);
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);

    importer_->SetIOHandler(std::make_unique<OwnFilesOnly>(file).release());
    const std::optional<std::string> text = cleaned_text(file, format_);
    scene_ = text ? importer_->ReadFileFromMemory(text->data(), text->size(), 0,
                                                  join(split(extension_of(file), "."), "").c_str())
                  : importer_->ReadFile(file.generic_string(), 0);
    if (scene_ == nullptr || scene_->mRootNode == nullptr) {
        constexpr size_t kLongestShown = 200;
        std::string cause = importer_->GetErrorString();
        // Assimp's stand-in name for text that it is handed.
        if (cause.starts_with("$$$")) cause = "line " + cause.substr(cause.find(':') + 1);
        throw Error(file.generic_string(), fmt::format("cut short, damaged or not {}: {}", format_name(format_),
                                                       cause.substr(0, kLongestShown)));
    }
    nodes_ = list_nodes(*scene_, file);
}

AssimpScene::~AssimpScene() = default;

Eigen::Affine3d AssimpScene::world_from_file() const {
    // glTF is in metres and Y up by definition, and Assimp puts Collada's unit and axis in the scene's top node.
    if (format_ != SceneFormat::Fbx) return Eigen::Affine3d::Identity();
    const int axis = std::clamp(static_cast<int>(setting(*scene_, "UpAxis", 1)), 0, 2);
    const double sign = setting(*scene_, "UpAxisSign", 1) < 0 ? -1 : 1;
    const double metres = setting(*scene_, "UnitScaleFactor", 1) / 100;
    return upright(axis, sign < 0) * Eigen::Scaling(metres);
}

Eigen::Affine3d AssimpScene::parent_from_node(const aiNode& node) const {
    if (const auto corrected = corrected_poses_.find(node.mName.C_Str()); corrected != corrected_poses_.end())
        return corrected->second;
    Eigen::Affine3d pose = Eigen::Affine3d::Identity();
    // Assimp 6 turns and scales an FBX's top node for some files only. `world_from_file` does it for all.
    if (format_ == SceneFormat::Fbx && &node == scene_->mRootNode) return pose;
    for (unsigned row = 0; row < 3; ++row) {
        for (unsigned column = 0; column < 4; ++column) pose(row, column) = node.mTransformation[row][column];
    }
    return pose;
}

}  // namespace framewise
