// The one currency. Every source ends in readings, and in gaps that say why a reading could not be had.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/field_spec.h"
#include "core/files.h"

namespace framewise {

/// In order of rank, the most exact first. A table that is recorded from an engine has no other source.
/// `Formula` and `Sheet` are sources of moves alone.
enum class Source { Clip, Dump, Formula, Recording, Sheet, Published, EngineRecord, Provisional };

[[nodiscard]] const std::vector<std::string>& source_names();
[[nodiscard]] std::string name_of(Source source);

/// A value and how well it is known.
struct Estimate {
    double value = 0;
    std::optional<double> low{};  ///< Either end is empty where only the other bound is known.
    std::optional<double> high{};
    bool bracket = false;  ///< The truth lies anywhere between the ends. Otherwise they are a 95% interval.

    [[nodiscard]] static Estimate around(double value, double uncertainty);
    /// The value is the middle, or the one bound that is given.
    [[nodiscard]] static Estimate between(std::optional<double> low, std::optional<double> high);

    /// Half the width; empty for a bound.
    [[nodiscard]] std::optional<double> uncertainty() const;
};

/// Whether the two could be of the same truth.
[[nodiscard]] bool agree(const Estimate& a, const Estimate& b);

/// "5.247 ± 0.01 m/s", "0.3 to 0.5 m" or "at most 3 m".
[[nodiscard]] std::string estimate_text(const Estimate& estimate, const FieldSpec& field);

struct Input {
    std::string path;  ///< Relative to the project.
    std::string sha256;

    friend auto operator<=>(const Input&, const Input&) = default;
};

[[nodiscard]] Input input_at(const Path& file, const Path& project_folder);

/// Where a reading or a gap comes from.
struct Origin {
    Source source = Source::Provisional;
    std::string method{};
    std::vector<Input> inputs{};
};

struct Reading {
    FieldSpec field{};
    /// A body type or a move; for hitlag, the recording's spec; for a frame count, its name. Empty for stamina.
    std::string owner;
    Estimate estimate;
    Origin origin;
    std::string evidence;                 ///< The clip, the frames or the address that shows it.
    bool cross_check_only = false;        ///< Too indirect to feed a field.
    std::vector<std::string> exhibits{};  ///< The names of the pictures that show it, for the report.

    /// A dump's field that was found by this body's own reading: a finding, and no check.
    [[nodiscard]] bool only_names_a_field() const { return cross_check_only && origin.source == Source::Dump; }
};

/// A field that a source should have given and did not.
struct Gap {
    FieldSpec field{};
    std::string owner;
    Origin origin;  ///< Has no inputs where there was nothing to read.
    std::string why;
};

/// A distance that a recording timed a body over.
struct Course {
    std::string body;
    FieldSpec speed{};  ///< Which says what the body was doing.
    double metres = 0;
    double seconds = 0;
    double uncertainty = 0;  ///< In seconds.
    std::string from{};      ///< The recording.

    friend bool operator==(const Course&, const Course&) = default;
};

struct Findings {
    std::vector<Reading> readings;
    std::vector<Gap> gaps;
    std::vector<Course> courses{};
};

}  // namespace framewise
