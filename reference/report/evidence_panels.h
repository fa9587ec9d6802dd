#pragma once

#include "reference/report/report.h"
#include "reference/templates/template.h"

namespace framewise {

/// The panels that numbers link to. Each is hidden until its link is followed, and a picture is stored once however
/// many show it.
class EvidencePanels {
public:
    explicit EvidencePanels(const ReportContents& contents) : contents_(contents) {}

    /// Adds a panel, and gives its id. `readings` are places in the findings; `value` is what the panel opens with, if
    /// it is about a value of the table. Pictures are fetched now, so those of the first panels have room first.
    std::string add(std::string title, View value, const std::vector<size_t>& readings);
    /// The same for a move, with all its readings.
    std::string add_move(const MoveName& name, View opening);

    /// These two refer to this object.
    [[nodiscard]] View panels_view() const;
    [[nodiscard]] View pictures_view() const;

private:
    using Judged = std::pair<const Reading*, Standing>;

    struct Panel {
        std::string title;
        View value;
        View move;
        std::vector<Judged> readings;
    };

    std::string add(Panel panel);
    void fetch_picture(const std::string& exhibit);
    [[nodiscard]] View exhibit_view(const std::string& exhibit) const;
    [[nodiscard]] View reading_view(const Judged& judged, std::set<std::string>& shown) const;

    const ReportContents& contents_;
    std::vector<Panel> panels_;
    std::vector<View> pictures_;          ///< With their data.
    std::map<std::string, View> frames_;  ///< By exhibit: the same pictures' ids and sizes alone.
    size_t picture_bytes_ = 0;
};

}  // namespace framewise
