#include "reference/pages/recordings_owed.h"

#include <algorithm>

#include "core/text.h"
#include "reference/pages/recording_script.h"
#include "reference/templates/history_views.h"

namespace framewise {

View recordings_owed_view(const Profile& profile, const std::vector<MergedQuestion>& questions) {
    std::vector<View> recordings;
    for (const Action& action : profile.actions) {
        std::vector<MergedQuestion> answered;
        std::ranges::copy_if(questions, std::back_inserter(answered), [&](const MergedQuestion& question) {
            return question.field && question.field->action == action.name;
        });
        if (answered.empty()) continue;
        recordings.push_back(recording_script_view(action).with(
            {{"questions", questions_view(answered)}, {"count", counted(answered.size(), "question")}}));
    }
    return recordings;
}

std::string recordings_owed_page(const Profile& profile, const std::vector<OpenQuestion>& questions) {
    const std::vector<MergedQuestion> merged = merged_questions(questions);
    std::vector<std::string> without_a_read;
    for (const MergedQuestion& question : merged) {
        if (question.field && !info(question.field->figure).shows_on_film)
            without_a_read.push_back(question.field->name);
    }
    return render("pages/recordings-owed.md", {{"recordings", recordings_owed_view(profile, merged)},
                                               {"has_stamina", !profile.fields_of(Topic::Stamina).empty()},
                                               {"without_a_read", join(without_a_read, ", ")}});
}

}  // namespace framewise
