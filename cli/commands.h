// Each command, once its arguments are parsed. It prints its result and leaves what went wrong in `diagnostics`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/files.h"

namespace framewise {

/// What `check` and `run` share.
struct EngineArguments {
    std::optional<std::string> command;
    double timeout = 60;
    bool send_table = false;
    std::string keep;
    std::optional<double> rate;
    std::vector<std::string> required;
    std::vector<std::string> only;
    bool skip_provisional = false;
    std::string tolerance;
    std::string junit;
};

struct RunArguments {
    Path project = ".";
    Path out = "out";
    bool frozen = false;
    bool strict = false;
    std::vector<std::string> allowed;
    bool list_jobs = false;
    std::string job;
    std::optional<unsigned> jobs;
    EngineArguments engine;
};

struct ClipsArguments {
    std::vector<Path> paths;
    std::string root;
    std::optional<double> scale;
    std::string up;  ///< "x", "-z" and so on, in lower case; empty if it is to be found.
    double fps = 60;
    std::optional<unsigned> jobs;
};

struct RecordingsArguments {
    std::vector<Path> paths;
    Path evidence;
    Path annotate;
    std::string preset;
    std::string profile;
    Path csv;
    Path gcsim;
    std::optional<unsigned> jobs;
    /// For bare videos only: a spec has its own.
    std::vector<double> subject;
    std::vector<double> victim;
    int frame = 0;
    double game_fps = 60;
    Path learned;
    std::string freeze;
};

struct MotionArguments {
    Path video;
    std::optional<double> height;
    std::optional<double> fov;
    std::string preset;
    std::vector<double> subject;
    std::vector<double> feet;
    int frame = 0;
    Path out = "out";
    bool no_pictures = false;
};

struct LensArguments {
    Path video;
    Path out;
};

struct LearnArguments {
    std::vector<Path> paths;
    Path out;
};

struct PredictArguments {
    std::optional<double> halt;
    std::optional<int> count;
    Path table;
    std::string encoding;
    std::optional<double> status;
    bool defense_halt = false;
    bool poise_broken = false;
    bool deployable = false;
    std::string profile;
    double fps = 60;
};

struct CheckArguments {
    std::string table;
    std::string combat;
    std::string profile;
    std::string record;
    EngineArguments engine;
};

/// What `sheet` and `diff` share.
struct SheetFlags {
    std::string encoding;
    std::string worksheet;
    std::vector<std::string> columns;  ///< Each NAME=HEADING.
    std::vector<std::string> convention;
    int fps = 60;
    std::optional<int> safe;
    std::optional<int> punishable;
};

struct DiffArguments {
    Path before;
    Path after;
    SheetFlags flags;
};

struct SheetArguments {
    Path file;
    SheetFlags flags;
    Path against;
    std::string defender;
    std::vector<std::string> string;
    std::string move;
    std::vector<Path> clips;
    std::vector<std::string> events;  ///< Each ROLE=NAME.
    bool strict = false;
    std::vector<std::string> allowed;
    int buffer = 0;
    int delay = 0;
    std::optional<int> clock;
    Path csv;
    Path markdown;
    Path xlsx;
    Path mediawiki;
    std::optional<unsigned> jobs;
};

struct InitArguments {
    std::string folder = ".";
    bool sample = false;
    bool platformer = false;
    std::string engine;
    std::string profile;
    std::optional<unsigned> jobs;
};

struct MarkArguments {
    Path path;
    std::string preset;
    std::string profile;
    int port = 0;
    bool opens_browser = false;
};

struct DumpArguments {
    Path folder;
    Path readings;
    std::optional<double> tolerance;
};

void init_command(const InitArguments& arguments, bool json, Diagnostics& diagnostics);
void mark_command(const MarkArguments& arguments, bool json, Diagnostics& diagnostics);
void sheet_command(const SheetArguments& arguments, bool json, Diagnostics& diagnostics);
void dump_command(const DumpArguments& arguments, bool json, Diagnostics& diagnostics);
void diff_command(const DiffArguments& arguments, bool json, Diagnostics& diagnostics);
void run_command(const RunArguments& arguments, bool json, Diagnostics& diagnostics);
void clips_command(const ClipsArguments& arguments, bool json, Diagnostics& diagnostics);
void measure_command(const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics);
void hitlag_command(const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics);
void motion_command(const MotionArguments& arguments, bool json, Diagnostics& diagnostics);
void lens_command(const LensArguments& arguments, bool json, Diagnostics& diagnostics);
void learn_command(const LearnArguments& arguments, bool json, Diagnostics& diagnostics);
void predict_command(const PredictArguments& arguments, bool json, Diagnostics& diagnostics);
void check_command(const CheckArguments& arguments, bool json, Diagnostics& diagnostics);

}  // namespace framewise
