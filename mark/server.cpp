#include "mark/server.h"

#include <random>

#include <fmt/core.h>
#include <httplib.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "extract/video/frame_store.h"
#include "mark/measurer.h"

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

class MarkServer {
public:
    explicit MarkServer(Takes& takes) : takes_(takes), measurer_(takes) {
        server_.set_tcp_nodelay(true);
        server_.set_socket_options([](auto) {});  // The default would let another process share the port.
        server_.set_payload_max_length(16 * kMebibyte);
        server_.set_default_headers(
            {{"Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"},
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
    }

    void serve(int port, const std::function<void(const std::string&)>& announce) {
        port_ = port == 0 ? server_.bind_to_any_port(kLoopback) : port;
        if (port_ < 0 || (port != 0 && !server_.bind_to_port(kLoopback, port)))
            throw Error("--port", fmt::format("port {} cannot be listened on", port));
        announce(fmt::format("http://{}:{}{}", kLoopback, port_, root_));
        server_.listen_after_bind();
    }

    /// Only one video is kept open: each holds hundreds of megabytes of frames.
    std::shared_ptr<FrameStore> frames_of(size_t take) {
        const std::lock_guard lock(frames_mutex_);
        if (!frames_ || take != open_take_) {
            frames_.reset();
            frames_ = std::make_shared<FrameStore>(takes_.all().at(take).video);
            open_take_ = take;
        }
        return frames_;
    }

private:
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

    /// `handle` is given the take, what was posted, and the video's picture. One runs at a time.
    void post(const std::string& name, const std::function<Json(size_t, const Json&, Box)>& handle) {
        server_.Post(root_ + "api/" + name + R"(/(\d{1,9}))",
                     reporting_errors([this, handle](const Request& request, Response& response) {
                         const std::lock_guard lock(specs_mutex_);
                         const size_t take = std::stoul(request.matches[1]);
                         send(response, handle(take, JsonView::parse(request.body, "the page").raw(),
                                               frames_of(take)->picture()));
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
        get("api/queue", [this](const Request&, Response& response) { send(response, measurer_.queue()); });
        get(R"(api/frame/(\d{1,9})/(\d{1,9}))", [this](const Request& request, Response& response) {
            measurer_.give_way();
            response.set_content(frames_of(std::stoul(request.matches[1]))->jpeg(std::stoi(request.matches[2])),
                                 "image/jpeg");
        });
        get(R"(api/take/(\d{1,9}))", [this](const Request& request, Response& response) {
            const size_t take = std::stoul(request.matches[1]);
            const std::shared_ptr<FrameStore> frames = frames_of(take);
            Json about = takes_.open(take, frames->picture());
            about.update({{"id", take},
                          {"name", relative_text(takes_.all()[take].video, takes_.folder())},
                          {"specName", relative_text(takes_.all()[take].spec, takes_.folder())},
                          {"width", frames->picture().width},
                          {"height", frames->picture().height},
                          {"times", frames->times()}});
            send(response, about);
        });
        get(R"(api/measured/(\d{1,9}))", [this](const Request& request, Response& response) {
            response.set_content(measurer_.state_of(std::stoi(request.matches[1])), kJsonType);
        });
    }

    void add_spec_routes() {
        post("inspect", [this](size_t take, const Json& posted, Box picture) {
            return takes_.inspect(take, posted.at("spec"), picture);
        });
        post("measure", [this](size_t take, const Json& posted, Box) {
            return Json{{"request", measurer_.start(takes_.job_with(take, posted.at("spec")))}};
        });
        post("save", [this](size_t take, const Json& posted, Box picture) {
            Json saved = takes_.save(take, posted.at("spec"), posted.at("stamp").get<std::string>(), picture);
            measurer_.survey_again(take);
            return saved;
        });
        post("share", [this](size_t take, const Json& posted, Box picture) {
            Json shared = takes_.share(take, posted.at("spec"), picture);
            measurer_.survey_again(std::nullopt);
            return shared;
        });
    }

    Takes& takes_;
    Measurer measurer_;
    httplib::Server server_;
    std::string root_ = "/" + new_token() + "/";
    int port_ = 0;
    std::mutex specs_mutex_;
    std::mutex frames_mutex_;
    std::shared_ptr<FrameStore> frames_;
    size_t open_take_ = 0;
};

}  // namespace

void serve_marking_page(Takes& takes, int port, const std::function<void(const std::string&)>& announce) {
    MarkServer server(takes);
    // So that a file which is no video is an error at the terminal. In a folder it costs only itself.
    if (takes.all().size() == 1) server.frames_of(0);
    server.serve(port, announce);
}

}  // namespace framewise
