// The folder's sheet as files, each made by what the command writes it with.
#include <algorithm>
#include <map>
#include <sstream>

#include <nlohmann/json.hpp>

#include "core/csv.h"
#include "core/platform.h"
#include "mark/folder_sheet.h"
#include "pipeline/gcsim.h"
#include "pipeline/recording/results.h"
#include "reference/sheets/table_formats.h"

namespace framewise {
namespace {

/// For a writer that needs a file. Its folder has the name of the takes'.
std::string written_by(const FolderSheet& sheet, const std::string& name,
                       const std::function<void(const Path&)>& write) {
    const TemporaryFolder scratch;
    const Path file = scratch.path() /
                      std::filesystem::weakly_canonical(sheet.takes.folder() / "any").parent_path().filename() / name;
    try {
        write(file);
    } catch (const Error& error) {
        throw Error(name, error.problem().cause);
    }
    return read_bytes(file, kMostJsonBytes);
}

/// The page's user knows a take by its video, and its spec may not even exist.
CsvCells naming_videos(CsvCells rows, const FolderSheet& sheet) {
    std::map<std::string, std::string> videos;
    for (const Take& take : sheet.counts.takes) videos[take.label] = relative_text(take.video, sheet.takes.folder());
    const auto column = static_cast<size_t>(std::ranges::find(rows.front(), "recording") - rows.front().begin());
    for (auto& row : rows) {
        if (const auto video = videos.find(row.at(column)); video != videos.end()) row[column] = video->second;
    }
    return rows;
}

/// A take that is not in the sheet as it is stored has a row that says why.
CsvCells rows_of_counts(const FolderSheet& sheet) {
    CsvCells others;
    for (size_t i = 0; i < sheet.surveys.size(); ++i) {
        const TakeSurvey& survey = sheet.surveys[i];
        std::string why = survey.error.empty() ? "nothing has been marked in it" : survey.error;
        // A sheet is passed on, so it does not say where the folder is.
        if (const std::string video = sheet.counts.takes[i].video.generic_string() + ": "; why.starts_with(video))
            why.erase(0, video.size());
        if (survey.is_due) why = "it is still being measured";
        if (survey.outcome) others.insert(others.end(), survey.outcome->cells.begin(), survey.outcome->cells.end());
        if (!survey.outcome || survey.is_due)
            others.push_back(result_cells(sheet.counts.takes[i], {{.kind = "left out", .remark = why}}).front());
    }
    return naming_videos(results_rows(sheet.counts, others), sheet);
}

std::string counts_as(const FolderSheet& sheet, const std::string& name) {
    const std::string extension = extension_of(name);
    if (extension == ".go") {
        Diagnostics in_the_file;
        return written_by(sheet, name,
                          [&](const Path& file) { write_gcsim_file(file, sheet.counts, sheet.jobs(), in_the_file); });
    }
    if (extension == ".json") {
        Json document{{"recordings", Json::array()}};
        for (const TakeSurvey& survey : sheet.surveys) {
            if (survey.outcome) document["recordings"].push_back(Json::parse(survey.outcome->result));
        }
        add_sheet_json(sheet.counts, document);
        return json_text(document);
    }
    const CsvCells rows = rows_of_counts(sheet);
    const WrittenTable table = written_table("Counts", rows);
    if (extension == ".xlsx") return written_by(sheet, name, std::bind_front(write_table_xlsx, table));
    if (extension == ".md") return table_markdown(table);
    return extension == ".wiki" ? table_wiki(table) : csv_text(rows);
}

std::string moves_as(const FolderSheet& sheet, const std::string& name) {
    const std::optional<SheetReport> report = sheet.moves();
    if (!report) throw Error(name, "no move has been counted");
    const std::string extension = extension_of(name);
    if (extension == ".xlsx")
        return written_by(sheet, name, [&](const Path& file) { write_frame_sheet_xlsx(*report, file); });
    if (extension == ".md") return frame_sheet_markdown(*report);
    if (extension == ".wiki") return frame_sheet_wiki(*report);
    if (extension == ".csv") return frame_sheet_csv(*report);
    if (extension != ".json") throw Error(name, "moves are not written in this format");
    std::ostringstream json;
    write_frame_sheet_json(*report, json);
    return std::move(json).str();
}

}  // namespace

std::string download_of(const FolderSheet& sheet, const std::string& name) {
    return name.starts_with("moves.") ? moves_as(sheet, name) : counts_as(sheet, name);
}

}  // namespace framewise
