#pragma once

#include "reference/report/report.h"

namespace framewise {

/// The panels that numbers link to. Each is hidden until its link is followed, and a picture is stored once however
/// many show it.
class EvidencePanels {
public:
    explicit EvidencePanels(const ReportContents& contents) : contents_(contents) {}

    /// Adds a panel of these readings, and gives its id. `lead` is HTML to open it with.
    std::string add(const std::string& title, const std::string& lead, const std::vector<size_t>& readings);

    [[nodiscard]] std::string html() const;

private:
    std::string figure(const std::string& exhibit);

    const ReportContents& contents_;
    size_t count_ = 0;
    std::string panels_;
    std::string pictures_;
    std::map<std::string, std::string> figures_;
};

}  // namespace framewise
