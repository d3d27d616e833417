// Times the 1516e encoders of whichever library is loaded. Each row ends in a checksum of the encoding, which
// must be the same for any two libraries.

#include <RTI/VariableLengthData.h>
#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAfixedArray.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/encoding/HLAopaqueData.h>
#include <RTI/encoding/HLAvariableArray.h>
#include <RTI/encoding/HLAvariantRecord.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <limits>
#include <string>
#include <string_view>

using namespace rti1516e;

namespace {

// The best of several short runs.
template <class Action>
double nanosecondsFor(Action action) {
  using Clock = std::chrono::steady_clock;
  double best = std::numeric_limits<double>::max();
  for (int run = 0; run < 7; ++run) {
    const auto start = Clock::now();
    double calls = 0;
    for (; Clock::now() - start < std::chrono::milliseconds(10); calls += 100) {
      for (int call = 0; call < 100; ++call) {
        action();
      }
    }
    best = std::min(best, std::chrono::duration<double, std::nano>(Clock::now() - start).count() / calls);
  }
  return best;
}

// `make` builds the element afresh for each call, as federates commonly do.
template <class Make>
void report(const char* name, Make make) {
  auto element = make();
  const VariableLengthData encoded = element.encode();
  const std::string_view bytes(static_cast<const char*>(encoded.data()), encoded.size());
  std::printf("%-28s %10.1f %10.1f %14.1f  %016zx\n", name, nanosecondsFor([&] { element.encode(); }),
              nanosecondsFor([&] { element.decode(encoded); }), nanosecondsFor([&] { make().encode(); }),
              std::hash<std::string_view>()(bytes));
}

HLAfixedRecord entityState() {
  HLAfixedRecord record;
  record.appendElement(HLAoctet(1));
  record.appendElement(HLAinteger32BE(2));
  for (int axis = 0; axis < 6; ++axis) {
    record.appendElement(HLAfloat64BE(axis));
  }
  record.appendElement(HLAoctetPairLE(OctetPair(3, 4)));
  record.appendElement(HLAASCIIstring("marking"));
  return record;
}

HLAvariableArray repeated(const DataElement& element, int count) {
  HLAvariableArray array(element);
  for (int index = 0; index < count; ++index) {
    array.addElement(element);
  }
  return array;
}

HLAvariantRecord spatial() {
  HLAvariantRecord variant((HLAoctet()));
  variant.addVariant(HLAoctet(1), HLAfloat32BE());
  variant.addVariant(HLAoctet(2), entityState());
  variant.setDiscriminant(HLAoctet(2));
  return variant;
}

}  // namespace

int main() {
  const std::wstring text(40, L'w');
  const std::string blob(1024, 'b');
  std::printf("%-28s %10s %10s %14s  checksum\n", "nanoseconds", "encode", "decode", "build, encode");
  report("HLAfloat64BE", [] { return HLAfloat64BE(1.5); });
  report("HLAunicodeString, 40", [&] { return HLAunicodeString(text); });
  report("HLAopaqueData, 1 KiB", [&] { return HLAopaqueData(blob.data(), blob.size()); });
  report("record of 10 fields", entityState);
  report("variant of that record", spatial);
  report("array of 1000 HLAfloat64BE", [] { return repeated(HLAfloat64BE(1.5), 1000); });
  report("array of 100 records", [] { return repeated(entityState(), 100); });
}
