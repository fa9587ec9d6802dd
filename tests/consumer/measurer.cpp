// Uses pipeline/api/ as a tool might: measurer CLIPS. Exits 0 if the sample's clips give a run speed, a sheet from
// memory is worked out, and a missing video gives an error of that kind. It ignores SIGCHLD, as servers do.
#include <algorithm>
#include <csignal>
#include <iostream>

#include "pipeline/api/clips.h"
#include "pipeline/api/sheets.h"
#include "pipeline/api/videos.h"

namespace api = framewise::api;

namespace {

bool finds_no_video() {
    try {
        static_cast<void>(api::measure_hitlag("absent.mp4"));
    } catch (const framewise::TypedError& error) {
        return error.kind() == framewise::ErrorKind::NotFound;
    }
    return false;
}

}  // namespace

int main(int count, char** words) try {
    if (count != 2) return 2;
    std::signal(SIGCHLD, SIG_IGN);
    const api::ClipResults clips = api::measure_clips({words[1]}, {.profile = api::GameProfile("genshin")});
    const auto run = std::ranges::find(clips.fields, "runSpeed", &api::FieldValue::field);
    if (!clips.ok() || run == clips.fields.end()) return 1;
    std::cout << run->body << " runs at " << run->value << ' ' << run->unit << '\n';

    const api::SheetResults sheet =
        api::measure_sheet(api::InputFile::from_memory("moves.csv", "Move,Startup,Active,Recovery\nJab,4,2,8\n"));
    return sheet.moves.at(0).total == 14 && finds_no_video() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
