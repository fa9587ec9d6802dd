#include "extract/scene/triangulation.h"

#include <algorithm>
#include <array>
#include <deque>
#include <memory>

#include <GL/glu.h>

namespace framewise {
namespace {

Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The normal of each triangle of the fan from the first corner, as long as twice its area.
std::vector<Vec3> fan_normals(const std::vector<Vec3>& face) {
    std::vector<Vec3> normals;
    for (size_t i = 2; i < face.size(); ++i) normals.push_back(cross(face[i - 1] - face[0], face[i] - face[0]));
    return normals;
}

Vec3 normal_of(const std::vector<Vec3>& fan) {
    constexpr double kCancelled = 1e-3;  // The two halves of a crossed face leave this share of their area, or less.
    Vec3 sum;
    for (const Vec3& normal : fan) sum = sum + normal;
    const Vec3 largest = std::ranges::max(fan, {}, length);
    return unit(length(sum) > kCancelled * length(largest) ? sum : largest);
}

struct Tessellation {
    std::vector<Vec3>& triangles;
    std::deque<Vec3> corners;  ///< The face's, then the points at which its edges cross. GLU keeps their addresses.
    bool has_failed = false;
};

void add_corner(void* corner, void* state) {
    static_cast<Tessellation*>(state)->triangles.push_back(*static_cast<const Vec3*>(corner));
}

void add_crossing(GLdouble* /*place*/, void** ends, GLfloat* weights, void** made, void* state) {
    // From the first end, because the weights are in single precision and the face may be far from the origin.
    const Vec3 first = *static_cast<const Vec3*>(ends[0]);
    Vec3 point = first;
    for (size_t i = 1; i < 4; ++i) {
        if (ends[i] != nullptr) point = point + (*static_cast<const Vec3*>(ends[i]) - first) * weights[i];
    }
    *made = &static_cast<Tessellation*>(state)->corners.emplace_back(point);
}

void note_failure(GLenum /*error*/, void* state) {
    static_cast<Tessellation*>(state)->has_failed = true;
}

/// With this callback set, GLU gives separate triangles, and no fans or strips.
void ignore_edge_flag(GLboolean /*is_on_the_outline*/) {}

bool tessellate(const std::vector<Vec3>& face, Vec3 normal, std::vector<Vec3>& triangles) {
    using Callback = void (*)();
    const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> owner(gluNewTess(), gluDeleteTess);
    GLUtesselator* const glu = owner.get();
    if (glu == nullptr) return false;
    gluTessCallback(glu, GLU_TESS_VERTEX_DATA, reinterpret_cast<Callback>(add_corner));
    gluTessCallback(glu, GLU_TESS_COMBINE_DATA, reinterpret_cast<Callback>(add_crossing));
    gluTessCallback(glu, GLU_TESS_ERROR_DATA, reinterpret_cast<Callback>(note_failure));
    gluTessCallback(glu, GLU_TESS_EDGE_FLAG, reinterpret_cast<Callback>(ignore_edge_flag));
    gluTessNormal(glu, 0, 0, 1);

    // GLU would flatten the face along an axis, which can fold one that is bent.
    const Vec3 across = unit(cross(normal, std::abs(normal.x) < std::abs(normal.y) ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    const Vec3 along = cross(normal, across);
    Tessellation state{triangles, {face.begin(), face.end()}};
    gluTessBeginPolygon(glu, &state);
    gluTessBeginContour(glu);
    for (size_t i = 0; i < face.size(); ++i) {
        std::array flat{dot(face[i] - face[0], across), dot(face[i] - face[0], along), 0.0};
        gluTessVertex(glu, flat.data(), &state.corners[i]);
    }
    gluTessEndContour(glu);
    gluTessEndPolygon(glu);
    return !state.has_failed;
}

bool is_a_fan(const std::vector<Vec3>& fan, Vec3 normal) {
    return std::ranges::all_of(fan, [&](Vec3 own) { return dot(own, normal) >= 0; });
}

}  // namespace

bool triangulate(const std::vector<Vec3>& face, std::vector<Vec3>& triangles) {
    if (face.size() > 3) {
        // A fan is the face itself unless one of its triangles is turned over. It is also how a bent quad is drawn.
        const std::vector<Vec3> fan = fan_normals(face);
        if (const Vec3 normal = normal_of(fan); !is_a_fan(fan, normal)) return tessellate(face, normal, triangles);
    }
    for (size_t i = 2; i < face.size(); ++i) triangles.insert(triangles.end(), {face[0], face[i - 1], face[i]});
    return true;
}

}  // namespace framewise
