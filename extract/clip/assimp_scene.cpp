#include "extract/clip/assimp_scene.h"

#include <algorithm>
#include <numbers>
#include <span>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <fmt/core.h>

#include "core/error.h"
#include "core/json.h"
#include "core/text.h"
#include "extract/clip/clip_file.h"

/// Debian builds Assimp with assertions on, and a failed one would end the whole run. It exports no way to set a
/// handler, so this takes the place of the function that they call. Thrown, the failure costs only the one file.
namespace Assimp {
// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage)
void aiAssertViolation(const char* expression, const char* /*file*/, int /*line*/) {
    // A node whose keys all lie outside its take. Assimp goes on soundly, and leaves the node unanimated.
    if (std::string_view(expression) == "!keys.empty()") return;
    throw std::runtime_error(fmt::format("it breaks Assimp's assumption that {}", expression));
}
}  // namespace Assimp

namespace framewise {
namespace {

constexpr std::string_view kBinaryFbxMagic = "Kaydara FBX Binary";
constexpr int kOldestFbxVersion = 7100;
constexpr size_t kHeadBytes = 4096;

SceneFormat format_of(const Path& file, bool any_format) {
    const std::string extension = extension_of(file);
    if (extension == ".fbx") return SceneFormat::Fbx;
    if (extension == ".bvh") return SceneFormat::Bvh;
    if (any_format && extension != ".dae" && extension != ".gltf" && extension != ".glb") return SceneFormat::Other;
    return extension == ".dae" ? SceneFormat::Collada : SceneFormat::Gltf;
}

std::string format_name(SceneFormat format) {
    constexpr std::array kNames{"FBX", "glTF", "BVH", "Collada", "a mesh that Assimp reads"};
    return kNames.at(static_cast<size_t>(format));
}

/// 6100 for FBX 6.1; empty for a file that is not FBX.
std::optional<int> fbx_version(const std::string& head) {
    constexpr size_t kVersionOffset = 23;
    if (head.starts_with(kBinaryFbxMagic) && head.size() > kVersionOffset + 1) {
        return static_cast<unsigned char>(head[kVersionOffset]) | static_cast<unsigned char>(head[kVersionOffset + 1])
                                                                      << 8;
    }
    constexpr std::string_view kLabel = "FBXVersion:";
    const size_t label = head.find(kLabel);
    if (label == std::string::npos) return std::nullopt;
    const std::string_view rest = std::string_view(head).substr(label + kLabel.size());
    const std::optional<double> version = parse_number(rest.substr(0, rest.find('\n')));
    return version && *version > 0 && *version < 1e6 ? std::optional(static_cast<int>(*version)) : std::nullopt;
}

void require_readable_fbx(const Path& file, const std::string& head) {
    const std::optional<int> version = fbx_version(head);
    if (!version) throw Error(file.string(), "not an FBX file, or cut short: it has no FBX header");
    if (*version < kOldestFbxVersion) {
        throw Error(
            file.string(),
            fmt::format("FBX {}.{} (version {}) is too old to read. Export it again as FBX 2011 (7.1) or later, or as "
                        "glTF; Autodesk's FBX Converter upgrades a file whose source is lost",
                        *version / 1000, *version % 1000 / 100, *version));
    }
}

/// Assimp reads an ASCII FBX that stops between two blocks as a shorter, sound file.
void require_closed_blocks(const Path& file, std::string_view text) {
    int depth = 0;
    char until = 0;  // The end of the string or comment that we are in.
    for (const char c : text) {
        if (until != 0) {
            if (c == until) until = 0;
        } else if (c == '"' || c == ';') {
            until = c == '"' ? '"' : '\n';
        } else {
            depth += int{c == '{'} - int{c == '}'};
            if (depth > kMostJsonDepth) {
                throw Error(file.string(), fmt::format("nested deeper than the limit of {}", kMostJsonDepth));
            }
        }
    }
    if (depth != 0 || text.find("\nConnections:") == std::string_view::npos) {
        throw Error(file.string(), "the FBX is cut short: it ends before its connections do");
    }
}

/// The file's text made safe for Assimp, or nothing where Assimp should open the file itself.
std::optional<std::string> cleaned_text(const Path& file, SceneFormat format) {
    if (format == SceneFormat::Other) {
        // From memory, so that it cannot open the other files that it names.
        std::string bytes = read_bytes(file, kMostClipBytes);
        return extension_of(file) == ".obj" ? decode_text(std::move(bytes)) : bytes;
    }
    if (format != SceneFormat::Fbx) {
        // Assimp would read any other format under this name, and its units would then be taken wrongly.
        const std::string head = read_head(file, kHeadBytes);
        const std::string text = decode_text(head);
        const bool is_gltf = head.starts_with("glTF") || trim(text).starts_with('{');
        if (format == SceneFormat::Gltf ? is_gltf : text.find("<COLLADA") != std::string::npos) return std::nullopt;
        throw Error(file.string(), fmt::format("cut short or not {0}: it has no {0} header", format_name(format)));
    }
    if (const std::string head = read_head(file, kHeadBytes); head.starts_with(kBinaryFbxMagic)) {
        require_readable_fbx(file, head);
        return std::nullopt;
    }
    std::string text = decode_text(read_bytes(file, kMostClipBytes));
    require_readable_fbx(file, text.substr(0, kHeadBytes));
    require_closed_blocks(file, text);
    return text;
}

/// A file may name any other. All that it gets is itself, and a glTF's `.bin` buffers in or under its folder.
class OwnFilesOnly : public Assimp::IOSystem {
public:
    explicit OwnFilesOnly(Path file) : file_(std::move(file)) {}

    bool Exists(const char* name) const override { return is_allowed(name); }
    Assimp::IOStream* Open(const char* name, const char* mode) override {
        return is_allowed(name) ? disk_.Open(name, mode) : nullptr;
    }
    void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }
    [[nodiscard]] char getOsSeparator() const override { return disk_.getOsSeparator(); }

private:
    [[nodiscard]] bool is_allowed(const Path& name) const {
        std::error_code unknown;
        if (!std::filesystem::is_regular_file(name, unknown)) return false;
        return is_same_file(name, file_) ||
               (extension_of(name) == ".bin" && !relative_text(name, file_.parent_path()).starts_with("../"));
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
            throw Error(file.string(), fmt::format("the scene is past the limit of {} nodes, or of {} levels",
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

AssimpScene::AssimpScene(const Path& file, bool pivots, bool any_format)
    : importer_(std::make_unique<Assimp::Importer>()), format_(format_of(file, any_format)) {
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, pivots);
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_MATERIALS, false);
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);

    importer_->SetIOHandler(std::make_unique<OwnFilesOnly>(file).release());
    const std::optional<std::string> text = cleaned_text(file, format_);
    scene_ = text ? importer_->ReadFileFromMemory(text->data(), text->size(), 0,
                                                  join(split(extension_of(file), "."), "").c_str())
                  : importer_->ReadFile(file.string(), 0);
    if (scene_ == nullptr || scene_->mRootNode == nullptr) {
        constexpr size_t kLongestShown = 200;
        std::string cause = importer_->GetErrorString();
        // Assimp's stand-in name for text that it is handed.
        if (cause.starts_with("$$$")) cause = "line " + cause.substr(cause.find(':') + 1);
        throw Error(file.string(), fmt::format("cut short, damaged or not {}: {}", format_name(format_),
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
    constexpr double kQuarterTurn = std::numbers::pi / 2;
    const std::array upright{Eigen::AngleAxisd(sign * kQuarterTurn, Eigen::Vector3d::UnitZ()),
                             Eigen::AngleAxisd((1 - sign) * kQuarterTurn, Eigen::Vector3d::UnitX()),
                             Eigen::AngleAxisd(-sign * kQuarterTurn, Eigen::Vector3d::UnitX())};
    return Eigen::Affine3d(upright.at(static_cast<size_t>(axis))) * Eigen::Scaling(metres);
}

Eigen::Affine3d AssimpScene::parent_from_node(const aiNode& node) const {
    Eigen::Affine3d pose = Eigen::Affine3d::Identity();
    // Assimp 6 turns and scales an FBX's top node for some files only. `world_from_file` does it for all.
    if (format_ == SceneFormat::Fbx && &node == scene_->mRootNode) return pose;
    for (unsigned row = 0; row < 3; ++row) {
        for (unsigned column = 0; column < 4; ++column) pose(row, column) = node.mTransformation[row][column];
    }
    return pose;
}

}  // namespace framewise
