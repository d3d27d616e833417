#include <dlfcn.h>

#include <future>
#include <thread>

#include "../check.h"

// As when a host unloads a plug-in federate. The library is one that this program does not link against.
TEST(aThreadMayOutliveDlclose) {
  const std::string name = PARTITA_EDITION == 2010 ? "librti1516e64d.so" : "librti1516_2025gcc7.so";
  const std::string scope = PARTITA_EDITION == 2010 ? "_ZN8rti1516e" : "_ZN12rti1516_2025";
  void* const library = dlopen(name.c_str(), RTLD_NOW);
  CHECK(library != nullptr);
  const auto find = [&](const char* member) {
    return dlsym(library, (scope + "18VariableLengthData" + member).c_str());
  };
  const auto construct = reinterpret_cast<void (*)(void*, const void*, size_t)>(find("C1EPKvm"));
  const auto destroy = reinterpret_cast<void (*)(void*)>(find("D1Ev"));

  std::promise<void> used;
  std::promise<void> closed;
  std::thread thread([&] {
    void* data = nullptr;
    construct(&data, "abc", 3);
    destroy(&data);
    used.set_value();
    closed.get_future().wait();
  });
  used.get_future().wait();
  CHECK(dlclose(library) == 0);
  closed.set_value();
  thread.join();
}
