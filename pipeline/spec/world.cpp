#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "pipeline/batch/assimp_guard.h"
#include "pipeline/spec/pixel_reader.h"

namespace framewise {
namespace {

constexpr double kOnePlace = 0.05;  // Metres by which a place may differ when it is typed twice.
constexpr size_t kMostOnAFrame = 50;

Vec3 place_of(const KeyedJson& landmark, const SpecWorld& world, const std::multimap<std::string, Vec3>& nodes) {
    const std::string name = landmark.text_or("name", "");
    if (const auto given = landmark.find("world")) {
        const std::vector<KeyedJson> place = given->items();
        return {place[0].number(), place[1].number(), place[2].number()};
    }
    if (nodes.count(name) > 1)
        landmark.fail(fmt::format("the scene has {} nodes of that name; give its \"world\"", nodes.count(name)));
    if (world.ambiguous_places.contains(name))
        landmark.fail("landmarks at different places have that name; give its \"world\"");
    if (world.places.contains(name)) return world.places.at(name);
    std::vector<std::string> names;
    for (const auto& [known, place] : nodes) names.push_back(known);
    landmark.fail(nodes.empty() ? "it needs its \"world\", or a \"scene\" with a node of its name"
                                : "it has no \"world\", and in the scene, " + unknown_name("node", name, names));
}

void read_landmarks(const KeyedJson& list, const std::multimap<std::string, Vec3>& nodes, PixelReader& pixels,
                    SpecWorld& world) {
    std::set<std::string> named;
    for (const KeyedJson& json : list.items()) {
        const std::string name = json.text_or("name", json.pointer());
        const Vec3 place = place_of(json, world, nodes);
        if (!named.insert(name).second && length(place - world.places.at(name)) > kOnePlace)
            world.ambiguous_places.insert(name);
        world.places[name] = place;
        // One that only a timed run passes needs no click.
        if (!json.find("pixel")) continue;
        const int frame = json.at("frame").integer();
        world.landmarks.push_back({name, place, frame, pixels.point(json.at("pixel"))});
        if (static_cast<size_t>(std::ranges::count(world.landmarks, frame, &Landmark::frame)) > kMostOnAFrame)
            json.fail(fmt::format("more than the limit of {} landmarks on one frame", kMostOnAFrame));
    }
}

KnownLength read_known_length(const KeyedJson& json, PixelReader& pixels) {
    constexpr double kShortest = 10;  // Pixels. A slip of one is then a tenth of the scale.
    const std::vector<KeyedJson> ends = json.at("pixels").items();
    const KnownLength known{json.at("frame").integer(), pixels.point(ends[0]), pixels.point(ends[1]),
                            json.at("metres").number()};
    if (distance(known.a, known.b) < kShortest)
        json.at("pixels").fail(fmt::format("its ends are under {} pixels apart", kShortest));
    return known;
}

}  // namespace

void read_world(const SpecLayers& layers, PixelReader& pixels, Spec& spec) {
    SpecWorld& world = spec.world;
    Scene scene;
    if (const auto file = layers.find("scene")) scene = read_guarded_scene(file->path());
    for (const auto& [name, place] : scene.places) {
        if (scene.places.count(name) == 1) world.places[name] = place;
    }
    if (const auto list = layers.find("landmarks")) read_landmarks(*list, scene.places, pixels, world);
    if (const auto known = layers.find("knownLength")) world.known_length = read_known_length(*known, pixels);
    world.body_height = layers.find_number("bodyHeight");
    // A known length does not say where in a scene it is.
    const bool is_by_length = (world.known_length || world.body_height) && world.landmarks.empty();
    world.surface = is_by_length ? nullptr : scene.surface;
    world.ground_height = layers.find_number("groundHeight");
    if (!world.surface && (world.ground_height || is_by_length))
        world.surface = std::make_shared<FlatGround>(world.ground_height.value_or(0));
    if (!is_by_length) world.water_level = layers.find_number("waterLevel");
    world.vertical_degrees = layers.find_number("verticalFov");
    if (const auto subject = layers.find("subject"); subject && subject->find("feet"))
        world.feet = pixels.point(subject->at("feet"));
}

}  // namespace framewise
