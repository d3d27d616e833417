// What the runner's program and a build of the C++ driver know of each other. It names no HLA type, so the
// driver compiles against any vendor's headers.

#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace conformance {

// A JSON value. A boolean is the number 0 or 1.
struct Value {
  std::string key;
  bool null = true;
  std::uint64_t number = 0;
  double real = 0;
  std::wstring text;
  std::vector<Value> items;

  const Value& operator[](const char* name) const {
    for (const Value& item : items) {
      if (item.key == name) {
        return item;
      }
    }
    throw std::invalid_argument(std::string("the request has no ") + name);
  }
};

class Listener {
 public:
  virtual ~Listener() = default;
  // Takes a callback, as JSON.
  virtual void invoked(const std::string& callback) const = 0;
};

class Driver {
 public:
  virtual ~Driver() = default;
  // Returns the outcome, as JSON.
  virtual std::string perform(const Value& request) = 0;
};

extern "C" __attribute__((visibility("default"))) Driver* makeConformanceDriver(const Listener& listener);

}  // namespace conformance
