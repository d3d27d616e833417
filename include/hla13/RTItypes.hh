// HLA 1.3 C++ API, as implemented by Partita.

// Exceptions, handles, sets, regions and the interface of time. A set grows past the count that it was made
// for.

#ifndef PARTITA_WITHIN_RTI
#include "RTI.hh"
#else

#define RTITYPES_HH_INCLUDED

#define MAX_FEDERATION "no such limit"
#define MAX_FEDERATE "no such limit"
#define MAX_NAME_LENGTH "no such limit"
#define MAX_SPACES "no such limit"
#define MAX_OBJECT_CLASSES "no such limit"
#define MAX_INTERACTION_CLASSES "no such limit"
#define MAX_ATTRIBUTES_PER_CLASS "no such limit"
#define MAX_PARAMETERS_PER_CLASS "no such limit"
#define MAX_DIMENSIONS_PER_SPACE "no such limit"
#define MAX_USER_TAG_LENGTH "no such limit"

#define DEFAULT_SPACE_NAME "defaultSpace"
#define DEFAULT_SPACE_DIMENSION_NAME "dimension"

#ifdef PARTITA_HLA13_OPENRTI
#define RTI_VERSION "RTI-1.3NG"
#else
#define RTI_VERSION "RTI-1.3NGv5-mc02"
#endif
#define RTI_MAJOR_VERSION 1
#define RTI_MINOR_VERSION 3
#define RTI_RELEASE 0
#define RTI_INTERNAL_VERSION "1.3NG"
#define RTI_INTERNAL_MAJOR_VERSION 1
#define RTI_INTERNAL_MINOR_VERSION 3
#define RTI_INTERNAL_RELEASE 0

#define PARTITA_HLA13_EXCEPTIONS(X)           \
  X(ArrayIndexOutOfBounds)                    \
  X(AsynchronousDeliveryAlreadyDisabled)      \
  X(AsynchronousDeliveryAlreadyEnabled)       \
  X(AttributeAcquisitionWasNotCanceled)       \
  X(AttributeAcquisitionWasNotRequested)      \
  X(AttributeAlreadyBeingAcquired)            \
  X(AttributeAlreadyBeingDivested)            \
  X(AttributeAlreadyOwned)                    \
  X(AttributeDivestitureWasNotRequested)      \
  X(AttributeNotDefined)                      \
  X(AttributeNotKnown)                        \
  X(AttributeNotOwned)                        \
  X(AttributeNotPublished)                    \
  X(ConcurrentAccessAttempted)                \
  X(CouldNotDiscover)                         \
  X(CouldNotOpenFED)                          \
  X(CouldNotRestore)                          \
  X(DeletePrivilegeNotHeld)                   \
  X(DimensionNotDefined)                      \
  X(EnableTimeConstrainedPending)             \
  X(EnableTimeConstrainedWasNotPending)       \
  X(EnableTimeRegulationPending)              \
  X(EnableTimeRegulationWasNotPending)        \
  X(ErrorReadingFED)                          \
  X(EventNotKnown)                            \
  X(FederateAlreadyExecutionMember)           \
  X(FederateInternalError)                    \
  X(FederateLoggingServiceCalls)              \
  X(FederateNotExecutionMember)               \
  X(FederateOwnsAttributes)                   \
  X(FederateWasNotAskedToReleaseAttribute)    \
  X(FederatesCurrentlyJoined)                 \
  X(FederationExecutionAlreadyExists)         \
  X(FederationExecutionDoesNotExist)          \
  X(FederationTimeAlreadyPassed)              \
  X(HandleValuePairMaximumExceeded)           \
  X(InteractionClassNotDefined)               \
  X(InteractionClassNotKnown)                 \
  X(InteractionClassNotPublished)             \
  X(InteractionClassNotSubscribed)            \
  X(InteractionParameterNotDefined)           \
  X(InteractionParameterNotKnown)             \
  X(InvalidExtents)                           \
  X(InvalidFederationTime)                    \
  X(InvalidHandleValuePairSetContext)         \
  X(InvalidLookahead)                         \
  X(InvalidOrderingHandle)                    \
  X(InvalidRegionContext)                     \
  X(InvalidResignAction)                      \
  X(InvalidRetractionHandle)                  \
  X(InvalidTransportationHandle)              \
  X(MemoryExhausted)                          \
  X(NameNotFound)                             \
  X(ObjectAlreadyRegistered)                  \
  X(ObjectClassNotDefined)                    \
  X(ObjectClassNotKnown)                      \
  X(ObjectClassNotPublished)                  \
  X(ObjectClassNotSubscribed)                 \
  X(ObjectNotKnown)                           \
  X(OwnershipAcquisitionPending)              \
  X(RTIinternalError)                         \
  X(RegionInUse)                              \
  X(RegionNotKnown)                           \
  X(RestoreInProgress)                        \
  X(RestoreNotRequested)                      \
  X(SaveInProgress)                           \
  X(SaveNotInitiated)                         \
  X(SpaceNotDefined)                          \
  X(SpecifiedSaveLabelDoesNotExist)           \
  X(SynchronizationPointLabelWasNotAnnounced) \
  X(TimeAdvanceAlreadyInProgress)             \
  X(TimeAdvanceWasNotInProgress)              \
  X(TimeConstrainedAlreadyEnabled)            \
  X(TimeConstrainedWasNotEnabled)             \
  X(TimeRegulationAlreadyEnabled)             \
  X(TimeRegulationWasNotEnabled)              \
  X(UnableToPerformSave)                      \
  X(ValueCountExceeded)                       \
  X(ValueLengthExceeded)

PARTITA_HLA13_EXCEPTIONS(RTI_EXCEPT)

enum ResignAction {
  RELEASE_ATTRIBUTES = 1,
  DELETE_OBJECTS,
  DELETE_OBJECTS_AND_RELEASE_ATTRIBUTES,
  NO_ACTION
};

class FederateAmbassador;
class Region;

typedef FederateAmbassador* FederateAmbassadorPtr;
typedef Long SpaceHandle;
typedef ULong ObjectClassHandle;
typedef ULong InteractionClassHandle;
typedef ULong ExtentIndex;
typedef ULong Handle;
typedef Handle AttributeHandle;
typedef Handle ParameterHandle;
typedef Handle ObjectHandle;
typedef Handle DimensionHandle;
typedef ULong FederateHandle;
typedef Handle TransportationHandle;
typedef TransportationHandle TransportType;
typedef Handle OrderingHandle;
typedef OrderingHandle OrderType;
typedef ULong FederateID;
typedef ULong UniqueID;
typedef Double TickTime;
typedef ULong RegionToken;

// Both members are zero unless the event was sent in timestamp order.
struct EventRetractionHandle_s {
  UniqueID theSerialNumber;
  FederateHandle sendingFederate;
};
typedef EventRetractionHandle_s EventRetractionHandle;

class AttributeHandleValuePairSet {
 public:
  virtual ~AttributeHandleValuePairSet() {}
  virtual ULong size() const = 0;
  virtual Handle getHandle(ULong index) const = 0;
  virtual ULong getValueLength(ULong index) const = 0;
  virtual void getValue(ULong index, char* buffer, ULong& length) const = 0;
  virtual char* getValuePointer(ULong index, ULong& length) const = 0;
  // These three are for a set that came with a callback.
  virtual TransportType getTransportType(ULong index) const = 0;
  virtual OrderType getOrderType(ULong index) const = 0;
  virtual Region* getRegion(ULong index) const = 0;
  // Copies the value, in place of any that the handle has.
  virtual void add(Handle handle, const char* value, ULong length) = 0;
  virtual void remove(Handle handle) = 0;
  virtual void moveFrom(const AttributeHandleValuePairSet& other, ULong& index) = 0;
  virtual void empty() = 0;
  virtual ULong start() const = 0;
  virtual ULong valid(ULong index) const = 0;
  virtual ULong next(ULong index) const = 0;
};

class AttributeSetFactory {
 public:
  static AttributeHandleValuePairSet* create(ULong count);
};

class ParameterHandleValuePairSet {
 public:
  virtual ~ParameterHandleValuePairSet() {}
  virtual ULong size() const = 0;
  virtual Handle getHandle(ULong index) const = 0;
  virtual ULong getValueLength(ULong index) const = 0;
  virtual void getValue(ULong index, char* buffer, ULong& length) const = 0;
  virtual char* getValuePointer(ULong index, ULong& length) const = 0;
  // These three are for a set that came with a callback.
  virtual TransportType getTransportType() const = 0;
  virtual OrderType getOrderType() const = 0;
  virtual Region* getRegion() const = 0;
  // Copies the value, in place of any that the handle has.
  virtual void add(Handle handle, const char* value, ULong length) = 0;
  virtual void remove(Handle handle) = 0;
  virtual void moveFrom(const ParameterHandleValuePairSet& other, ULong& index) = 0;
  virtual void empty() = 0;
  virtual ULong start() const = 0;
  virtual ULong valid(ULong index) const = 0;
  virtual ULong next(ULong index) const = 0;
};

class ParameterSetFactory {
 public:
  static ParameterHandleValuePairSet* create(ULong count);
};

class AttributeHandleSet {
 public:
  virtual ~AttributeHandleSet() {}
  virtual ULong size() const = 0;
  virtual AttributeHandle getHandle(ULong index) const = 0;
  virtual void add(AttributeHandle handle) = 0;
  virtual void remove(AttributeHandle handle) = 0;
  virtual void empty() = 0;
  virtual Boolean isEmpty() const = 0;
  virtual Boolean isMember(AttributeHandle handle) const = 0;
};

class AttributeHandleSetFactory {
 public:
  static AttributeHandleSet* create(ULong count);
};

class FederateHandleSet {
 public:
  virtual ~FederateHandleSet() {}
  virtual ULong size() const = 0;
  virtual FederateHandle getHandle(ULong index) const = 0;
  virtual void add(FederateHandle handle) = 0;
  virtual void remove(FederateHandle handle) = 0;
  virtual void empty() = 0;
  virtual Boolean isMember(FederateHandle handle) const = 0;
};

class FederateHandleSetFactory {
 public:
  static FederateHandleSet* create(ULong count);
};

// A range includes its lower bound and not its upper one, unless they are equal. New bounds count from
// notifyAboutRegionModification on.
class Region {
 public:
  virtual ~Region() {}
  virtual ULong getRangeLowerBound(ExtentIndex extent, DimensionHandle dimension) const = 0;
  virtual ULong getRangeUpperBound(ExtentIndex extent, DimensionHandle dimension) const = 0;
  virtual void setRangeLowerBound(ExtentIndex extent, DimensionHandle dimension, ULong bound) = 0;
  virtual void setRangeUpperBound(ExtentIndex extent, DimensionHandle dimension, ULong bound) = 0;
  virtual SpaceHandle getSpaceHandle() const = 0;
  virtual ULong getNumberOfExtents() const = 0;
  virtual ULong getRangeLowerBoundNotificationLimit(ExtentIndex extent, DimensionHandle dimension) const = 0;
  virtual ULong getRangeUpperBoundNotificationLimit(ExtentIndex extent, DimensionHandle dimension) const = 0;
#ifdef PARTITA_HLA13_DLC
  static ULong getMaxExtent();
  static ULong getMinExtent();
#endif
};

class FedTime {
 public:
#ifdef PARTITA_HLA13_NG
  virtual ~FedTime();
#else
  virtual ~FedTime() {}
#endif
  virtual void setZero() = 0;
  virtual Boolean isZero() = 0;
  virtual void setEpsilon() = 0;
  virtual void setPositiveInfinity() = 0;
  virtual Boolean isPositiveInfinity() = 0;
  virtual FedTime& operator+=(const FedTime& other) = 0;
  virtual FedTime& operator-=(const FedTime& other) = 0;
  virtual Boolean operator<=(const FedTime& other) const = 0;
  virtual Boolean operator<(const FedTime& other) const = 0;
  virtual Boolean operator>=(const FedTime& other) const = 0;
  virtual Boolean operator>(const FedTime& other) const = 0;
  virtual Boolean operator==(const FedTime& other) const = 0;
  virtual FedTime& operator=(const FedTime& other) = 0;
  virtual int encodedLength() const = 0;
  virtual void encode(char* buffer) const = 0;
  virtual int getPrintableLength() const = 0;
  virtual void getPrintableString(char* buffer) PARTITA_PRINTING = 0;
};

// Defined by libFedTime, which a program may replace.
class FedTimeFactory {
 public:
  static FedTime* makeZero();
  static FedTime* decode(const char* buffer);
};

#endif  // PARTITA_WITHIN_RTI
