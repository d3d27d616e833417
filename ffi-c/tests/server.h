// `partita serve` on a free loopback port. It ends with this process, whatever happens.

#pragma once

#include "support.h"

#include <sys/prctl.h>
#include <sys/wait.h>

typedef struct {
  pid_t process;
  // The first line that it printed. If all went well, that ends with its address.
  char line[1024];
} test_server;

// `option` may be null.
static inline test_server start_server(const char* option, const char* value) {
  char program[4096];
  int ends[2];
  snprintf(program, sizeof program, "%s/bin/partita", getenv("PARTITA_STAGE"));
  REQUIRE(pipe(ends) == 0);
  test_server server = {fork(), ""};
  if (server.process == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    execl(program, "partita", "serve", "--no-local", "--listen", "127.0.0.1:0", "--log", "off", option, value,
          (char*)0);
    _exit(1);
  }
  close(ends[1]);
  char letter = 0;
  for (size_t size = 0; size + 1 < sizeof server.line && read(ends[0], &letter, 1) == 1 && letter != '\n';) {
    server.line[size++] = letter;
  }
  close(ends[0]);
  return server;
}

static inline void stop_server(const test_server* server, int signal) {
  kill(server->process, signal);
  REQUIRE(waitpid(server->process, NULL, 0) == server->process);
}

static inline void require_clean_exit(pid_t child) {
  int status = -1;
  REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}
