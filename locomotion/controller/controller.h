// The reference character controller: a kinematic capsule in fixed steps that sets no movement number of its own.
#pragma once

#include <map>
#include <memory>

#include "core/field.h"
#include "locomotion/controller/collision.h"

namespace framewise {

enum class MoveState {
    Idle,
    Walk,
    Run,
    Dash,
    Sprint,
    Jump,
    Fall,
    Glide,
    Plunge,
    Climb,
    ClimbJump,
    Slide,
    Swim,
    SwimDash,
    Drown
};

struct ControllerInput {
    Vec3 move{};  ///< Level, in the world, of length 0 or 1. On a wall, moving into it climbs.
    bool walk = false;
    bool sprint = false;  ///< Pressing it dashes, and holding it sprints on. In water it dashes while it is held.
    /// The rest are for this step alone. In the air, `jump` opens or closes the glider.
    bool jump = false;
    bool plunge = false;
    bool drop = false;  ///< Lets go of a wall, or closes the glider.
};

class Controller {
public:
    using Constants = std::map<Field, double>;

    /// Throws `std::invalid_argument` unless every locomotion and stamina field is there, finite and not negative.
    /// `world` must outlive the controller. The meter starts full unless `stamina` is given.
    Controller(const Constants& constants, const Collision& world, Vec3 feet, std::optional<double> stamina = {});
    Controller(Controller&&) noexcept;
    Controller& operator=(Controller&&) noexcept;
    ~Controller();

    /// `seconds` is above 0.
    void step(const ControllerInput& input, double seconds);

    [[nodiscard]] Vec3 feet() const;
    [[nodiscard]] double stamina() const;
    [[nodiscard]] MoveState state() const;

private:
    class Body;

    std::unique_ptr<Body> body_;
};

}  // namespace framewise
