// Federates of either edition, on a server that was given the library of authorizer.cpp.

#include "federate.h"

#include "server.h"

void testCustomAuthorizer(const std::string& program) {
  const std::string stem = program.substr(0, program.rfind('-'));
  REQUIRE(contains(Server("--authorizer", stem + "-2025-fedtime.so").firstLine, L"getAuthorizerFactory"));
  const Server server("--authorizer", stem + "-2025-authorizer.so");
  REQUIRE(contains(server.firstLine, L"tcp://"));
  const std::wstring address = server.address();

  NullFederateAmbassador federate;
  const auto rti = RTIambassadorFactory().createRTIambassador();
#if PARTITA_EDITION == 2010
  using Refused = RTIinternalError;
  const auto connect = [&](const char* password) {
    setenv("PARTITA_PASSWORD", password, 1);
    rti->connect(federate, HLA_EVOKED, address);
    unsetenv("PARTITA_PASSWORD");
  };
  REQUIRE(contains(thrown<ConnectionFailed>([&] { connect(""); }), L"HLAnoCredentials"));
  REQUIRE(contains(thrown<ConnectionFailed>([&] { connect("barley"); }), L"not today"));
  connect("s\u00e9same");
#else
  using Refused = Unauthorized;
  const auto connect = [&](const Credentials& credentials) {
    rti->connect(federate, HLA_EVOKED, RtiConfiguration().withRtiAddress(address), credentials);
  };
  REQUIRE(contains(thrown<InvalidCredentials>([&] { connect(HLAnoCredentials()); }), L"HLAnoCredentials"));
  REQUIRE(contains(thrown<Unauthorized>([&] { connect(HLAplainTextPassword(L"barley")); }), L"not today"));
  connect(HLAplainTextPassword(L"s\u00e9same"));
#endif
  thrown<Refused>([&] { rti->createFederationExecution(L"shut", L"" FOM); });
  REQUIRE(contains(thrown<RTIinternalError>([&] { rti->destroyFederationExecution(L"trouble"); }), L"threw"));
  rti->createFederationExecution(L"open", L"" FOM);
  REQUIRE(contains(thrown<Refused>([&] { rti->joinFederationExecution(L"a", L"b", L"open"); }), L"open/a/b"));
  rti->joinFederationExecution(L"test", L"open");
  rti->resignFederationExecution(NO_ACTION);
  rti->destroyFederationExecution(L"open");
}
