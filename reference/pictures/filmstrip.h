// An evidence page is a filmstrip: the frames either side of where something starts and ends, over a plot of its
// signal.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "core/files.h"
#include "reference/pictures/evidence.h"

namespace framewise {

constexpr int kStripWidth = 1440;  ///< In pixels.
/// A page's plot shows this many frames either side of its event: a quarter of a second, at 60 a second.
constexpr int kFramesAroundAnEvent = 15;

/// For a plot of a whole video: a few pixels a frame, as far as a picture viewer can take.
[[nodiscard]] int whole_plot_width(int frames);

/// A row of four crops: the two frames before a boundary, and the two from it on.
struct StripRow {
    int boundary = 0;
    Box focus;           ///< What has to be seen, with room round it. The whole picture if it is empty.
    std::string before;  ///< The captions of the two frames next to the boundary.
    std::string after;
    bool opens = true;  ///< Whether the frames from the boundary on are the framed ones, or those before it.
};

struct EvidencePage {
    std::string name;  ///< Of its file, with no extension.
    std::string exhibit;
    std::string title;
    cv::Scalar ink;
    std::vector<StripRow> rows;
    std::function<cv::Mat()> plot{};  ///< `kStripWidth` wide, if there is one.
};

/// Round the actor on that frame, wide enough to take in what it hits.
[[nodiscard]] Box focus_on(const ActorHitlag& actor, int frame);

/// Reads the video once, forwards, and hands each page over as soon as it has its frames.
void draw_pages(const Path& video, const Footage& footage, const std::vector<EvidencePage>& pages,
                const EvidenceSink& sink);

/// Encodes the picture as the sink wants it. The report takes only a picture that has an exhibit's name.
void hand_over(const cv::Mat& picture, const std::string& name, const std::string& exhibit, const EvidenceSink& sink);

/// Each hands over its plots of the whole video, and gives the pages that need frames. They refer to `footage`.
[[nodiscard]] std::vector<EvidencePage> hitlag_pages(const Footage& footage, const EvidenceSink& sink);
[[nodiscard]] std::vector<EvidencePage> count_pages(const Footage& footage, const std::vector<Count>& counts,
                                                    const EvidenceSink& sink);

}  // namespace framewise
