#include "reference/pictures/drawing.h"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "core/text.h"

namespace framewise {

cv::Size draw_label(cv::Mat& picture, const std::string& text, cv::Point corner, double scale,
                    const cv::Scalar& colour) {
    const int thickness = std::max(cvRound(1.5 * scale), 1);
    const int padding = cvCeil(8 * scale);
    const cv::Size letters = cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, scale, thickness, nullptr);
    const cv::Size plate = letters + cv::Size(2 * padding, 2 * padding);
    cv::rectangle(picture, cv::Rect(corner, plate), ink::paper(), cv::FILLED);
    cv::putText(picture, text, corner + cv::Point(padding, padding + letters.height - 1), cv::FONT_HERSHEY_SIMPLEX,
                scale, colour, thickness, cv::LINE_AA);
    return plate;
}

std::string event_label(const Hitlag& event) {
    std::string label = counted(static_cast<size_t>(event.count.ticks), "tick");
    if (event.count.low != event.count.high) label += fmt::format(" ({} to {})", event.count.low, event.count.high);
    if (event.corrected) label += ", corrected";
    return event.is_sure() ? label : label + ", doubtful";
}

const cv::Scalar& ink_for(const Hitlag& event) {
    return event.is_sure() ? ink::sure() : ink::doubtful();
}

}  // namespace framewise
