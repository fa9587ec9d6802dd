#include "measure/motion/contradictions.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/text.h"
#include "measure/motion/samples.h"

namespace framewise {
namespace {

std::string metres(double value) {
    return number_text(value, 2) + " m";
}

bool agree(double a, double b, double slack, const ContradictionOptions& options) {
    return std::abs(a / b - 1) <= options.most_disagreement + slack;
}

/// The height, over `foot`, of what is straight above it and on that ray.
double height_over(Vec3 foot, Vec3 eye, Vec3 ray) {
    return eye.y + ray.y * length(level(foot - eye)) / std::max(length(level(ray)), 1e-3) - foot.y;
}

class CrossCheck {
public:
    CrossCheck(const SubjectView& view, const CameraSolve& camera, const OtherMarks& marks, const Pose& pose, Vec3 feet,
               const ContradictionOptions& options)
        : view_(view), camera_(camera), marks_(marks), pose_(pose), feet_(feet), options_(options) {}

    [[nodiscard]] Contradictions find() const {
        for (const auto check :
             {&CrossCheck::feet_and_box, &CrossCheck::ground_and_parallax, &CrossCheck::length_and_landmarks,
              &CrossCheck::scene_and_landmarks, &CrossCheck::scene_and_level, &CrossCheck::water_and_feet,
              &CrossCheck::ground_and_lowest_landmarks, &CrossCheck::body_size}) {
            if (std::string why = (this->*check)(); !why.empty()) return {why};
        }
        Contradictions found;
        if (marks_.known_length && !length_by_landmarks())
            found.warnings.emplace_back(
                "\"knownLength\" is not used: it is not on the ground, or the camera is not known on its frame");
        if (!is_ground_confirmed() && !has_a_landmark_on_the_ground())
            found.warnings.push_back(
                fmt::format("nothing confirms the {}, by which the body is {} tall; if that is wrong, so is every "
                            "figure. To check it, {}",
                            ground_key(), metres(body_height()), kHowToConfirm));
        return found;
    }

private:
    static constexpr std::string_view kHowToConfirm =
        "mark a landmark on the ground, or give the body's height as a \"knownLength\"";

    [[nodiscard]] std::string ground_key() const {
        return view_.surface->is_a_scene() ? "\"scene\"" : "\"groundHeight\"";
    }
    [[nodiscard]] Vec3 ray(Pixel pixel) const { return camera_.path.lens.ray(pose_, pixel); }
    [[nodiscard]] double camera_height() const { return std::abs(pose_.position.y - feet_.y); }
    [[nodiscard]] bool stands_in_water() const { return view_.water_level && feet_.y < *view_.water_level; }
    /// A swimmer's feet are not on the bed, so the bed does not give its size.
    [[nodiscard]] bool may_be_swimming() const { return stands_in_water() && marks_.enters_water; }
    [[nodiscard]] double body_height() const {
        return height_over(feet_, pose_.position, ray({view_.feet.x, view_.mark.box.y}));
    }

    [[nodiscard]] std::optional<double> length_by_landmarks() const {
        if (!marks_.known_length) return std::nullopt;
        const KnownLength& known = *marks_.known_length;
        const std::optional<Pose>& pose = camera_.path.poses[static_cast<size_t>(known.frame)];
        if (!pose) return std::nullopt;
        const auto [foot, head] = known.a.y > known.b.y ? std::pair{known.a, known.b} : std::pair{known.b, known.a};
        const Vec3 high = camera_.path.lens.ray(*pose, head);
        const std::optional<SurfaceHit> base = view_.surface->cast(pose->position, camera_.path.lens.ray(*pose, foot));
        if (!base) return std::nullopt;
        if (std::abs(foot.y - head.y) > std::abs(foot.x - head.x))
            return height_over(base->point, pose->position, high);
        const std::optional<SurfaceHit> end = view_.surface->cast(pose->position, high);
        return end ? std::optional{length(end->point - base->point)} : std::nullopt;
    }

    /// Call it only after the checks of parallax and length have passed. With no landmarks, the ground is wherever the
    /// length stands.
    [[nodiscard]] bool is_ground_confirmed() const {
        return !marks_.has_landmarks || may_be_swimming() || camera_.surface_over_parallax || length_by_landmarks();
    }

    [[nodiscard]] bool has_a_landmark_on_the_ground() const {
        const double near = options_.most_disagreement * std::min(camera_height(), options_.usual_body.most);
        return std::ranges::any_of(camera_.landmarks, [&](const LandmarkFit& fit) {
            // A little to each side too, since a landmark is a corner, and a ray may just miss that.
            return fit.used &&
                   std::ranges::any_of(
                       std::array{Vec3{1, 1, 1}, Vec3{1, 1, -1}, Vec3{-1, 1, 1}, Vec3{-1, 1, -1}}, [&](Vec3 side) {
                           const std::optional<SurfaceHit> hit = view_.surface->under(fit.landmark.world + side * near);
                           return hit && fit.landmark.world.y - hit->point.y < near;
                       });
        });
    }

    [[nodiscard]] std::string feet_and_box() const {
        const Box& box = view_.mark.box;
        const double reach = options_.feet_margin * box.height;
        const bool is_at_its_bottom = view_.feet.x > box.x - reach && view_.feet.x < box.x + box.width + reach &&
                                      view_.feet.y > box.y + box.height / 2 &&
                                      view_.feet.y < box.y + box.height + reach;
        return is_at_its_bottom || stands_in_water()
                   ? ""
                   : "the subject's \"feet\" are not at the bottom of its \"box\"; mark both on one frame";
    }

    [[nodiscard]] std::string ground_and_parallax() const {
        const std::optional<double>& ratio = camera_.surface_over_parallax;
        if (!ratio || agree(*ratio, 1, options_.parallax_error, options_) || stands_in_water()) return "";
        return fmt::format(
            "the {} contradicts the landmarks: it puts the ground under the subject at a height of {}, but by them and "
            "the camera's motion that is at about {}",
            ground_key(), metres(feet_.y), metres(pose_.position.y + (feet_.y - pose_.position.y) / *ratio));
    }

    [[nodiscard]] std::string length_and_landmarks() const {
        const std::optional<double> seen = length_by_landmarks();
        if (!seen) return "";
        const KnownLength& known = *marks_.known_length;
        if (agree(*seen, known.metres, options_.length_click_error / distance(known.a, known.b), options_)) return "";
        return fmt::format(
            "the \"knownLength\" is {}, but the landmarks and the {} make it {}; correct one of them, or remove the "
            "length",
            metres(known.metres), ground_key(), metres(*seen));
    }

    /// A landmark was clicked, so it was in view. A few may still be behind leaves or glass.
    [[nodiscard]] std::string scene_and_landmarks() const {
        if (!view_.surface->is_a_scene() || camera_.surface_over_parallax) return "";
        const auto is_hidden = [&](const LandmarkFit& fit) {
            const std::optional<Pose>& pose = camera_.path.poses[static_cast<size_t>(fit.landmark.frame)];
            if (!pose) return false;
            const Vec3 line_of_sight = fit.landmark.world - pose->position;
            const std::optional<SurfaceHit> hit = view_.surface->cast(pose->position, unit(line_of_sight));
            return hit &&
                   length(hit->point - pose->position) < (1 - 2 * options_.most_disagreement) * length(line_of_sight);
        };
        const auto hidden = std::ranges::count_if(camera_.landmarks, is_hidden);
        if (2 * hidden <= std::ssize(camera_.landmarks)) return "";
        return fmt::format(
            "the \"scene\" contradicts the landmarks: it hides {} of the {} from the camera; check that both have the "
            "same origin, axes and unit",
            hidden, camera_.landmarks.size());
    }

    [[nodiscard]] std::string scene_and_level() const {
        if (!marks_.ground_height || is_ground_confirmed() ||
            std::abs(*marks_.ground_height - feet_.y) < options_.most_disagreement * camera_height())
            return "";
        return fmt::format(
            "the \"groundHeight\" is {}, but the \"scene\" puts the ground under the subject at {}; give only the one "
            "that is right",
            metres(*marks_.ground_height), metres(feet_.y));
    }

    /// In water, the bottom of what shows of a body is taken for its waterline.
    [[nodiscard]] std::string water_and_feet() const {
        if (!stands_in_water() || marks_.enters_water) return "";
        const Vec3 bottom = ray({view_.feet.x, view_.outlines[static_cast<size_t>(view_.mark.frame)].bottom});
        const double shown_from = std::max(height_over(feet_, pose_.position, bottom), 0.0);
        const double depth = *view_.water_level - feet_.y;
        if (depth - shown_from < options_.most_disagreement * camera_height()) return "";
        return fmt::format(
            "the \"waterLevel\" puts the subject's feet {} under water, but the picture shows the body lower than "
            "that; check it, and the {}",
            metres(depth), ground_key());
    }

    /// With nothing else to go by, the ground is likely at the lowest landmarks, if two share that height or it is
    /// under the given ground. It is not if the body would then be of an odd size, as for one that stands on a tower.
    [[nodiscard]] std::string ground_and_lowest_landmarks() const {
        if (is_ground_confirmed() || has_a_landmark_on_the_ground()) return "";
        std::vector<Vec3> places;
        for (const LandmarkFit& fit : camera_.landmarks) {
            if (fit.used && std::ranges::count(places, fit.landmark.world) == 0) places.push_back(fit.landmark.world);
        }
        if (places.size() < 2) return "";
        std::ranges::sort(places, {}, &Vec3::y);
        const double lowest = places[0].y;
        const double height = body_height() * (pose_.position.y - lowest) / camera_height();
        if ((lowest > feet_.y && places[1].y - lowest > options_.same_height) || !options_.usual_body.hold(height))
            return "";
        return fmt::format(
            "the {0} puts the ground under the subject at a height of {1}, but the lowest landmarks are at {2}; check "
            "the {0}. If it is right, {3}",
            ground_key(), metres(feet_.y), metres(lowest), kHowToConfirm);
    }

    [[nodiscard]] std::string body_size() const {
        const double height = body_height();
        // Two sources that agree on a size are believed, whatever it is.
        if (length_by_landmarks() || may_be_swimming() || height <= 0) return "";
        if (!is_ground_confirmed() && !has_a_landmark_on_the_ground() && !options_.usual_body.hold(height))
            return fmt::format(
                "by the landmarks and the {0} the body is {1} tall, and nothing confirms that; check the {0}. If it is "
                "right, {2}",
                ground_key(), metres(height), kHowToConfirm);
        if (options_.any_body.hold(height)) return "";
        if (!marks_.has_landmarks)
            return fmt::format("by the \"knownLength\" the body is {} tall; check that it is in metres",
                               metres(height));
        return fmt::format(
            "by the landmarks and the {} the body is {} tall; check that they are in metres. If it is that tall, give "
            "its height as a \"knownLength\" too",
            ground_key(), metres(height));
    }

    const SubjectView& view_;
    const CameraSolve& camera_;
    const OtherMarks& marks_;
    Pose pose_;  ///< On the frame that the subject is marked on.
    Vec3 feet_;
    const ContradictionOptions& options_;
};

}  // namespace

Contradictions find_contradictions(const SubjectView& view, const CameraSolve& camera, const OtherMarks& marks,
                                   const ContradictionOptions& options) {
    const std::optional<Pose>& pose = camera.path.poses[static_cast<size_t>(view.mark.frame)];
    const std::optional<SurfaceHit> feet =
        pose ? view.surface->cast(pose->position, camera.path.lens.ray(*pose, view.feet)) : std::nullopt;
    return feet ? CrossCheck(view, camera, marks, *pose, feet->point, options).find() : Contradictions{};
}

bool is_in_flight(const Figure& jump, double seconds, const ContradictionOptions& options) {
    const auto at = std::ranges::lower_bound(jump.fit, seconds, {}, &Sample::seconds);
    return at != jump.fit.begin() && at != jump.fit.end() &&
           at->value > std::ranges::max(values_of(jump.fit)) - (1 - options.in_flight_share) * jump.estimate.value;
}

}  // namespace framewise
