#include "platform/download.h"

#include <cstdlib>
#include "core/status_matchers.h"
#include "platform/environment.h"
#include "platform/process.h"
#include "platform/scratch_folder.h"

namespace symbench::platform {
namespace {

// Serves a folder over TLS on loopback, and answers the first line with its port.
constexpr char kTlsServer[] = R"(
import functools, http.server, ssl, sys
folder = input()
handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
server = http.server.HTTPServer(('127.0.0.1', 0), handler)
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain(folder + '/own.pem', folder + '/key.pem')
server.socket = context.wrap_socket(server.socket, server_side=True)
print(server.server_port, flush=True)
server.serve_forever()
)";

TEST(Download, TrustsTheCertificatesThatTheEnvironmentNames) {
  const ScratchFolder folder;
  folder.Write("file", "content");
  ASSERT_EQ(RunProcess({EnvironmentFile("bin/openssl"), "req", "-x509", "-newkey", "ed25519",
                        "-noenc", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1",
                        "-keyout", folder / "key.pem", "-out", folder / "own.pem"})
                .value(),
            0);
  ASSERT_OK_AND_ASSIGN(const auto server,
                       Process::Start({EnvironmentFile("bin/python3"), "-c", kTlsServer}));
  ASSERT_OK_AND_ASSIGN(const std::string port, server->Ask(folder.path().string(), 200));
  const std::string url = "https://127.0.0.1:" + port + "/file";
  EXPECT_THAT(Download(url), FailsWith("certificate"));
  for (const char* variable : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
    setenv(variable, (folder / "own.pem").c_str(), 1);
    EXPECT_EQ(Download(url).value_or("failed"), "content") << variable;
    unsetenv(variable);
  }
}

}  // namespace
}  // namespace symbench::platform
