// A read is one thing that a spec can ask of a video, such as {"read": "count", ...}. Each kind of read is one file in
// this folder, which holds all there is to it, and list.cpp names them. Measuring a recording goes:
//
//   1. `ReadKind::parse` makes a `Read` of each entry of the spec's `measure`.
//   2. `Read::request` says which signals and frames it needs. The video is then decoded once, for all reads.
//   3. `ReadKind::prepare` does the work that a kind's reads share, or that other kinds use too.
//   4. `Read::measure` calls into measure/, in the spec's order. `ReadKind::finish` follows when all have.
//   5. The kind's other functions give its results as JSON, rows, lines, pictures and findings.
//
// Counts (`Recording::counts`) and figures of a profile's fields (`Movement::figures`) are common currencies: a read
// that adds one needs no more code for it to reach the sheet, or the table. Anything else goes in `Recording::results`.
#pragma once

#include <algorithm>
#include <memory>
#include <set>
#include <variant>

#include "core/keyed_json.h"
#include "core/text_table.h"
#include "extract/recording_pass.h"
#include "pipeline/spec/spec.h"

namespace framewise {

class SpecLayers;
struct EvidenceSink;
struct MeasuredTake;
struct Recording;
struct RecordingSummary;
struct ResultRow;
struct SummaryFigure;

/// What the reads need of the one decode. Each adds to it.
struct Needs {
    /// Each level includes those before it.
    enum class Subject {
        None,
        Followed,  ///< Where the marked subject is on each frame.
        Halted,    ///< Its hitlag too, or the fight's if none is marked. A read can do without.
        Required,  ///< It is a failure if nothing moves.
    };

    Subject subject = Subject::None;
    std::set<std::string> cues{};
    /// Frames to decode, with all that lie between them. The whole video is decoded if there are none.
    std::vector<int> frames{};
    /// Any other probe. Its actors, cues and frames are filled in from the above.
    PassRequest pass{};

    void add(Subject level) { subject = std::max(subject, level); }
    void add(Window window) { frames.insert(frames.end(), {window.first, window.last}); }
};

/// What was asked of the decode, and what it gave. A kind may move out the signals that only it uses.
struct DecodedPass {
    Needs needs;
    RecordingSignals signals{};
};

/// One entry of a spec's `measure`.
class Read {
public:
    virtual ~Read() = default;

    virtual void request(const Spec& spec, Needs& needs) const = 0;
    /// Throws an `Error` for bad input. Good input that gives no number goes in `Recording::failures`.
    virtual void measure(const DecodedPass& pass, Recording& recording) const = 0;
};

/// What an entry is read against.
struct ReadContext {
    const SpecLayers& layers;
    const std::string& shown;  ///< What the video's name says that it shows.
    Spec& spec;                ///< Has its marks, and the reads before this one.
};

/// What the terminal shows of a recording, as lines and tables.
struct Printout {
    using Part = std::variant<std::string, Rows>;

    std::vector<Part> details{};
    std::vector<Part> conclusions{};  ///< After every kind's details, and after the figures.
};

/// All functions but `parse` are optional. They are called whether or not the spec has a read of this kind, because one
/// kind may need what another finds, and so that a recording's JSON always has the same keys.
struct ReadKind {
    std::string name;
    std::string help;
    std::vector<schema::Key> keys{};       ///< Of an entry, besides `read`.
    std::vector<schema::Key> spec_keys{};  ///< That it adds to the top of a spec.
    /// Keys at the top of a spec that are warned of as unused, unless the spec has a read that lists them here.
    std::vector<std::string> marks{};
    /// Its failures are reported with the sheet of counts.
    bool gives_counts = false;
    /// That of the fields which its figures feed. A failed read leaves a gap in each such field of its action.
    Topic topic = Topic::Locomotion;

    std::shared_ptr<const Read> (*parse)(const KeyedJson& entry, const ReadContext& context) = nullptr;
    void (*prepare)(DecodedPass& pass, Recording& recording) = nullptr;
    void (*finish)(Recording& recording) = nullptr;

    void (*add_json)(const Recording& recording, Json& json) = nullptr;
    /// For `--csv`.
    void (*add_rows)(const Recording& recording, std::vector<ResultRow>& rows) = nullptr;
    void (*add_lines)(const Recording& recording, Printout& printout) = nullptr;
    void (*draw)(const Recording& recording, const EvidenceSink& sink) = nullptr;

    /// Findings are made from a summary, which the cache keeps. This adds what they need to it.
    void (*summarize)(const Recording& recording, RecordingSummary& summary) = nullptr;
    void (*add_findings)(const MeasuredTake& take, Findings& findings) = nullptr;
    /// Completes the reading that has just been made of one of its figures, the last in `findings`.
    void (*complete_reading)(const MeasuredTake& take, const SummaryFigure& figure, Findings& findings) = nullptr;
};

/// The optional `frames` of a read.
[[nodiscard]] schema::Key window_key(std::string help);
[[nodiscard]] Window read_window(const KeyedJson& entry);

/// The `name` of a read, in which "{name}" stands for what the video's name shows.
[[nodiscard]] schema::Key name_key();
[[nodiscard]] std::string read_name(const KeyedJson& entry, const ReadContext& context);
[[nodiscard]] bool takes_the_videos_name(const KeyedJson& entry);

/// The cue's name as the spec's `cues` spell it.
[[nodiscard]] std::string cue_named(const JsonView& name, const Spec& spec);

/// Adds the warning once, and none for no keys.
void warn_of_unused_keys(const std::vector<std::string>& keys, std::string_view why, Spec& spec);

}  // namespace framewise
