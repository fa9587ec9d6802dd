#include "reference/templates/history_views.h"

namespace framewise {

View investigations_view(const std::vector<Investigation>& investigations) {
    return View::streamed(investigations.size(), [&investigations](size_t i) -> View {
        const Investigation& entry = investigations[i];
        return {{"id", entry.id},
                {"outcome", name_of(entry.outcome)},
                {"adopted", entry.outcome == Outcome::Adopted},
                {"superseded_by", entry.superseded_by},
                {"method", entry.method},
                {"result", entry.result}};
    });
}

View questions_view(const std::vector<MergedQuestion>& questions) {
    return list_view(questions, [](const MergedQuestion& question) -> View {
        return {{"text", question.text}, {"details", question.details}};
    });
}

}  // namespace framewise
