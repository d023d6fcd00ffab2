#include "cli/editor/server.h"

#include "io/viewer/page.h"

#ifndef CLOTHBAKE_HAS_EDITOR

// Without the page, this only throws the error that says so.
void clothbake::serve_editor(const EditRequest& /*request*/, Diagnostics& /*diagnostics*/) {
  page_html();
}

#else

#include <httplib.h>

#include "core/base/cancellation.h"
#include "core/base/numbers.h"
#include "io/editing/edit_session.h"
#include "io/files/fingerprint.h"
#include "io/platform/desktop.h"

namespace clothbake {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr std::size_t kLargestRequest = std::size_t{256} << 20U;

// Below the ports that Linux hands out by itself.
constexpr int kFirstUsualPort = 20'000;
constexpr int kUsualPorts = 10'000;

enum Status { kOk = 200, kBadRequest = 400, kForbidden = 403, kSuperseded = 409, kTooLarge = 413 };

/// Sends `body` as it is. The library would otherwise compress text, which takes seconds.
void send(Status status, Bytes body, const char* type, httplib::Response& response) {
  response.status = status;
  const auto shared = std::make_shared<const Bytes>(std::move(body));
  response.set_content_provider(
      shared->size(), type,
      [shared](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return length <= shared->size() && offset <= shared->size() - length &&
               sink.write(shared->data() + offset, length);
      });
}

void refuse(Status status, const std::string& reason, httplib::Response& response) {
  send(status, reason + '\n', "text/plain; charset=utf-8", response);
}

/// Compares in a time that does not depend on where the two differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
  unsigned difference = given.size() == secret.size() ? 0 : 1;
  for (std::size_t i = 0; i < std::min(given.size(), secret.size()); ++i) {
    difference |= static_cast<unsigned char>(given[i] ^ secret[i]);
  }
  return difference == 0;
}

/// Refuses a request that is not from the user's own page, before its body is read. Returns whether
/// it did.
bool turn_away(const httplib::Request& request, int port, const std::string& token,
               httplib::Response& response) {
  const std::string host = request.get_header_value("Host");
  const bool is_local =
      host == fmt::format("{}:{}", kLoopback, port) || host == fmt::format("localhost:{}", port);
  const bool is_own_page =
      !request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host;
  if (!is_local || !is_own_page || !is_same_secret(request.get_param_value("token"), token)) {
    refuse(kForbidden, "Open the whole address that clothbake edit printed.", response);
    return true;
  }
  // The library's own limit does not hold for a body that is chunked or compressed.
  const auto size = parse_number<std::size_t>(request.get_header_value("Content-Length"));
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      size.value_or(request.method == "GET" ? 0 : kLargestRequest) >= kLargestRequest) {
    refuse(kTooLarge,
           fmt::format("A request must state its size, which must be under {} MiB.",
                       kLargestRequest >> 20U),
           response);
    return true;
  }
  return false;
}

void answer(EditSession& session, const httplib::Request& request, httplib::Response& response) {
  try {
    try {
      send(kOk, session.answer(request.matches[1], request.body), "application/octet-stream",
           response);
    } catch (const Json::exception&) {
      refuse(kBadRequest, "the request is not in the editor's form", response);
    } catch (...) {
      refuse(kBadRequest, current_error().what(), response);
    }
  } catch (const Cancelled&) {
    refuse(kSuperseded, "a later request has taken the place of this one", response);
  }
}

int bind_port(const std::optional<int>& wanted, const Path& spec, httplib::Server& server) {
  // By default, the library lets another process listen on the same port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });
  const int usual =
      kFirstUsualPort +
      std::stoi(hash_of(final_path(spec).string()).substr(0, 6), nullptr, 16) % kUsualPorts;
  int port = wanted.value_or(usual);
  if (port != 0 && server.bind_to_port(kLoopback, port)) return port;
  if (wanted.value_or(0) == 0 && (port = server.bind_to_any_port(kLoopback)) > 0) return port;
  fail(Fault::kUsage, "cannot listen on port {} of {}; choose another with --port",
       wanted.value_or(usual), kLoopback);
}

}  // namespace

void serve_editor(const EditRequest& request, Diagnostics& diagnostics) {
  EditSession session(request.job, diagnostics);
  const std::string token = random_token();
  httplib::Server server;
  const int port = bind_port(request.port, session.spec_path(), server);
  // The unread body of a refused request must not be taken for a further request.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"X-Frame-Options", "DENY"}});
  server.set_pre_routing_handler(
      [&](const httplib::Request& incoming, httplib::Response& response) {
        using Outcome = httplib::Server::HandlerResponse;
        return turn_away(incoming, port, token, response) ? Outcome::Handled : Outcome::Unhandled;
      });
  server.Get("/", [](const httplib::Request&, httplib::Response& response) {
    send(kOk, page_html(), "text/html; charset=utf-8", response);
  });
  server.Post("/api/([a-z]{1,8})",
              [&](const httplib::Request& incoming, httplib::Response& response) {
                answer(session, incoming, response);
              });

  const std::string url = fmt::format("http://{}:{}/?token={}", kLoopback, port, token);
  diagnostics.print(url + '\n');
  if (!request.skips_browser && !open_in_browser(url)) {
    diagnostics.info("open that address in a browser");
  }
  diagnostics.info(fmt::format("editing {}; Ctrl+C ends the editor", session.spec_path().string()));
  server.listen_after_bind();
}

}  // namespace clothbake

#endif
