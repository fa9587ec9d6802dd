#pragma once

#include <optional>
#include <string>

namespace framewise {

/// An attack's hitlag attributes. Its time scale is left out: it does not change the count.
struct Attack {
    std::string character{};
    std::string ability{};
    std::string name{};
    double halt_seconds = 0;
    bool defense_halt = false;  ///< The halt is longer while the victim's poise holds.
    bool deployable = false;    ///< Only the victim halts.
    std::optional<double> fps{};
    /// These two are known only of a hit that happened, not of an attack in general.
    std::optional<bool> poise_broken{};
    std::optional<double> lands_at{};  ///< Seconds after a status began.
};

}  // namespace framewise
