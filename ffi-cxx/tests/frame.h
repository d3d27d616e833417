// A small test frame, for any edition.

#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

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

template <class Exception, class Describe>
int runEach(Describe describe) {
  for (const Test& test : tests) {
    try {
      test.run();
    } catch (const Exception& error) {
      fail(test.name, 0, "threw: " + describe(error));
    }
  }
  std::fprintf(stderr, "%zu tests, %d failures\n", tests.size(), failures);
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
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
#define CHECK_THROWS(Expected, ...) CHECK(check::throws<Expected>([&] { (void)(__VA_ARGS__); }))
