// Handles, exceptions and the small classes.

#include <sstream>

#include "../check.h"

#include <RTI/NullFederateAmbassador.h>
#if PARTITA_EDITION >= 2025
#include <RTI/auth/Authorizer.h>
#include <RTI/auth/AuthorizerFactory.h>
#include <RTI/libauth/AuthorizerFactoryFactory.h>
#endif

// Reaches the protected constructor that the ambassador's decode services use.
template <class Handle>
struct Decoded : Handle {
  explicit Decoded(const char* digits) : Handle(check::bytes(digits)) {}
};

template <class Value>
static std::wstring streamed(const Value& value) {
  std::wostringstream stream;
  stream << value;
  return stream.str();
}

TEST(handlesCompareByNumber) {
  const AttributeHandle low = Decoded<AttributeHandle>("00000102");
  const AttributeHandle high = Decoded<AttributeHandle>("80000000");
  CHECK(low.isValid() && !AttributeHandle().isValid() && AttributeHandle() == AttributeHandle());
  CHECK(low < high && !(high < low) && low != high && AttributeHandle(low) == low);
  CHECK(low.hash() == 258 && low.toString() == L"258" && streamed(low) == L"258");
}

TEST(handlesEncodeAsBigEndianNumbers) {
  CHECK_BYTES(Decoded<FederateHandle>("01020304").encode(), "01020304");
  CHECK_BYTES(Decoded<RegionHandle>("f102030405060708").encode(), "f102030405060708");
  CHECK_BYTES(MessageRetractionHandle().encode(), "0000000000000000");

  std::string buffer = "......";
  CHECK(Decoded<ParameterHandle>("61626364").encode(buffer.data(), buffer.size()) == 4 && buffer == "abcd..");
  CHECK_THROWS(CouldNotEncode, RegionHandle().encode(buffer.data(), buffer.size()));
  CHECK_THROWS(CouldNotDecode, Decoded<FederateHandle>("010203"));
  CHECK_THROWS(CouldNotDecode, Decoded<RegionHandle>("01020304"));
}

TEST(everyExceptionCarriesItsMessage) {
#define CHECK_MESSAGE(Name) CHECK(streamed(Name(L"why")) == L"why");
  PARTITA_EXCEPTIONS(CHECK_MESSAGE)
}

TEST(rangeBoundsKeepTheirEnds) {
  RangeBounds bounds(1, 2);
  const RangeBounds copy = bounds;
  bounds.setLowerBound(3);
  bounds.setUpperBound(4);
  CHECK(copy.getLowerBound() == 1 && copy.getUpperBound() == 2);
  CHECK(bounds.getLowerBound() == 3 && bounds.getUpperBound() == 4);
}

#if PARTITA_EDITION == 2010

TEST(supplementalInformationSaysWhatItHas) {
  const FederateHandle federate = Decoded<FederateHandle>("00000007");
  const SupplementalReflectInfo reflect(federate);
  CHECK(reflect.hasProducingFederate && reflect.producingFederate == federate && !reflect.hasSentRegions);
  const SupplementalReceiveInfo receive(RegionHandleSet{RegionHandle()});
  CHECK(!receive.hasProducingFederate && receive.hasSentRegions && receive.sentRegions.size() == 1);
  CHECK(!SupplementalRemoveInfo().hasProducingFederate);
}

#else

TEST(exceptionsKnowTheirNames) { CHECK(NotConnected(L"why").name() == L"NotConnected"); }

TEST(aConfigurationKeepsItsParts) {
  auto configuration = RtiConfiguration::createConfiguration();
  configuration.withConfigurationName(L"name").withRtiAddress(L"address").withAdditionalSettings(L"more");
  CHECK(configuration.configurationName() == L"name" && configuration.rtiAddress() == L"address");
  CHECK(configuration.additionalSettings() == L"more");
}

TEST(aPasswordIsAUnicodeString) {
  HLAplainTextPassword password(L"p\u00e9");
  CHECK(password.getType() == L"HLAplainTextPassword" && password.decode() == L"p\u00e9");
  CHECK_BYTES(password.getData(), "00000002 0070 00e9");
  CHECK(HLAnoCredentials().getType() == HLAnoCredentialsType && HLAnoCredentials().getData().size() == 0);
}

TEST(theStandardAuthorizerAdmitsNobodyOutsideTheServer) {
  CHECK(AuthorizerFactoryFactory::getAuthorizerFactory(L"other") == nullptr);
  const auto authorizer = AuthorizerFactoryFactory::getAuthorizerFactory(HLAauthorizerName)->getAuthorizer();
  CHECK(authorizer->getName() == HLAauthorizerName);
  CHECK(authorizer->authorizeFederateOperation(HLAnoCredentials(), L"a", L"b", L"c").getCode() ==
        AuthorizationResult::AUTHORIZATION_ERROR);
}

#endif
