// What the C++ layer adds to the services, which the conformance suite covers.

#include <fedtime.hh>
#include <stdexcept>

#include "../federate.h"

TEST(badArgumentsGiveTheEditionsExceptions) {
  RTI::RTIambassador alone;
  CHECK_THROWS(RTI::FederateNotExecutionMember, alone.publishInteractionClass(1));
  CHECK(!alone.tick());

  Federate federate("bad");
  RTI::RTIambassador& rti = federate.rti;
  CHECK_THROWS(RTI::CouldNotOpenFED, rti.createFederationExecution("other", nullptr));
  CHECK_THROWS(RTI::ErrorReadingFED, rti.createFederationExecution("other", "data:,(FED"));
  CHECK_THROWS(RTI::FederationExecutionDoesNotExist, rti.destroyFederationExecution(nullptr));
  CHECK_THROWS(RTI::RTIinternalError, rti.joinFederationExecution("test", "bad", nullptr));
  CHECK_THROWS(RTI::RTIinternalError, rti.registerFederationSynchronizationPoint(" ", ""));
  CHECK_THROWS(RTI::NameNotFound, rti.getObjectClassHandle(nullptr));
  CHECK_THROWS(RTI::InvalidResignAction, rti.resignFederationExecution(RTI::ResignAction()));
  CHECK_THROWS(RTI::InvalidRetractionHandle, rti.retract({}));
  CHECK_THROWS(RTI::SpaceNotDefined, rti.createRegion(-1, 1));
  CHECK_THROWS(RTI::RegionNotKnown, rti.deleteRegion(nullptr));
  // Its low 32 bits are a handle.
  const auto wide = static_cast<RTI::Handle>(std::uint64_t{1} << 32 | federate.hail);
  CHECK(wide == federate.hail ||
        check::throws<RTI::InteractionClassNotDefined>([&] { rti.publishInteractionClass(wide); }));
}

TEST(aMessageArrivesWithItsTagAsText) {
  Federate sender("tags"), receiver("tags");
  const std::string longTag(1000, 't');
  std::vector<std::string> tags;
  receiver.onHail = [&](const RTI::ParameterHandleValuePairSet& values, const char* tag) {
    tags.emplace_back(tag);
    CHECK(values.size() == 1 && values.getValueLength(0) == 4);
    CHECK(values.getTransportType() == receiver.rti.getTransportationHandle("reliable"));
    CHECK(values.getOrderType() == receiver.rti.getOrderingHandle("receive"));
  };
  sender.words->add(sender.rti.getParameterHandle("Words", sender.hail), "ahoy", 4);
  for (const char* tag : {"short", static_cast<const char*>(nullptr), longTag.c_str()}) {
    sender.rti.sendInteraction(sender.hail, *sender.words, tag);
  }
  receiver.await(3);
  CHECK(tags == std::vector<std::string>{"short", "", longTag});
}

TEST(aCallbackMayDeclineOrFail) {
  Federate sender("throw"), receiver("throw");
  const auto hail = [&](auto callback) {
    receiver.onHail = callback;
    sender.rti.sendInteraction(sender.hail, *sender.words, "");
    receiver.await(receiver.events + 1);
  };
  hail([](const auto&, auto) { throw RTI::InteractionClassNotKnown("declined"); });
  hail([&](const auto&, auto) { CHECK_THROWS(RTI::ConcurrentAccessAttempted, receiver.rti.tick()); });
  CHECK_THROWS(RTI::RTIinternalError,
               hail([](const auto&, auto) { throw RTI::FederateInternalError("failed"); }));
  CHECK_THROWS(RTI::RTIinternalError, hail([](const auto&, auto) { throw std::range_error("failed"); }));
  CHECK(receiver.events == 4);
}

TEST(aRegionBelongsToItsAmbassador) {
  Federate owner("regions"), other("regions");
  const RTI::SpaceHandle chart = owner.rti.getRoutingSpaceHandle("Chart");
  const RTI::DimensionHandle north = owner.rti.getDimensionHandle("North", chart);
  RTI::Region* const region = owner.rti.createRegion(chart, 2);
  const std::unique_ptr<RTI::Region> namesake(other.rti.createRegion(chart, 2));
  CHECK(region->getRangeLowerBound(1, north) == MIN_EXTENT &&
        region->getRangeUpperBound(1, north) == MAX_EXTENT);
  CHECK_THROWS(RTI::ArrayIndexOutOfBounds, region->setRangeLowerBound(2, north, 0));
  CHECK_THROWS(RTI::ArrayIndexOutOfBounds, region->getRangeLowerBound(0, 0));
  CHECK_THROWS(RTI::RegionNotKnown, other.rti.notifyAboutRegionModification(*region));

  region->setRangeLowerBound(1, north, MAX_EXTENT - 1);
  owner.rti.notifyAboutRegionModification(*region);
  const std::unique_ptr<RTI::Region> copy(owner.rti.getRegion(owner.rti.getRegionToken(region)));
  CHECK(copy->getSpaceHandle() == chart && copy->getRangeLowerBound(1, north) == MAX_EXTENT - 1);

  owner.rti.deleteRegion(region);
  CHECK_THROWS(RTI::RegionNotKnown, owner.rti.getRegionToken(copy.get()));
  // One program frees what it deletes, and another does not.
  delete region;
  for (int count = 0; count < 5000; ++count) {
    owner.rti.deleteRegion(owner.rti.createRegion(chart, 1));
  }
}

TEST(anUndefinedBoundIsInfinite) {
  Federate federate("bounds");
  RTIfedTime time;
  federate.rti.queryLBTS(time);
  CHECK(time.isPositiveInfinity());
  federate.rti.timeAdvanceRequest(time);
  federate.await(1);
  time.setZero();
  federate.rti.queryFederateTime(time);
  CHECK(time.isPositiveInfinity());
}

int main() { return runAll(); }
