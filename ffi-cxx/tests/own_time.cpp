// A federate that defines libfedtime's one function itself, and the encoders that ask it for their time type.

#include "check.h"

#include <RTI/NullFederateAmbassador.h>
#include <RTI/time/HLAfloat64Time.h>
#include <RTI/time/HLAinteger64Time.h>
#include <RTI/time/HLAinteger64TimeFactory.h>
#if PARTITA_EDITION >= 2025
#include <RTI/encoding/HLAlogicalTime.h>
#include <RTI/encoding/HLAlogicalTimeInterval.h>
#endif

class OwnFactory : public HLAinteger64TimeFactory {};

std::unique_ptr<LogicalTimeFactory> LogicalTimeFactoryFactory::makeLogicalTimeFactory(const std::wstring&) {
  return std::make_unique<OwnFactory>();
}

struct Joined {
  explicit Joined(const std::wstring& federation) {
#if PARTITA_EDITION == 2010
    ambassador->connect(callbacks, HLA_EVOKED, L"inproc");
#else
    ambassador->connect(callbacks, HLA_EVOKED, RtiConfiguration().withRtiAddress(L"inproc"));
#endif
    ambassador->createFederationExecution(federation, L"conformance/fom/Exercise.xml", L"HLAinteger64Time");
    ambassador->joinFederationExecution(L"test", federation);
  }

  NullFederateAmbassador callbacks;
  std::unique_ptr<RTIambassador> ambassador = RTIambassadorFactory().createRTIambassador();
};

TEST(theLibraryCallsTheFederatesDefinition) {
  const auto factory = Joined(L"own").ambassador->getTimeFactory();
  CHECK(dynamic_cast<OwnFactory*>(factory.get()) != nullptr);
}

#if PARTITA_EDITION >= 2025

TEST(aTimeIsEncodedAfterItsLength) {
  const Joined joined(L"time");
  HLAlogicalTime element(joined.ambassador.get());
  CHECK_BYTES(element.encode(), "00000008 0000000000000000");
  CHECK_BYTES(element.set(HLAinteger64Time(258)).clone()->encode(), "00000008 0000000000000102");
  CHECK(element.getEncodedLength() == 12 && element.getOctetBoundary() == 4);

  HLAinteger64Time time;
  element.decode(check::bytes("00000008 0000000000000007")).get(time);
  CHECK(time.getTime() == 7);

  const HLAlogicalTimeInterval interval(joined.ambassador.get(), HLAinteger64Interval(3));
  CHECK_BYTES(interval.encode(), "00000008 0000000000000003");
  CHECK(!interval.isSameTypeAs(element) && element.isSameTypeAs(*element.clone()));
}

TEST(aTimeOfAnotherTypeOrLengthIsRefused) {
  const Joined joined(L"refusals");
  HLAlogicalTime element(joined.ambassador.get());
  CHECK_THROWS(EncoderException, element.set(HLAfloat64Time(1)));
  CHECK_THROWS(EncoderException, element.decode(check::bytes("00000004 00000007")));
  CHECK_THROWS(EncoderException, element.decode(check::bytes("00000008 00000007")));
  CHECK_THROWS(EncoderException, HLAlogicalTime(nullptr));
}

#endif

int main() { return check::runAll(); }
