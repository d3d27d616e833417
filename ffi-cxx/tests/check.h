// A small test frame. The tests use the public headers alone, as a federate does.

#pragma once

#define PARTITA_USE_UNIQUE_PTR
#include <RTI/RTI1516.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#if PARTITA_EDITION == 2010
namespace rti = rti1516e;
#else
namespace rti = rti1516_2025;
#endif
using namespace rti;

namespace check {

struct Test {
  const char* name;
  void (*run)();
};

inline std::vector<Test> tests;
inline int failures = 0;

inline bool add(const char* name, void (*run)()) {
  tests.push_back({name, run});
  return true;
}

inline void fail(const char* where, int line, const std::string& what) {
  std::fprintf(stderr, "%s:%d: %s\n", where, line, what.c_str());
  ++failures;
}

inline int runAll() {
  for (const Test& test : tests) {
    try {
      test.run();
    } catch (const Exception& error) {
      const std::wstring message = error.what();
      fail(test.name, 0, "threw: " + std::string(message.begin(), message.end()));
    }
  }
  std::fprintf(stderr, "%zu tests, %d failures\n", tests.size(), failures);
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Pairs of hexadecimal digits, with spaces anywhere between them.
inline VariableLengthData bytes(const std::string& digits) {
  std::string parsed;
  for (size_t at = digits.find_first_not_of(' '); at != std::string::npos;
       at = digits.find_first_not_of(' ', at + 2)) {
    parsed += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
  }
  return {parsed.data(), parsed.size()};
}

inline std::string hex(const VariableLengthData& data) {
  std::string digits;
  for (size_t index = 0; index < data.size(); ++index) {
    const unsigned byte = static_cast<const unsigned char*>(data.data())[index];
    digits += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  }
  return digits;
}

inline void sameBytes(const char* file, int line, const VariableLengthData& found,
                      const std::string& digits) {
  if (hex(found) != hex(bytes(digits))) {
    fail(file, line, "expected " + digits + ", found " + hex(found));
  }
}

template <class Expected, class Action>
bool throws(Action action) {
  try {
    action();
  } catch (const Expected&) {
    return true;
  }
  return false;
}

}  // namespace check

#define TEST(name)                                         \
  static void name();                                      \
  static const bool name##Added = check::add(#name, name); \
  static void name()

#define CHECK(...) ((__VA_ARGS__) ? void() : check::fail(__FILE__, __LINE__, #__VA_ARGS__))
#define CHECK_BYTES(data, digits) check::sameBytes(__FILE__, __LINE__, data, digits)
#define CHECK_THROWS(Expected, ...) CHECK(check::throws<Expected>([&] { (void)(__VA_ARGS__); }))
