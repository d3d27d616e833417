#pragma once

#include "federate.h"

#include "ffi-c/tests/server.h"

class Server {
  const test_server _server;

 public:
  explicit Server(const char* option = nullptr, const std::string& library = "")
      : _server(start_server(option, library.c_str())),
        firstLine(_server.line, _server.line + strlen(_server.line)) {}
  ~Server() { stop_server(&_server, SIGTERM); }

  void kill() const { ::kill(_server.process, SIGKILL); }
  std::wstring address() const { return firstLine.substr(firstLine.find(L"tcp://")); }

  const std::wstring firstLine;
};
