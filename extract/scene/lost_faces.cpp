#include "extract/scene/lost_faces.h"

#include <span>

#include <fmt/core.h>

#include "core/error.h"
#include "core/text.h"

namespace framewise {
namespace {

constexpr size_t kHeadBytes = 65536;

/// An OFF file's first two numbers count its vertices and its faces.
std::optional<double> faces_in_off(const std::string& head) {
    std::vector<double> numbers;
    for (const auto& line : split(head, "\r\n")) {
        const std::string code(line.substr(0, line.find('#')));
        for (const auto& word : split(code, " \t")) {
            if (const std::optional<double> number = parse_number(word)) numbers.push_back(*number);
        }
        if (numbers.size() >= 2) return numbers[1];
    }
    return std::nullopt;
}

}  // namespace

void require_every_face(const Path& file, const aiScene& loaded) {
    const std::string extension = extension_of(file);
    if (extension == ".ply" && read_head(file, kHeadBytes).find("element tristrips") != std::string::npos)
        throw Error(file.generic_string(), "a PLY's triangle strips cannot be read; export it with plain faces");
    if (extension != ".off") return;
    double faces = 0;
    for (const aiMesh* mesh : std::span(loaded.mMeshes, loaded.mNumMeshes)) faces += mesh->mNumFaces;
    if (const double stated = faces_in_off(read_head(file, kHeadBytes)).value_or(0); faces < stated)
        throw Error(file.generic_string(),
                    fmt::format("only {} of its {} faces can be read, as an OFF face may have no more than 9 corners; "
                                "export it with triangles",
                                faces, stated));
}

}  // namespace framewise
