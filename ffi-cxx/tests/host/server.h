#pragma once

#include "federate.h"

#include <sys/prctl.h>
#include <sys/wait.h>

// `partita serve` on a free loopback port. It ends with this process, whatever happens.
class Server {
 public:
  Server(const char* option, const std::string& library) {
    const std::string program = std::string(getenv("PARTITA_STAGE")) + "/bin/partita";
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    _process = fork();
    if (_process == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      dup2(ends[1], STDOUT_FILENO);
      dup2(ends[1], STDERR_FILENO);
      execl(program.c_str(), "partita", "serve", "--no-local", "--listen", "127.0.0.1:0", "--log", "off",
            option, library.c_str(), nullptr);
      _exit(1);
    }
    close(ends[1]);
    for (char letter = 0; read(ends[0], &letter, 1) == 1 && letter != '\n';) {
      firstLine += static_cast<wchar_t>(static_cast<unsigned char>(letter));
    }
    close(ends[0]);
  }

  ~Server() {
    kill(_process, SIGTERM);
    waitpid(_process, nullptr, 0);
  }

  std::wstring firstLine;

 private:
  pid_t _process;
};
