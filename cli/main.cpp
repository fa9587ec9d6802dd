#include <iostream>

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/desktop.h"
#include "cli/terminal.h"
#include "core/platform.h"
#include "core/signals/stop_series.h"
#include "core/text.h"
#include "extract/clip/clip_file.h"
#include "extract/table/attack_table.h"

namespace framewise {
namespace {

/// CLI11's own range lets "nan" through.
CLI::Validator between(double least, double most) {
    const std::string expected = "expected a number from " + number_text(least, 9) + " to " + number_text(most, 9);
    return {[=](const std::string& text) {
                const std::optional<double> value = parse_number(text);
                return value && *value >= least && *value <= most ? "" : expected + ", found \"" + text + "\"";
            },
            ""};
}

class CommandLine {
public:
    CommandLine() {
        app.require_subcommand(1);
        app.allow_windows_style_options(false);  // Or a path that begins with a slash would be a flag there.
        app.footer("Example: framewise init --sample sample && framewise run sample");
        app.set_version_flag("--version", FRAMEWISE_VERSION);
        add_init();
        add_run();
        add_clips();
        add_mark();
        add_recordings();
        add_motion();
        add_learn();
        add_predict();
        add_check();
        add_sheet();
        add_dump();
        add_diff();
    }

    CLI::App app{"Measures a game's movement and combat constants, and holds an engine to them.", "framewise"};
    Diagnostics diagnostics;

private:
    template <typename Arguments>
    CLI::App& add(const char* name, const char* summary, const std::string& example, Arguments& arguments,
                  void (*command)(const Arguments&, bool, Diagnostics&)) {
        CLI::App& parser = *app.add_subcommand(name, summary);
        parser.footer("Example: framewise " + std::string(name) + " " + example);
        parser.add_flag("--json", json_, "Print one JSON document instead of a table");
        parser.callback(
            [this, &arguments, command] { diagnostics.attempt([&] { command(arguments, json_, diagnostics); }); });
        return parser;
    }

    void add_init() {
        CLI::App& init = add("init", "Write a project for what a folder holds", "my-game", init_, init_command);
        init.add_option("DIR", init_.folder, "The folder (default: the current one)");
        auto* sample = init.add_flag("--sample", init_.sample, "Copy the sample project there instead");
        auto* platformer = init.add_flag("--platformer", init_.platformer, "Copy the platformer sample there instead")
                               ->excludes(sample);
        auto* engine =
            init.add_option("--engine", init_.engine, "Copy an adapter there instead: godot, unity or typescript")
                ->transform(CLI::IsMember({"godot", "unity", "typescript"}, CLI::ignore_case))
                ->option_text("NAME")
                ->excludes(sample)
                ->excludes(platformer);
        init.add_option("--profile", init_.profile, "The game's fields and actions (default: by the files' names)")
            ->option_text("NAME")
            ->excludes(sample)
            ->excludes(platformer)
            ->excludes(engine);
        add_jobs(init, init_.jobs);
    }

    void add_mark() {
        CLI::App& mark = add("mark", "Serve a page on which to mark recordings and write their specs",
                             "takes --preset genshin", mark_, mark_command);
        mark.add_option("VIDEO_OR_FOLDER", mark_.path,
                        "A video, its spec, or a folder of videos (default: choose one in the browser)");
        mark.add_option(
                "--preset", mark_.preset,
                "What new specs extend: a file, or a built-in preset's name (default: the folder's preset.json)")
            ->option_text("SPEC");
        add_profile(mark, mark_.profile);
        mark.add_flag("--open", mark_.opens_browser, "Open the page in the browser");
        mark.add_option("--port", mark_.port, "On 127.0.0.1 (default: a free one)")->check(between(0, 65'535));
    }

    void add_run() {
        CLI::App& run = add("run", "Read a project; write its table, checks and reference", "recordings --out out",
                            run_, run_command);
        run.add_option("PROJECT", run_.project, "A framewise.json, or its folder (default: the current folder)");
        run.add_option("--out", run_.out, "The folder to write to (default: out)");
        auto* frozen = run.add_flag("--frozen", run_.frozen,
                                    "Write nothing, and fail if the locks or the investigations would change");
        auto* list = run.add_flag("--list-jobs", run_.list_jobs,
                                  "Print a command for each input that the cache lacks, and do nothing else")
                         ->excludes(frozen);
        run.add_option("--job", run_.job, "Do one of those")->excludes(list)->excludes(frozen)->option_text("NAME");
        add_strictness(run, run_, "Exit 1 on a finding of a sheet's lint, or on sources that disagree about a move");
        add_jobs(run, run_.jobs);
        add_engine_options(run, run_.engine);
    }

    template <typename Arguments>
    static void add_strictness(CLI::App& parser, Arguments& arguments, const char* help) {
        auto* strict = parser.add_flag("--strict", arguments.strict, help);
        parser.add_option("--allow", arguments.allowed, "Kinds of pitfall that do not fail, such as cancel")
            ->transform(CLI::IsMember({"cancel", "hitstop", "clock", "sign", "clip", "event"}, CLI::ignore_case))
            ->delimiter(',')
            ->allow_extra_args(false)
            ->needs(strict)
            ->option_text("KINDS");
    }

    static void add_jobs(CLI::App& parser, std::optional<unsigned>& jobs) {
        parser.add_option("-j,--jobs", jobs, "Inputs to work on at once (default: one a core)")
            ->check(between(1, 512))
            ->option_text("N");
    }

    static void add_profile(CLI::App& parser, std::string& profile) {
        parser
            .add_option("--profile", profile,
                        "The game's fields and actions: a file, or a built-in profile's name (default: the spec's own)")
            ->option_text("NAME");
    }

    static void add_engine_options(CLI::App& parser, EngineArguments& engine) {
        auto* command = parser
                            .add_option("--engine", engine.command,
                                        "The program to check, with {trials} and {traces} among its words (default: "
                                        "the reference controller)")
                            ->option_text("CMD");
        parser.add_option("--engine-timeout", engine.timeout, "Seconds for each run of it (default: 60)")
            ->check(between(0.01, 86'400))
            ->needs(command);
        parser.add_flag("--send-table", engine.send_table, "Give it the table's values with the trials")
            ->needs(command);
        parser.add_option("--keep-trials", engine.keep, "Copy the trials and traces of each run to this folder")
            ->option_text("DIR")
            ->needs(command);
        parser.add_option("--rate", engine.rate, "Steps a second (default: 60, or a recorded table's)")
            ->check(between(20, 1000));
        parser.add_option("--require", engine.required, "Fields, or moves, that fail if they are skipped")
            ->delimiter(',')
            ->option_text("FIELDS");
        parser.add_option("--only", engine.only, "Leave all other checks out")->delimiter(',')->option_text("FIELDS");
        parser.add_flag("--skip-provisional", engine.skip_provisional,
                        "Leave out the values that no reading has settled");
        parser.add_option("--tolerance", engine.tolerance, "A share of each value, added to its check's own tolerance")
            ->option_text("P%");
        parser.add_option("--junit", engine.junit, "Write the checks as JUnit XML")->option_text("FILE");
    }

    void add_clips() {
        CLI::App& clips = add("clips", "Read root motion, events, human scales and capsules from exports",
                              "Walk.anim --scale 0.927", clips_, clips_command);
        clips.add_option("PATH", clips_.paths, "FBX, glTF, GLB, BVH, Collada or Unity files, or folders of them")
            ->required();
        clips.add_option("--root", clips_.root, "The node to follow (default: found)");
        clips.add_option("--scale", clips_.scale, "Multiplies every length, after the file's own unit")
            ->check(between(kLeastClipScale, kMostClipScale));
        clips
            .add_option("--up", clips_.up, "The up axis of a BVH, which states none (default: found from the skeleton)")
            ->transform(CLI::IsMember({"x", "y", "z", "-x", "-y", "-z"}, CLI::ignore_case))
            ->option_text("AXIS");
        clips.add_option("--fps", clips_.fps, "The game's ticks a second, for events (default: 60)")
            ->check(between(1, kMostGameFps));
        add_jobs(clips, clips_.jobs);
    }

    void add_recordings() {
        CLI::App& measure = add("measure", "Make the reads that recordings' specs ask for",
                                "--preset genshin videos --csv frames.csv", recordings_, measure_command);
        measure.add_option("SPEC", recordings_.paths, "Specs, or with --preset videos; or folders of them")->required();
        measure
            .add_option("--preset", recordings_.preset, "One spec for every video: a file, or a built-in preset's name")
            ->option_text("SPEC");
        add_profile(measure, recordings_.profile);
        measure.add_option("--csv", recordings_.csv, "Write every count, hitlag, cue and reading")->option_text("FILE");
        measure.add_option("--gcsim", recordings_.gcsim, "Write a character's counts as gcsim's Go declarations")
            ->option_text("FILE.go");

        CLI::App& hitlag = add("hitlag", "Count hitlag in videos, with no spec", "n1.mp4 --subject 640,275,140,250",
                               recordings_, hitlag_command);
        hitlag.add_option("VIDEO", recordings_.paths, "Videos, or folders of them")->required();
        const auto add_box = [&](const char* flag, std::vector<double>& box, const char* help) {
            hitlag.add_option(flag, box, help)
                ->delimiter(',')
                ->expected(4)
                ->allow_extra_args(false)
                ->option_text("X,Y,W,H")
                ->check(between(-1e6, 1e6));
        };
        add_box("--subject", recordings_.subject, "Whose stops are wanted: a box, in pixels (default: anyone's)");
        add_box("--victim", recordings_.victim, "The victim's box, to count both sides");
        hitlag.add_option("--frame", recordings_.frame, "The frame that the boxes are on (default: 0)")
            ->check(between(0, 1e9));
        hitlag.add_option("--game-fps", recordings_.game_fps, "The game's ticks a second (default: 60)")
            ->check(between(1, kMostGameFps));
        hitlag.add_option("--learned", recordings_.learned, "What \"framewise learn\" wrote for this game")
            ->option_text("FILE");
        hitlag
            .add_option("--freeze", recordings_.freeze, "What stops on a hit: actors, picture or slow (default: found)")
            ->transform(
                CLI::IsMember(std::vector<std::string>(kFreezeNames.begin(), kFreezeNames.end()), CLI::ignore_case))
            ->option_text("KIND");

        for (CLI::App* parser : {&measure, &hitlag}) {
            add_jobs(*parser, recordings_.jobs);
            parser
                ->add_option("--evidence", recordings_.evidence,
                             "Write the frames round each event, and a plot, to this folder")
                ->option_text("DIR");
            parser
                ->add_option("--annotate", recordings_.annotate,
                             "Write the video with frame numbers and events drawn on")
                ->option_text("OUT.mp4");
        }
    }

    void add_motion() {
        CLI::App& motion = add("motion", "Find each gait, jump, fall, climb and glide in a video, with no spec",
                               "run.mp4 --height 1.61 --fov 45", motion_, motion_command);
        motion.add_option("VIDEO", motion_.video, "A recording that starts with the body standing")->required();
        motion.add_option("--height", motion_.height, "The body's height in metres")
            ->option_text("M")
            ->check(between(1e-3, 1e4));
        motion
            .add_option("--fov", motion_.fov,
                        "The vertical field of view in degrees (default: solved, if the camera turns)")
            ->option_text("DEGREES")
            ->check(between(10, 130));
        motion.add_option("--preset", motion_.preset, "A spec with the game's verticalFov, or its bodyHeight")
            ->option_text("SPEC");
        const auto add_pixels = [&](const char* flag, std::vector<double>& numbers, int count, const char* help) {
            return motion.add_option(flag, numbers, help)
                ->delimiter(',')
                ->expected(count)
                ->allow_extra_args(false)
                ->check(between(-1e6, 1e6));
        };
        CLI::Option* subject =
            add_pixels("--subject", motion_.subject, 4, "A tight box round the standing body (default: found)")
                ->option_text("X,Y,W,H");
        add_pixels("--feet", motion_.feet, 2, "The ground between its feet (default: near the foot of the box)")
            ->option_text("X,Y")
            ->needs(subject);
        motion.add_option("--frame", motion_.frame, "The frame that the box is on (default: 0)")
            ->check(between(0, 1e9))
            ->needs(subject);
        CLI::Option* out =
            motion
                .add_option("--out", motion_.out, "Where the plot, the path and the annotated video go (default: out)")
                ->option_text("DIR");
        motion.add_flag("--no-pictures", motion_.no_pictures, "Write nothing")->excludes(out);

        CLI::App& lens = add("lens", "Measure a game's field of view, from a video in which the camera turns",
                             "turn.mp4 --out game.json", lens_, lens_command);
        lens.add_option("VIDEO", lens_.video, "A few seconds of standing still, and turning the camera")->required();
        lens.add_option("--out", lens_.out, "The preset to keep it in. One that exists keeps its other keys")
            ->option_text("FILE.json");
    }

    void add_learn() {
        CLI::App& learn = add("learn", "Teach the hitlag counter a game, from recordings that you have reviewed",
                              "n1.json --out my-game.learned.json", learn_, learn_command);
        learn.add_option("SPEC", learn_.paths, "Specs that say \"reviewed\": true, or folders of them")->required();
        learn.add_option("--out", learn_.out, "The .json file to write")->required()->option_text("FILE");
    }

    void add_predict() {
        CLI::App& predict = add("predict", "Work hitlag out from an attack's attributes", "--halt 0.03 --defense-halt",
                                predict_, predict_command);
        auto* halt =
            predict.add_option("--halt", predict_.halt, "hitHaltTime, in seconds")->check(between(0, kMostHaltSeconds));
        auto* count =
            predict.add_option("--count", predict_.count, "Backwards: the halt times that give this many ticks")
                ->check(between(0, 10'000));
        auto* table = predict.add_option("--table,--hits", predict_.table, "Attacks, as gcsim's JSON or a CSV")
                          ->option_text("FILE");
        halt->excludes(count)->excludes(table);
        count->excludes(table);
        add_encoding(predict, predict_.encoding)->needs(table);
        predict
            .add_option("--status", predict_.status, "The seconds that a status lasts, to extend over the table's hits")
            ->check(between(0, 86'400))
            ->needs(table);
        predict.add_flag("--defense-halt", predict_.defense_halt, "canBeDefenseHalt")->excludes(table);
        predict.add_flag("--deployable", predict_.deployable, "Only the victim halts")->needs(halt);
        predict.add_option("--time-scale", "hitHaltTimeScale, which does not change the count")
            ->check(between(0, 1))
            ->needs(halt);
        predict.add_option("--profile", predict_.profile, "The game whose formula it is (default: genshin)");
        predict.add_flag("--poise-broken", predict_.poise_broken, "The victim's poise is broken");
        predict.add_option("--fps", predict_.fps, "The game's ticks a second (default: 60)")
            ->check(between(1, kMostGameFps));
    }

    void add_check() {
        CLI::App& check =
            add("check", "Measure an engine's movement and moves against their tables",
                "--engine 'node adapter.mjs {trials} {traces}' --require runSpeed,jumpHeight", check_, check_command);
        auto* table =
            check.add_option("--table", check_.table, "The locomotion table (default: the locks in this folder)")
                ->option_text("FILE");
        check.add_option("--combat", check_.combat, "The combat table; with --record, it only names the moves")
            ->option_text("FILE");
        check.add_option("--profile", check_.profile,
                         "The game's fields and actions (default: the table's own; with --record, basic)");
        add_engine_options(check, check_.engine);
        check.add_option("--record", check_.record, "Check nothing, and write what the engine does today as a table")
            ->option_text("FILE")
            ->needs("--engine")
            ->excludes(table)
            ->excludes("--junit")
            ->excludes("--send-table");
    }

    static CLI::Option* add_encoding(CLI::App& parser, std::string& name) {
        return parser
            .add_option("--encoding", name, "Of text that is not UTF-8, such as gbk or shift_jis (default: detected)")
            ->option_text("NAME");
    }

    static void add_sheet_flags(CLI::App& parser, SheetFlags& flags) {
        parser
            .add_option("--convention", flags.convention,
                        "How the sheet counts: startup-before-active or startup-includes-active; and recovery, "
                        "later-active or all-active (default: detected)")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->option_text("NAMES");
        add_encoding(parser, flags.encoding);
        parser
            .add_option("--worksheet", flags.worksheet,
                        "The one to read in a workbook (default: all that are not hidden)")
            ->option_text("NAME");
        parser
            .add_option("--column", flags.columns,
                        "What a heading stands for, such as startup=Anticipation; may be repeated")
            ->allow_extra_args(false)
            ->option_text("NAME=HEADING");
        parser.add_option("--fps", flags.fps, "The sheet's ticks a second (default: 60)")
            ->check(between(1, kMostGameFps));
        parser
            .add_option("--safe", flags.safe,
                        "The least advantage on block that is safe (default: -3, or by the fastest move)")
            ->check(between(-1000, 1000))
            ->option_text("N");
        parser
            .add_option("--punishable", flags.punishable,
                        "The most that is punishable (default: -8, or by the fastest move)")
            ->check(between(-1000, 1000))
            ->option_text("N");
    }

    void add_sheet() {
        CLI::App& sheet = add("sheet", "Read frame data; work out advantage, punishes and links",
                              "ryu.csv --string '5LP' '2MK' --buffer 4", sheet_, sheet_command);
        sheet
            .add_option("FILE", sheet_.file,
                        ".xlsx, .ods, CSV, TSV, Markdown, MediaWiki or JSON; what measure --json printed; or specs, "
                        "whose moves are counted")
            ->required();
        add_sheet_flags(sheet, sheet_.flags);
        add_jobs(sheet, sheet_.jobs);
        sheet.add_option("--move", sheet_.move, "Show all about one move")->option_text("NAME");
        sheet.add_option("--string", sheet_.string, "Judge these moves, one after another")
            ->expected(2, 100)
            ->option_text("NAME NAME...");
        sheet.add_option("--against", sheet_.against, "The defender's sheet (default: the same)")->option_text("FILE");
        sheet
            .add_option("--defender", sheet_.defender,
                        "The character who defends, in a sheet of several (default: each move's own)")
            ->option_text("NAME");
        auto* clips =
            sheet.add_option("--clips", sheet_.clips, "Animation clips, to hold each move's length and events against")
                ->allow_extra_args(false)
                ->option_text("PATH");
        sheet
            .add_option("--event", sheet_.events,
                        "The clips' event that marks the hit, cancel or end (default: hit=Hit)")
            ->allow_extra_args(false)
            ->needs(clips)
            ->option_text("ROLE=NAME");
        add_strictness(sheet, sheet_, "Exit 1 on any disagreement or pitfall");
        sheet.add_option("--buffer", sheet_.buffer, "The input buffer, in ticks")->check(between(0, 600));
        sheet.add_option("--delay", sheet_.delay, "The input delay, in ticks")->check(between(0, 600));
        sheet.add_option("--clock", sheet_.clock, "A slower combat clock, such as 30")->check(between(1, kMostGameFps));
        sheet.add_option("--csv", sheet_.csv, "Write it as CSV")->option_text("FILE");
        sheet.add_option("--markdown", sheet_.markdown, "Write it as Markdown")->option_text("FILE");
        sheet.add_option("--xlsx", sheet_.xlsx, "Write it as a workbook")->option_text("FILE");
        sheet.add_option("--mediawiki", sheet_.mediawiki, "Write it as a wiki's table")->option_text("FILE");
    }

    void add_dump() {
        CLI::App& dump = add("dump", "Name a dump's obfuscated field by readings of several characters",
                             "BinOutput/Avatar --match heights.json --tolerance 0.005", dump_, dump_command);
        dump.add_option("DIR", dump_.folder, "A folder of JSON files, one a character")->required();
        dump.add_option("--match", dump_.readings, "{file name: value}")->required()->option_text("READINGS.json");
        dump.add_option("--tolerance", dump_.tolerance, "How far a number may be from its reading (default: 0.005)")
            ->check(between(0, 1e9));
    }

    void add_diff() {
        CLI::App& diff = add("diff", "Show what changed between two sheets, or two tables", "ryu-2024.csv ryu-2026.csv",
                             diff_, diff_command);
        diff.add_option("OLD", diff_.before)->required();
        diff.add_option("NEW", diff_.after)->required();
        add_sheet_flags(diff, diff_.flags);
    }

    bool json_ = false;
    InitArguments init_;
    MarkArguments mark_;
    RunArguments run_;
    ClipsArguments clips_;
    RecordingsArguments recordings_;
    MotionArguments motion_;
    LensArguments lens_;
    LearnArguments learn_;
    PredictArguments predict_;
    CheckArguments check_;
    SheetArguments sheet_;
    DumpArguments dump_;
    DiffArguments diff_;
};

int run_command_line(const std::vector<std::string>& given) {
    CommandLine line;
    std::vector<std::string> words;
    line.diagnostics.attempt([&] { words = words_meant_by(given); });
    if (!line.diagnostics.errors.empty()) return finish(line.diagnostics);
    try {
        line.app.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return line.app.exit(error);
        std::vector<std::string> commands;
        for (const CLI::App* command : line.app.get_subcommands({})) commands.push_back(command->get_name());
        const bool is_unknown =
            !words.empty() && !words[0].starts_with('-') && std::ranges::count(commands, words[0]) == 0;
        line.diagnostics.errors.push_back(
            {"usage", (is_unknown ? unknown_name("command", words[0], commands) : error.what()) + " (see --help)"});
    }
    return finish(line.diagnostics);
}

}  // namespace
}  // namespace framewise

int main(int count, char** words) {
    framewise::keep_freed_memory();
    int status = 2;
    try {
        status = framewise::run_command_line({words + std::min(count, 1), words + count});
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
    }
    if (status != 0) framewise::keep_the_window_open();
    return status;
}
