#include "reference/pictures/filmstrip.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "extract/video/video_reader.h"
#include "extract/video/video_writer.h"
#include "reference/pictures/drawing.h"

namespace framewise {
namespace {

constexpr int kFramesEachSide = 2;
constexpr int kTileWidth = kStripWidth / (2 * kFramesEachSide);
constexpr int kTileHeight = 240;
constexpr int kTitleHeight = 40;

struct Tile {
    size_t page = 0;
    int row = 0;
    int column = 0;
};

/// The focus, grown to a tile's shape.
cv::Rect crop_for(Box focus, cv::Size picture) {
    if (focus.width <= 0) focus = {0, 0, 1.0 * picture.width, 1.0 * picture.height};
    const double height = std::min(std::max(focus.height, focus.width * kTileHeight / kTileWidth),
                                   2.0 * std::max(picture.width, picture.height));
    const double width = height * kTileWidth / kTileHeight;
    return cv::Rect2d(focus.x + (focus.width - width) / 2, focus.y + (focus.height - height) / 2, width, height);
}

void draw_tile(cv::Mat& sheet, const EvidencePage& page, const Tile& place, const cv::Mat& picture) {
    const StripRow& row = page.rows[static_cast<size_t>(place.row)];
    cv::Mat tile = sheet(
        cv::Rect(place.column * kTileWidth, kTitleHeight + place.row * kTileHeight, kTileWidth - 4, kTileHeight - 4));
    resized(padded_crop(picture, crop_for(row.focus, picture.size())), tile.size()).copyTo(tile);
    const int offset = place.column - kFramesEachSide;
    const bool framed = (offset >= 0) == row.opens;
    if (framed) cv::rectangle(tile, cv::Rect({}, tile.size()), page.ink, 4);
    std::string caption;
    if (offset == -1) caption = row.before;
    if (offset == 0) caption = row.after;
    draw_label(tile, fmt::format("{} {}", row.boundary + offset, caption), {}, 0.55, framed ? page.ink : ink::text());
}

}  // namespace

int whole_plot_width(int frames) {
    constexpr int kPixelsPerFrame = 4;
    constexpr int kMostPixels = 8000;
    return std::clamp(kPixelsPerFrame * frames, kStripWidth, kMostPixels);
}

Box focus_on(const ActorHitlag& actor, int frame) {
    constexpr double kBodyHeights = 1.7;  // The body, and an arm's or a weapon's reach.
    const SubjectChange& at = actor.series.frames.at(static_cast<size_t>(frame));
    const double side = kBodyHeights * actor.series.mark.box.height;
    return {at.centre_x - side / 2, at.centre_y - side / 2, side, side};
}

void hand_over(const cv::Mat& picture, const std::string& name, const std::string& exhibit, const EvidenceSink& sink) {
    constexpr int kCoarseness = 6;  // JPEG quantiser: the frames' labels stay legible, at a fraction of the bytes.
    if (!sink.is_for_the_report) return sink.take(name + ".png", exhibit, png_of(picture));
    if (!exhibit.empty()) sink.take(name + ".jpg", exhibit, jpeg_of(picture, kCoarseness));
}

void draw_event_evidence(const Path& video, const Footage& footage, const std::vector<Count>& counts,
                         const EvidenceSink& sink) {
    constexpr size_t kMostInTheReport = 40;  // Pictures, so that one long fight leaves room for the other recordings.
    std::vector<EvidencePage> pages = hitlag_pages(footage, sink);
    std::ranges::move(count_pages(footage, counts, sink), std::back_inserter(pages));
    if (sink.is_for_the_report) {
        std::erase_if(pages, [](const EvidencePage& page) { return page.exhibit.empty(); });
        pages.resize(std::min(pages.size(), kMostInTheReport));
    }
    draw_pages(video, footage, pages, sink);
}

void draw_pages(const Path& video, const Footage& footage, const std::vector<EvidencePage>& pages,
                const EvidenceSink& sink) {
    std::map<int, std::vector<Tile>> tiles_of_frame;
    std::vector<int> missing(pages.size());
    for (size_t page = 0; page < pages.size(); ++page) {
        for (int slot = 0; slot < 2 * kFramesEachSide * static_cast<int>(pages[page].rows.size()); ++slot) {
            const Tile tile{page, slot / (2 * kFramesEachSide), slot % (2 * kFramesEachSide)};
            const int frame = pages[page].rows[static_cast<size_t>(tile.row)].boundary + tile.column - kFramesEachSide;
            if (frame < 0 || frame >= footage.frames()) continue;
            tiles_of_frame[frame].push_back(tile);
            ++missing[page];
        }
    }
    if (tiles_of_frame.empty()) return;
    // The frames must be the ones that were counted, so a seek is trusted only where the container agrees on them all.
    std::vector<double> listed = VideoReader::listed_times(video);
    if (listed != footage.frame_seconds) listed.clear();
    VideoReader reader(video);
    std::map<size_t, cv::Mat> sheets;
    for (const auto& [frame, tiles] : tiles_of_frame) {
        reader.go_to(frame, listed);
        const cv::Mat picture = to_bgr(reader.picture(even_size(reader.size(), 1)));
        for (const Tile& tile : tiles) {
            const EvidencePage& page = pages[tile.page];
            cv::Mat& sheet = sheets[tile.page];
            if (sheet.empty())
                sheet = cv::Mat(kTitleHeight + kTileHeight * static_cast<int>(page.rows.size()), kStripWidth, CV_8UC3,
                                ink::paper());
            draw_tile(sheet, page, tile, picture);
            if (--missing[tile.page] > 0) continue;
            draw_label(sheet, page.title, {4, 4}, 0.7, page.ink);
            if (page.plot) sheet.push_back(page.plot());
            hand_over(sheet, page.name, page.exhibit, sink);
            sheets.erase(tile.page);
        }
    }
}

}  // namespace framewise
