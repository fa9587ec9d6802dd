#include "mark/server.h"

#include <fstream>
#include <random>
#include <utility>

#include <fmt/core.h>
#include <httplib.h>
#include <nlohmann/json.hpp>
#undef near  // A macro of windows.h, which httplib includes.

#include "core/text.h"
#include "mark/folder_list.h"
#include "mark/scene_mesh.h"
#include "mark/workspace.h"
#include "pipeline/recording/results.h"

namespace framewise {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* kLoopback = "127.0.0.1";
/// With its charset, cpp-httplib does not compress it, which on loopback would only cost time.
constexpr const char* kJsonType = "application/json; charset=utf-8";

std::string new_token() {
    std::random_device entropy;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

/// In a time that does not tell how much of it was right.
bool starts_with_secret(const std::string& text, const std::string& secret) {
    return sha256_of_text(text.substr(0, secret.size())) == sha256_of_text(secret);
}

void send(Response& response, const Json& json) {
    response.set_content(json_line(json), kJsonType);
}

/// The file as it is, for the browser's own decoder to play. cpp-httplib answers for the range that is asked.
void send_video(const Path& file, const Request& request, Response& response) {
    const auto size = static_cast<size_t>(require_file(file));
    const auto is_past_the_end = [&](const httplib::Range& range) {
        return std::cmp_greater_equal(std::max(range.first, range.second), size);
    };
    if (std::ranges::any_of(request.ranges, is_past_the_end))
        throw Error(file.generic_string(), "the range is past its end");
    const auto stream = std::make_shared<std::ifstream>(file, std::ios::binary);
    response.set_header("Accept-Ranges", "bytes");
    response.set_content_provider(size, "video/mp4", [stream](size_t offset, size_t length, httplib::DataSink& sink) {
        std::string block(std::min<size_t>(length, kMebibyte / 4), '\0');
        stream->seekg(static_cast<std::streamoff>(offset));
        return stream->read(block.data(), std::ssize(block)) && sink.write(block.data(), block.size());
    });
}

class MarkServer {
public:
    explicit MarkServer(const MarkOptions& options) : options_(options) {
        if (!options.path.empty()) choose(options.path);
        server_.set_tcp_nodelay(true);
        server_.set_socket_options([](auto) {});  // The default would let another process share the port.
        server_.set_payload_max_length(16 * kMebibyte);
        server_.set_default_headers(
            {{"Content-Security-Policy", "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'"},
             {"Referrer-Policy", "no-referrer"},
             {"X-Content-Type-Options", "nosniff"},
             {"Cache-Control", "no-store"}});
        server_.set_pre_routing_handler([this](const Request& request, Response& response) {
            if (is_ours(request)) return httplib::Server::HandlerResponse::Unhandled;
            response.status = 403;
            response.set_content("Open the address that framewise mark printed.\n", "text/plain");
            return httplib::Server::HandlerResponse::Handled;
        });
        add_page();
        add_video_routes();
        add_spec_routes();
        add_folder_routes();
    }

    void serve(int port, const std::function<void(const std::string&)>& announce) {
        port_ = port == 0 ? server_.bind_to_any_port(kLoopback) : port;
        if (port_ < 0 || (port != 0 && !server_.bind_to_port(kLoopback, port)))
            throw Error("--port", fmt::format("port {} cannot be listened on", port));
        announce(fmt::format("http://{}:{}{}", kLoopback, port_, root_));
        server_.listen_after_bind();
    }

private:
    void choose(const Path& path) {
        const auto fresh = std::make_shared<Workspace>(path, options_.preset, options_.profile);
        const std::lock_guard lock(mutex_);
        workspace_ = fresh;
    }

    [[nodiscard]] std::shared_ptr<Workspace> chosen() const {
        const std::lock_guard lock(mutex_);
        return workspace_;
    }

    /// The host stops a site that has pointed its own name at loopback, and the origin one that posts from a tab.
    [[nodiscard]] bool is_ours(const Request& request) const {
        const std::string host = request.get_header_value("Host");
        const bool is_local =
            host == fmt::format("{}:{}", kLoopback, port_) || host == fmt::format("localhost:{}", port_);
        const bool is_from_here =
            !request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host;
        return is_local && is_from_here && starts_with_secret(request.path, root_);
    }

    static httplib::Server::Handler reporting_errors(const httplib::Server::Handler& handle) {
        return [handle](const Request& request, Response& response) {
            try {
                handle(request, response);
            } catch (const std::exception& error) {
                response.status = 400;
                send(response, {{"error", error.what()}});
            }
        };
    }

    void get(const std::string& pattern, const httplib::Server::Handler& handle) {
        server_.Get(root_ + pattern, reporting_errors(handle));
    }

    using WorkHandler = std::function<void(Workspace&, const Request&, Response&)>;

    [[nodiscard]] httplib::Server::Handler with_the_workspace(const WorkHandler& handle) const {
        return reporting_errors([this, handle](const Request& request, Response& response) {
            const std::shared_ptr<Workspace> work = chosen();
            if (!work) throw Error("the page", "no folder has been chosen");
            handle(*work, request, response);
        });
    }

    void get_of_takes(const std::string& pattern, const WorkHandler& handle) {
        server_.Get(root_ + "api/" + pattern, with_the_workspace(handle));
    }

    /// `handle` is given the take, if the route names one, and what was posted.
    void post(const std::string& pattern, const std::function<Json(Workspace&, size_t, const Json&)>& handle) {
        server_.Post(root_ + "api/" + pattern,
                     with_the_workspace([handle](Workspace& work, const Request& request, Response& response) {
                         const size_t take = request.matches.size() > 1 ? std::stoul(request.matches[1]) : 0;
                         send(response, handle(work, take, JsonView::parse(request.body, "the page").raw()));
                     }));
    }

    void add_page() {
        get(R"(([\w.]*))", [](const Request& request, Response& response) {
            const std::string name = request.matches[1].length() > 0 ? request.matches[1].str() : "index.html";
            response.status = 404;
            for (const BuiltInFile& file : page_files()) {
                if (file.name != name) continue;
                const std::string extension = extension_of(name).substr(1);
                response.status = 200;
                response.set_content(std::string(file.text),
                                     "text/" + (extension == "js" ? "javascript" : extension) + "; charset=utf-8");
            }
        });
    }

    void add_video_routes() {
        get_of_takes("frame" + number_ + number_, [](Workspace& work, const Request& request, Response& response) {
            work.measurer.give_way();
            response.set_content(work.frames_of(std::stoul(request.matches[1]))->jpeg(std::stoi(request.matches[2])),
                                 "image/jpeg");
        });
        get_of_takes("thumbnail" + number_ + number_, [](Workspace& work, const Request& request, Response& response) {
            response.set_content(work.thumbnail(std::stoul(request.matches[1]), std::stoi(request.matches[2])),
                                 "image/jpeg");
        });
        get_of_takes("video" + number_, [](Workspace& work, const Request& request, Response& response) {
            send_video(work.takes.all().at(std::stoul(request.matches[1])).video, request, response);
        });
        post("playing", [](Workspace& work, size_t, const Json&) {
            work.measurer.give_way();
            return Json::object();
        });
        get_of_takes("take" + number_, [](Workspace& work, const Request& request, Response& response) {
            const size_t take = std::stoul(request.matches[1]);
            const std::shared_ptr<FrameStore> frames = work.frames_of(take);
            const Takes& takes = work.takes;
            Json about = takes.open(take, frames->picture());
            about.update({{"id", take},
                          {"name", relative_text(takes.all()[take].video, takes.folder())},
                          {"specName", relative_text(takes.all()[take].spec, takes.folder())},
                          {"width", frames->picture().width},
                          {"height", frames->picture().height},
                          {"times", frames->times()}});
            send(response, about);
        });
    }

    void add_spec_routes() {
        post("inspect" + number_, [](Workspace& work, size_t take, const Json& posted) {
            return work.takes.inspect(take, posted.at("spec"), work.frames_of(take)->picture());
        });
        post("scene" + number_, [](Workspace& work, size_t take, const Json& posted) {
            return scene_mesh_json(work.takes.job_with(take, posted.at("spec")).layers().at("scene").path());
        });
        post("measure" + number_, [](Workspace& work, size_t take, const Json& posted) {
            return Json{{"request", work.measurer.start(take, work.takes.job_with(take, posted.at("spec")),
                                                        posted.value("givesWay", false))}};
        });
        get_of_takes("measured" + number_, [](Workspace& work, const Request& request, Response& response) {
            response.set_content(work.measurer.state_of(std::stoi(request.matches[1])), kJsonType);
        });
        // A few frames, at once, while the whole video is still being read.
        post("preview" + number_, [](Workspace& work, size_t take, const Json& posted) {
            return recording_json(measure_recording(work.takes.job_with(take, posted.at("spec")).spec(),
                                                    [&](double) { work.measurer.give_way(); }));
        });
        post("save" + number_, [](Workspace& work, size_t take, const Json& posted) {
            const std::lock_guard lock(work.specs_mutex);
            const auto stamp =
                posted.value("replaces", false) ? std::nullopt : std::optional(posted.at("stamp").get<std::string>());
            Json saved = work.takes.save(take, posted.at("spec"), stamp, work.frames_of(take)->picture());
            work.measurer.survey_again(take);
            return saved;
        });
        post("share" + number_, [](Workspace& work, size_t take, const Json& posted) {
            const std::lock_guard lock(work.specs_mutex);
            Json shared = work.takes.share(take, posted.at("spec"), work.frames_of(take)->picture());
            work.measurer.survey_again(std::nullopt);
            return shared;
        });
    }

    void add_folder_routes() {
        get("api/folder", [this](const Request&, Response& response) {
            const std::shared_ptr<Workspace> work = chosen();
            Json about{{"canChoose", options_.path.empty()}};
            if (work)
                about.update({{"path", std::filesystem::canonical(work->takes.folder()).generic_string()},
                              {"settings", work->takes.settings()},
                              {"learning", work->teacher().state()},
                              {"queue", queue_json(work->sheet())}});
            send(response, about);
        });
        get_of_takes("queue", [](Workspace& work, const Request&, Response& response) {
            send(response, queue_json(work.sheet()));
        });
        get_of_takes("sheet", [](Workspace& work, const Request&, Response& response) {
            send(response, sheet_json(work.sheet()));
        });
        get_of_takes(R"(download/((?:counts|moves)\.(?:csv|xlsx|md|wiki|json|go)))",
                     [](Workspace& work, const Request& request, Response& response) {
                         response.set_content(download_of(work.sheet(), request.matches[1]),
                                              "application/octet-stream");
                     });
        post("settings", [](Workspace& work, size_t, const Json& posted) {
            const std::lock_guard lock(work.specs_mutex);
            const std::string remark = work.takes.set_for_all(posted);
            work.measurer.survey_again(std::nullopt);
            return Json{{"remark", remark}};
        });
        post("learn", [](Workspace& work, size_t, const Json&) {
            work.start_learning();
            return work.teacher().state();
        });
        // A server that was started on one folder shows no other.
        if (!options_.path.empty()) return;
        get("api/folders", [](const Request& request, Response& response) {
            send(response, folder_list_json(request.has_param("path") ? request.get_param_value("path") : "."));
        });
        server_.Post(root_ + "api/choose", reporting_errors([this](const Request& request, Response& response) {
                         choose(JsonView::parse(request.body, "the page").at("path").text());
                         send(response, Json::object());
                     }));
    }

    std::string number_ = R"(/(\d{1,9}))";  ///< A part of a route.
    MarkOptions options_;
    mutable std::mutex mutex_;
    std::shared_ptr<Workspace> workspace_;  ///< Null until a folder is chosen.
    httplib::Server server_;
    std::string root_ = "/" + new_token() + "/";
    int port_ = 0;
};

}  // namespace

void serve_marking_page(const MarkOptions& options, const std::function<void(const std::string&)>& announce) {
    MarkServer(options).serve(options.port, announce);
}

}  // namespace framewise
