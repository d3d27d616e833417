// Regions, and the services of data distribution management (clause 9).

#include <array>
#include <mutex>
#include <utility>
#include <vector>

#include "hla13/ambassador/session.h"

namespace partita {
namespace {

// Some RTIs free a region that is deleted, and others leave that to the program. To suit the programs of
// both, a deleted region is freed only after many later ones, unless the program has freed it by then.
class Retired {
 public:
  static void add(RTI::Region* region) {
    std::unique_lock lock(_mutex);
    RTI::Region* const oldest = std::exchange(_regions[_count++ % _regions.size()], region);
    lock.unlock();
    delete oldest;
  }

  static void forget(RTI::Region* region) {
    const std::lock_guard lock(_mutex);
    std::replace(_regions.begin(), _regions.end(), region, static_cast<RTI::Region*>(nullptr));
  }

 private:
  static inline std::mutex _mutex;
  static inline std::array<RTI::Region*, 4096> _regions{};
  static inline std::size_t _count = 0;
};

// The federate's copy of a region's bounds.
class SpaceRegion final : public RTI::Region {
 public:
  SpaceRegion(const Session& session, partita_region_handle token)
      : _membership(session.membership()), _token(token) {
    const auto dimensions = session.get(partita_get_dimension_handle_set, Wide{token});
    const Session::Given<partita_dimension_handle> givenDimensions(dimensions.items);
    _dimensions.assign(dimensions.items, dimensions.items + dimensions.count);
    const auto ranges = session.get(partita_get_region_ranges, Wide{token});
    const Session::Given<partita_range_bounds> givenRanges(ranges.items);
    _ranges.assign(ranges.items, ranges.items + ranges.count);
  }

  ~SpaceRegion() override {
    if (_token == 0) {
      Retired::forget(this);
    }
  }

  void retire() {
    _token = 0;
    Retired::add(this);
  }

  // Null unless the region is one of the session's.
  static const SpaceRegion* of(const Session& session, const RTI::Region* region) {
    const auto* const ours = dynamic_cast<const SpaceRegion*>(region);
    return ours != nullptr && ours->_membership == session.membership() ? ours : nullptr;
  }

  partita_region_handle token() const { return _token; }
  partita_range_list ranges() const { return {_ranges.data(), _ranges.size()}; }

  RTI::SpaceHandle getSpaceHandle() const override {
    return static_cast<RTI::SpaceHandle>(_dimensions.front());
  }
  RTI::ULong getNumberOfExtents() const override { return _ranges.size() / _dimensions.size(); }

  RTI::ULong getRangeLowerBound(RTI::ExtentIndex extent, RTI::DimensionHandle dimension) const override {
    return clamped(_ranges[indexOf(extent, dimension)].lower);
  }

  RTI::ULong getRangeUpperBound(RTI::ExtentIndex extent, RTI::DimensionHandle dimension) const override {
    return clamped(_ranges[indexOf(extent, dimension)].upper);
  }

  void setRangeLowerBound(RTI::ExtentIndex extent, RTI::DimensionHandle dimension,
                          RTI::ULong bound) override {
#ifdef PARTITA_HLA13_OPENRTI
    // OpenRTI's header gives MIN_EXTENT the value of MAX_EXTENT.
    bound = bound == MAX_EXTENT ? MIN_EXTENT : bound;
#endif
    _ranges[indexOf(extent, dimension)].lower = bound;
  }

  void setRangeUpperBound(RTI::ExtentIndex extent, RTI::DimensionHandle dimension,
                          RTI::ULong bound) override {
    _ranges[indexOf(extent, dimension)].upper = bound;
  }

  // Matching is exact, so every change is worth a notification.
  RTI::ULong getRangeLowerBoundNotificationLimit(RTI::ExtentIndex extent,
                                                 RTI::DimensionHandle dimension) const override {
    return getRangeLowerBound(extent, dimension);
  }

  RTI::ULong getRangeUpperBoundNotificationLimit(RTI::ExtentIndex extent,
                                                 RTI::DimensionHandle dimension) const override {
    return getRangeUpperBound(extent, dimension);
  }

 private:
  static RTI::ULong clamped(std::uint64_t bound) { return std::min<std::uint64_t>(bound, MAX_EXTENT); }

  std::size_t indexOf(RTI::ExtentIndex extent, RTI::DimensionHandle dimension) const {
    const auto found = std::find(_dimensions.begin(), _dimensions.end(), dimension);
    if (found == _dimensions.end()) {
      const std::string reason =
          "the region's space has no dimension with the handle " + std::to_string(dimension);
      throw RTI::ArrayIndexOutOfBounds(reason.c_str());
    }
    return checkedIndex(extent, getNumberOfExtents()) * _dimensions.size() + (found - _dimensions.begin());
  }

  std::uint64_t _membership;
  partita_region_handle _token;
  std::vector<RTI::DimensionHandle> _dimensions;
  std::vector<partita_range_bounds> _ranges;
};

// A region that is not the session's becomes the invalid handle.
partita_region_handle tokenOf(const Session& session, const RTI::Region* region) {
  const SpaceRegion* const ours = SpaceRegion::of(session, region);
  return ours == nullptr ? 0 : ours->token();
}

// One region as a set, or paired with some attributes.
class OneRegion {
 public:
  OneRegion(const Session& session, const RTI::Region& region, partita_attribute_set attributes = {})
      : _token(tokenOf(session, &region)), _pair{attributes, {&_token, 1}} {}
  OneRegion(const OneRegion&) = delete;
  OneRegion& operator=(const OneRegion&) = delete;

  operator partita_region_set() const { return _pair.regions; }
  operator partita_attribute_regions_list() const { return {&_pair, 1}; }

 private:
  partita_region_handle _token;
  partita_attribute_regions _pair;
};

}  // namespace
}  // namespace partita

using namespace partita;

#ifdef PARTITA_HLA13_DLC
RTI::ULong RTI::Region::getMaxExtent() { return std::numeric_limits<ULong>::max(); }
RTI::ULong RTI::Region::getMinExtent() { return 0; }
#endif

RTI::Region* RTI::RTIambassador::createRegion(SpaceHandle space, ULong extents) {
  return new SpaceRegion(*privateData, privateData->get(partita_create_space_region, space, Wide{extents}));
}

RTI::Region* RTI::RTIambassador::getRegion(RegionToken token) { return new SpaceRegion(*privateData, token); }

RTI::RegionToken RTI::RTIambassador::getRegionToken(Region* region) {
  return SpaceRegion(*privateData, tokenOf(*privateData, region)).token();
}

void RTI::RTIambassador::notifyAboutRegionModification(Region& region) {
  const SpaceRegion* const ours = SpaceRegion::of(*privateData, &region);
  privateData->call(partita_modify_region, Wide{tokenOf(*privateData, ours)},
                    ours == nullptr ? partita_range_list{} : ours->ranges());
}

void RTI::RTIambassador::deleteRegion(Region* region) {
  privateData->call(partita_delete_region, Wide{tokenOf(*privateData, region)});
  static_cast<SpaceRegion*>(region)->retire();
}

RTI::ObjectHandle RTI::RTIambassador::registerObjectInstanceWithRegion(ObjectClassHandle objectClass,
                                                                       const char* name,
                                                                       AttributeHandle attributes[],
                                                                       Region* regions[], ULong count) {
  if (count != 0 && (attributes == nullptr || regions == nullptr)) {
    throw RTIinternalError("the array of attributes or of regions is null");
  }
  std::vector<partita_attribute_handle> handles(count);
  std::vector<partita_region_handle> tokens(count);
  std::vector<partita_attribute_regions> pairs(count);
  for (std::size_t index = 0; index < count; ++index) {
    handles[index] = toHandle(attributes[index]);
    tokens[index] = tokenOf(*privateData, regions[index]);
    pairs[index] = {{&handles[index], 1}, {&tokens[index], 1}};
  }
  return privateData->get(partita_register_object_instance_with_regions, objectClass,
                          partita_attribute_regions_list{pairs.data(), pairs.size()}, name);
}

RTI::ObjectHandle RTI::RTIambassador::registerObjectInstanceWithRegion(ObjectClassHandle objectClass,
                                                                       AttributeHandle attributes[],
                                                                       Region* regions[], ULong count) {
  return RTIambassador::registerObjectInstanceWithRegion(objectClass, noName, attributes, regions, count);
}

void RTI::RTIambassador::associateRegionForUpdates(Region& region, ObjectHandle object,
                                                   const AttributeHandleSet& attributes) {
  privateData->call(partita_associate_regions_for_updates, object,
                    OneRegion(*privateData, region, toC(attributes)));
}

void RTI::RTIambassador::unassociateRegionForUpdates(Region& region, ObjectHandle object) {
  privateData->call(partita_unassociate_regions_for_updates, object, OneRegion(*privateData, region));
}

void RTI::RTIambassador::subscribeObjectClassAttributesWithRegion(ObjectClassHandle objectClass,
                                                                  Region& region,
                                                                  const AttributeHandleSet& attributes,
                                                                  Boolean active) {
  privateData->call(partita_subscribe_object_class_attributes_with_regions, objectClass,
                    OneRegion(*privateData, region, toC(attributes)), active, noName);
}

void RTI::RTIambassador::unsubscribeObjectClassWithRegion(ObjectClassHandle objectClass, Region& region) {
  privateData->call(partita_unsubscribe_object_class_attributes_with_regions, objectClass,
                    OneRegion(*privateData, region));
}

void RTI::RTIambassador::subscribeInteractionClassWithRegion(InteractionClassHandle interactionClass,
                                                             Region& region, Boolean active) {
  privateData->call(partita_subscribe_interaction_class_with_regions, interactionClass,
                    OneRegion(*privateData, region), active);
}

void RTI::RTIambassador::unsubscribeInteractionClassWithRegion(InteractionClassHandle interactionClass,
                                                               Region& region) {
  privateData->call(partita_unsubscribe_interaction_class_with_regions, interactionClass,
                    OneRegion(*privateData, region));
}

RTI::EventRetractionHandle RTI::RTIambassador::sendInteractionWithRegion(
    InteractionClassHandle interactionClass, const ParameterHandleValuePairSet& parameters,
    const FedTime& time, const char* tag, const Region& region) {
  return privateData->send(partita_send_interaction_with_regions, interactionClass, parameters,
                           OneRegion(*privateData, region), tagOf(tag), time);
}

void RTI::RTIambassador::sendInteractionWithRegion(InteractionClassHandle interactionClass,
                                                   const ParameterHandleValuePairSet& parameters,
                                                   const char* tag, const Region& region) {
  privateData->call(partita_send_interaction_with_regions, interactionClass, parameters,
                    OneRegion(*privateData, region), tagOf(tag), noTime, noRetraction);
}

void RTI::RTIambassador::requestClassAttributeValueUpdateWithRegion(ObjectClassHandle objectClass,
                                                                    const AttributeHandleSet& attributes,
                                                                    const Region& region) {
  privateData->call(partita_request_attribute_value_update_with_regions, objectClass,
                    OneRegion(*privateData, region, toC(attributes)), noTag);
}
