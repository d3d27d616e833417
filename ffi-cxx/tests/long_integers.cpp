// A 2010 federate that was compiled with RTI_USE_64BIT_LONGS links and runs. In 2025 the macro has no effect.

#define RTI_USE_64BIT_LONGS

#include "check.h"

#include <RTI/encoding/BasicDataElements.h>
#include <RTI/time/HLAinteger64Time.h>
#include <RTI/time/HLAinteger64TimeFactory.h>

#include <type_traits>

static_assert(std::is_same_v<Integer64, long> == (PARTITA_EDITION == 2010));

TEST(encodersTakeLongs) {
  Integer64 external = 0;
  HLAinteger64BE big(&external);
  big = Integer64{0x0102030405060708};
  const HLAinteger64LE little(static_cast<Integer64>(big));
  CHECK(external == 0x0102030405060708);
  CHECK_BYTES(little.encode(), "0807060504030201");
}

TEST(timesTakeLongs) {
  HLAinteger64Time time(Integer64{1} << 40);
  time += *HLAinteger64TimeFactory().makeLogicalTimeInterval(2);
  CHECK(static_cast<Integer64>(time) == (Integer64{1} << 40) + 2);
}

int main() { return check::runAll(); }
